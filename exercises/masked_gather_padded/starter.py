import jax
import jax.numpy as jnp


@jax.jit
def masked_gather_padded(x, coords, coords_mask):
    """The selected x[row, col] in order, then zeros: len(coords) values in all."""
    selected = coords[coords_mask]
    values = x[selected[:, 0], selected[:, 1]]
    return jnp.pad(values, (0, len(coords) - len(values)))
