import jax
import jax.numpy as jnp


def make_echo(decay, length):
    """An effect that adds its last output, times `decay`, to each block."""
    last = jnp.zeros(length)

    @jax.jit
    def echo(block):
        nonlocal last
        last = block + decay * last
        return last

    return echo
