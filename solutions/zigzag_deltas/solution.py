"""A shape is static, so the helper runs as plain Python and its result becomes a constant."""

import jax
import jax.numpy as jnp
from grader.given.zigzag_deltas import zigzag_order


@jax.jit
def zigzag_deltas(block):
    return jnp.diff(block.ravel()[zigzag_order(*block.shape)])
