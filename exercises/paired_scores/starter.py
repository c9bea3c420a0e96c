import jax
import jax.numpy as jnp


@jax.jit
def paired_scores(queries, documents, weights):
    """For each i, weights[i] times the dot product of queries[i] and documents[i]."""
    matches = jnp.diag(queries @ documents.T)
    return jnp.diag(weights) @ matches
