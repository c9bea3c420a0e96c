import jax
import jax.numpy as jnp


def jit_pytree_sum(packed_inputs):
    """The sum of a 1-D array, computed under a jit that you make once."""
    raise NotImplementedError
