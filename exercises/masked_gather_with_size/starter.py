from functools import partial

import jax
import jax.numpy as jnp


def masked_gather_with_size(x, coords, coords_mask, *, size):
    """The first `size` of the selected x[row, col], in order."""
    raise NotImplementedError
