import math

import jax
import jax.numpy as jnp


@jax.jit
def attention_scores(queries, keys, log_temperature):
    """How well each query matches each key."""
    depth = int(queries.shape[-1])
    temperature = math.exp(log_temperature)
    scale = float(1 / (math.sqrt(depth) * temperature))
    return queries @ keys.T * scale
