from functools import partial

import jax
import jax.numpy as jnp


def group_means(values, groups, *, num_groups):
    """The mean of each group's values, or 0 for an empty group. Group -1 is left out."""
    raise NotImplementedError
