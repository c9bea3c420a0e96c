from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.jit, static_argnames="block")
def block_peaks(x, *, block):
    """The maximum of each run of `block` samples. The last run may be short."""
    count = jnp.ceil(len(x) / block).astype(int)
    padded = jnp.pad(x, (0, count * block - len(x)))
    return padded.reshape(count, block).max(axis=1)
