"""The broadcasts come free with `keepdims` and `*`. A sum divided by its length is a mean."""

import jax
import jax.numpy as jnp


@jax.jit
def rebuild_from_jaxpr(scores, weights):
    best = jnp.max(scores, axis=1, keepdims=True)
    return jnp.mean((best - scores) * weights, axis=1)
