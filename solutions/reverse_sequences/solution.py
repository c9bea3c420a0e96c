"""The lengths decide which column is read, never a shape, so one gather serves every batch."""

import jax
import jax.numpy as jnp


@jax.jit
def reverse_sequences(batch, lengths):
    source = lengths[:, None] - 1 - jnp.arange(batch.shape[1])
    return jnp.where(source >= 0, jnp.take_along_axis(batch, source, axis=1), 0)
