import functools

import jax
from grader.given.zigzag_deltas import zigzag_order


@functools.partial(jax.jit, static_argnums=(1, 2))
def _deltas(block, rows, cols):
    walk = block.ravel()[zigzag_order(rows, cols)]
    return walk[1:] - walk[:-1]


def zigzag_deltas(block):
    return _deltas(block, *block.shape)
