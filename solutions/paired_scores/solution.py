"""Row i only ever meets row i, so elementwise products do, and nothing outgrows the inputs."""

import jax
import jax.numpy as jnp


@jax.jit
def paired_scores(queries, documents, weights):
    return weights * jnp.sum(queries * documents, axis=1)
