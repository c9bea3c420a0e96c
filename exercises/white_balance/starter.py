import jax
import jax.numpy as jnp


@jax.jit
def white_balance(pixels, gains):
    """Scale each colour by its gain, and cap the result at 255."""
    gains = jnp.asarray(gains, dtype=jnp.float32)
    return jnp.minimum(pixels * gains, 255)
