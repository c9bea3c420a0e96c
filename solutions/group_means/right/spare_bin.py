from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.jit, static_argnums=2)
def _means(values, groups, bins):
    totals = jnp.bincount(groups + 1, weights=values, length=bins)
    counts = jnp.bincount(groups + 1, length=bins)
    return jnp.where(counts > 0, totals / counts, 0)


def group_means(values, groups, *, num_groups):
    return _means(values, groups, num_groups + 1)[1:]
