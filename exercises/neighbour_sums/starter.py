import functools

import jax
import jax.numpy as jnp
from grader.given.neighbour_sums import edge_list


@jax.jit
def neighbour_sums(values, neighbours):
    """Row i is the sum of values[j] for each j in neighbours[i]."""
    senders, receivers = edge_list(neighbours)
    return jnp.zeros_like(values).at[receivers].add(values[senders])
