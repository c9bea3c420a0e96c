import jax
import jax.numpy as jnp
import numpy as np


@jax.jit
def bucketed_variance(x):
    """The variance of a NumPy array of 1 to 1,024 readings."""
    deviations = x - x.mean()
    return jnp.mean(deviations**2)
