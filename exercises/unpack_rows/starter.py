from functools import partial

import jax
import jax.numpy as jnp


@jax.jit
def unpack_rows(packed, widths, num_cols):
    """Row i is the next widths[i] values of packed; a single value fills its row."""
    bounds = jnp.cumsum(jnp.array((0, *widths)))
    rows = [packed[bounds[i] : bounds[i + 1]] for i in range(len(widths))]
    return jnp.stack([jnp.broadcast_to(row, (num_cols,)) for row in rows])
