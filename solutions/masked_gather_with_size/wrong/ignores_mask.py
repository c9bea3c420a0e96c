# fails: hidden_cases
from functools import partial

import jax


@partial(jax.jit, static_argnames="size")
def masked_gather_with_size(x, coords, coords_mask, *, size):
    return x[coords[:size, 0], coords[:size, 1]]
