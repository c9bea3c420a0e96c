"""A cached factory makes the step. Rows are repeated to fill a batch, with a weight of zero."""

from functools import cache

import jax
import jax.numpy as jnp
import numpy as np


@cache
def make_step():
    def loss(params, x, labels, weights):
        log_p = jax.nn.log_softmax(x @ params["w"] + params["b"])
        return -weights @ jnp.take_along_axis(log_p, labels[:, None], axis=1)[:, 0]

    def step(params, velocity, batch, rate):
        value, grads = jax.value_and_grad(loss)(params, *batch)
        velocity = jax.tree.map(lambda v, g: 0.9 * v + g, velocity, grads)
        return jax.tree.map(lambda p, v: p - rate * v, params, velocity), velocity, value

    return jax.jit(step)


def train_classifier(params, batches, rates):
    velocity = {name: np.zeros(p.shape, np.float32) for name, p in params.items()}
    losses = np.empty(len(batches), np.float32)
    for i, (x, labels) in enumerate(batches):
        weights = np.zeros(32, np.float32)
        weights[: len(x)] = 1 / len(x)
        batch = np.resize(x, (32, x.shape[1])), np.resize(labels, 32), weights
        params, velocity, value = make_step()(params, velocity, batch, np.float32(rates[i]))
        losses[i] = float(value)
    return params, losses
