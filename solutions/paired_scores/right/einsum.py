import jax
import jax.numpy as jnp


@jax.jit
def paired_scores(queries, documents, weights):
    return jnp.einsum("nd,nd,n->n", queries, documents, weights)
