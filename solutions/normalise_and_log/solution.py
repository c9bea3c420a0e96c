"""The print is an equation, with the peak as its input, so it happens whenever the program runs."""

import jax
import jax.numpy as jnp


@jax.jit
def normalise_and_log(signal):
    peak = jnp.max(jnp.abs(signal))
    jax.debug.print("peak: {}", peak)
    return signal / peak
