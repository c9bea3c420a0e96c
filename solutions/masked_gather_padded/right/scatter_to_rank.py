import jax
import jax.numpy as jnp


@jax.jit
def _compact(x, rows, cols, mask):
    slots = jnp.where(mask, jnp.cumsum(mask) - 1, len(mask))
    return jnp.zeros(len(mask), x.dtype).at[slots].set(x[rows, cols], mode="drop")


def masked_gather_padded(x, coords, coords_mask):
    return _compact(x, coords[:, 0], coords[:, 1], coords_mask)
