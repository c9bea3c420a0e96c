"""The first state has the structure, shapes and dtypes of every later one.

Each dtype is named, since `jnp.full(channels, -jnp.inf)` alone would be weakly typed.
"""

import jax
import jax.numpy as jnp


def start_meter(channels):
    return {
        "count": jnp.zeros((), jnp.int32),
        "total": jnp.zeros(channels, jnp.float32),
        "peak": jnp.full(channels, -jnp.inf, jnp.float32),
    }


@jax.jit
def update_meter(state, batch):
    return {
        "count": state["count"] + len(batch),
        "total": state["total"] + batch.sum(axis=0),
        "peak": jnp.maximum(state["peak"], batch.max(axis=0)),
    }
