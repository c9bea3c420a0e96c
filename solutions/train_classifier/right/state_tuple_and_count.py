"""The state is a named tuple, the step gets a row count, and padding is done with jnp."""

from typing import NamedTuple

import jax
import jax.numpy as jnp


class State(NamedTuple):
    params: dict
    velocity: dict


def loss(params, x, labels, count):
    logits = x @ params["w"] + params["b"]
    truth = jax.nn.one_hot(labels, logits.shape[1])
    each = jax.nn.logsumexp(logits, axis=1) - (truth * logits).sum(axis=1)
    return jnp.mean(each, where=jnp.arange(len(x)) < count)


def update(state, x, labels, count, rate):
    value, grads = jax.value_and_grad(loss)(state.params, x, labels, count)
    velocity = {name: 0.9 * state.velocity[name] + grads[name] for name in grads}
    params = {name: state.params[name] - rate * velocity[name] for name in grads}
    return State(params, velocity), value


fast_update = jax.jit(update)


def train_classifier(params, batches, rates):
    state = State(params, {name: jnp.zeros(p.shape) for name, p in params.items()})
    losses = []
    for (x, labels), rate in zip(batches, rates, strict=True):
        count = len(x)
        x, labels = jnp.pad(x, [(0, 32 - count), (0, 0)]), jnp.pad(labels, (0, 32 - count))
        state, value = fast_update(state, x, labels, count, rate)
        losses.append(value)
    return state.params, jnp.stack(losses)
