import functools

import jax
import jax.numpy as jnp
from grader.given.zigzag_deltas import zigzag_order


@jax.jit
def _deltas(block, rows, cols):
    walk = block.ravel()[zigzag_order(rows, cols)]
    return walk[1:] - walk[:-1]


def zigzag_deltas(block):
    """The change at each step of a zigzag walk through the block."""
    rows, cols = block.shape
    return _deltas(block, rows, cols)
