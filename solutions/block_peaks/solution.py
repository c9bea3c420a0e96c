"""Sizes are worked out in Python, so they stay static. Padding with -inf never wins a maximum."""

import math
from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.jit, static_argnames="block")
def block_peaks(x, *, block):
    count = math.ceil(len(x) / block)
    padded = jnp.pad(x, (0, count * block - len(x)), constant_values=-jnp.inf)
    return padded.reshape(count, block).max(axis=1)
