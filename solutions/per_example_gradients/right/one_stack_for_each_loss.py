import functools

import jax


@functools.cache
def _stack(loss):
    return jax.jit(jax.jacrev(jax.vmap(loss, in_axes=(None, 0, 0))))


def per_example_gradients(loss, params, xs, ys):
    return _stack(loss)(params, xs, ys)
