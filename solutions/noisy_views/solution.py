"""The key is a traced argument, so one program serves every key.

It is split three ways, and each part has one use: two draws, and the caller's next step.
"""

import jax


@jax.jit
def noisy_views(key, signal):
    next_key, first_key, second_key = jax.random.split(key, 3)
    first = signal + jax.random.normal(first_key, signal.shape)
    second = signal + jax.random.normal(second_key, signal.shape)
    return next_key, first, second
