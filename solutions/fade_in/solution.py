"""The signal's length decides the shape. The fade's length decides only values, so it is traced."""

import jax
import jax.numpy as jnp


@jax.jit
def fade_in(signal, length):
    i = jnp.arange(len(signal))
    return signal * jnp.where(i < length, i / length, 1)
