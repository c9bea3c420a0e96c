import jax
import jax.numpy as jnp


def jit_tree_total(tree):
    """The sum of every element of every leaf of a pytree."""
    raise NotImplementedError
