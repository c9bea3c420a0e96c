import jax
import jax.numpy as jnp


@jax.jit
def _selected_first(x, coords, mask):
    rows, cols = coords[jnp.argsort(~mask)].T
    return x[rows, cols]


def masked_gather_with_size(x, coords, coords_mask, *, size):
    return _selected_first(x, coords, coords_mask)[:size]
