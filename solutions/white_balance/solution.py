"""The key is made from what reaches the jit, so the conversion comes before it.

Naming the dtype makes ints and floats alike, and leaves nothing weakly typed.
"""

import jax
import jax.numpy as jnp


@jax.jit
def _balance(pixels, gains):
    return jnp.minimum(pixels * gains, 255)


def white_balance(pixels, gains):
    return _balance(pixels, jnp.asarray(gains, dtype=jnp.float32))
