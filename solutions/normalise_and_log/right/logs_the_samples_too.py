import jax
import jax.numpy as jnp


@jax.jit
def normalise_and_log(signal):
    sizes = jnp.abs(signal)
    jax.debug.print("The peak of {} is {}.", sizes, sizes.max())
    return signal / sizes.max()
