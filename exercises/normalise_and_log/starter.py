import jax
import jax.numpy as jnp


def normalise_and_log(signal):
    """Scale a signal so that its peak is 1, and print what the peak was."""
    raise NotImplementedError
