from functools import partial

import jax
import jax.numpy as jnp


def block_summary(readings, *, block, how, ceiling):
    """Cap the readings at `ceiling`, then summarise each run of `block` of them."""
    raise NotImplementedError
