import jax
import jax.numpy as jnp


def run_lengths(x):
    """Each run's value and length, both padded with zeros to len(x), and the number of runs."""
    raise NotImplementedError
