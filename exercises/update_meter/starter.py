import jax
import jax.numpy as jnp


def start_meter(channels):
    """The state before any reading."""
    raise NotImplementedError


def update_meter(state, batch):
    """The state after the rows of `batch` as well."""
    raise NotImplementedError
