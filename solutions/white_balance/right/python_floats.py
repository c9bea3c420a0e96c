import jax
import jax.numpy as jnp


@jax.jit
def _balance(pixels, red, green, blue):
    return jnp.minimum(pixels * jnp.array([red, green, blue]), 255)


def white_balance(pixels, gains):
    return _balance(pixels, *(float(gain) for gain in gains))
