"""`block` sets a shape and `how` picks the code, so they are static. `ceiling` is only data."""

from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.jit, static_argnames=("block", "how"))
def block_summary(readings, *, block, how, ceiling):
    blocks = jnp.minimum(readings, ceiling).reshape(-1, block)
    return blocks.mean(axis=1) if how == "mean" else blocks.min(axis=1)
