import jax
import numpy as np


@jax.jit
def flat_thumbnails(pixels):
    half = np.sqrt(pixels.shape[-1]) / 2
    if half != int(half):
        raise ValueError("not an even square")
    half = int(half)
    small = pixels.reshape(-1, half, 2, half, 2).mean(axis=(2, 4))
    return small[0] if pixels.ndim == 1 else small
