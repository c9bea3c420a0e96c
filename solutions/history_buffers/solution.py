"""eval_shape traces `measure` and stops, so it needs no data and computes nothing.

Its result has the structure of a measurement, so tree.map can swap each leaf for a buffer.
"""

import jax
import jax.numpy as jnp


def history_buffers(measure, state, length):
    described = jax.eval_shape(measure, state)
    return jax.tree.map(lambda leaf: jnp.zeros((length, *leaf.shape), leaf.dtype), described)
