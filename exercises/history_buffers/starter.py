import jax
import jax.numpy as jnp


def history_buffers(measure, state, length):
    """Zeros with room for `length` results of measure(state), without computing one."""
    raise NotImplementedError
