import jax
import jax.numpy as jnp
import numpy as np
from grader.given.padded_peaks import find_peaks


def padded_peaks(signal, *, size):
    """The indices of the first `size` peaks, padded with -1."""
    raise NotImplementedError
