import jax
import jax.numpy as jnp
import numpy as np


def rms_level(samples):
    """The root mean square of a 1-D array of audio samples."""
    return np.sqrt(np.mean(samples**2))
