import jax
import jax.numpy as jnp


def rebuild_from_jaxpr(scores, weights):
    """The function whose jaxpr the task shows, for any number of rows and columns."""
    raise NotImplementedError
