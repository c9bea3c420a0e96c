import jax
import numpy as np

_balance = jax.jit(lambda pixels, gains: (pixels * gains).clip(max=255))


def white_balance(pixels, gains):
    return _balance(pixels, np.array(gains, dtype=np.float32))
