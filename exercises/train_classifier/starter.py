import jax
import jax.numpy as jnp
import numpy as np

MAX_ROWS = 32


def loss(params, x, labels):
    log_p = jax.nn.log_softmax(x @ params["w"] + params["b"])
    return -log_p[jnp.arange(len(labels)), labels].mean()


def train_classifier(params, batches, rates):
    """The trained params, and each batch's loss before its update."""

    def step(state, x, labels, rate):
        params, velocity, losses = state
        value, grads = jax.value_and_grad(loss)(params, x, labels)
        velocity = jax.tree.map(lambda v, g: 0.9 * v + g, velocity, grads)
        params = jax.tree.map(lambda p, v: p - rate * v, params, velocity)
        return params, velocity, [*losses, value]

    step = jax.jit(step, static_argnames="rate")
    state = params, {"w": 0.0, "b": 0.0}, []
    for (x, labels), rate in zip(batches, rates, strict=True):
        state = step(state, x, labels, rate)
    params, _, losses = state
    return params, np.array(losses)
