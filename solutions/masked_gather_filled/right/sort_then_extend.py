from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.jit, static_argnums=4)
def _extended(x, coords, mask, fill_value, extra):
    values = jnp.where(mask, x[coords[:, 0], coords[:, 1]], fill_value)
    return jnp.concatenate([values[jnp.argsort(~mask)], jnp.full(extra, fill_value)])


def masked_gather_filled(x, coords, coords_mask, fill_value, *, size):
    return _extended(x, coords, coords_mask, fill_value, size)[:size]
