import math

import jax
import jax.numpy as jnp

_level = jax.jit(lambda samples: jnp.linalg.norm(samples) / math.sqrt(len(samples)))


def rms_level(samples):
    return float(_level(samples))
