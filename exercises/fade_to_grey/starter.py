import jax
import jax.numpy as jnp


def fade_to_grey(image, amount):
    """Move each pixel towards grey. An amount above 1 counts as 1."""
    if amount > 1:
        amount = 1.0

    @jax.jit
    def blend(image):
        grey = jnp.mean(image, axis=-1, keepdims=True)
        return image + amount * (grey - image)

    return blend(image)
