import jax
import jax.numpy as jnp


def reverse_sequences(batch, lengths):
    """Each row's first lengths[i] tokens in reverse order, then zeros."""
    raise NotImplementedError
