import jax

_shortfall = jax.jit(lambda s, w: (s.max(1)[:, None] - s) @ w / len(w))


def rebuild_from_jaxpr(scores, weights):
    return _shortfall(scores, weights)
