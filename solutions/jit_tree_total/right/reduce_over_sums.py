import operator

import jax
import jax.numpy as jnp

_total = jax.jit(lambda tree: jax.tree.reduce(operator.add, jax.tree.map(jnp.sum, tree), 0.0))


def jit_tree_total(tree):
    return _total(tree)
