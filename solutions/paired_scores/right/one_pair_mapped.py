import jax

_scores = jax.jit(jax.vmap(lambda query, document, weight: weight * (query @ document)))


def paired_scores(queries, documents, weights):
    return _scores(queries, documents, weights)
