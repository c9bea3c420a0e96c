import jax
import jax.numpy as jnp


@jax.jit
def _blend(image, amount):
    grey = image.sum(axis=2)[:, :, None] / 3
    return jnp.where(amount > 1, grey, (1 - amount) * image + amount * grey)


def fade_to_grey(image, amount):
    return _blend(image, amount)
