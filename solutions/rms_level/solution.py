"""`jnp` can record what happens to a tracer, and the decorator makes the jit once."""

import jax
import jax.numpy as jnp


@jax.jit
def rms_level(samples):
    return jnp.sqrt(jnp.mean(samples**2))
