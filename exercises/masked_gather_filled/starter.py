from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.jit, static_argnames="size")
def masked_gather_filled(x, coords, coords_mask, fill_value, *, size):
    """The first `size` of the selected x[row, col], with fill_value in any spare slots."""
    rows = jnp.where(coords_mask, coords[:, 0], len(x))  # Unselected rows go out of bounds.
    values = x.at[rows, coords[:, 1]].get(mode="fill", fill_value=fill_value)
    return values[jnp.argsort(~coords_mask)][:size]
