import math

import jax
import jax.numpy as jnp


def flat_thumbnails(pixels):
    """Unflatten one square image, or a batch of them, and halve each side."""
    raise NotImplementedError
