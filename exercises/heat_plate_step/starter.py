import jax
import jax.numpy as jnp


def heat_plate_step(plate, heaters, power):
    """Average each inner cell's neighbours, then warm the heated cells."""
    raise NotImplementedError
