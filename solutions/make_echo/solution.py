"""The jitted part is pure: the state goes in as an argument and comes out as the result.

The assignment is in plain Python, so it runs on every call and stores a real array.
"""

import jax
import jax.numpy as jnp


@jax.jit
def _mix(block, last, decay):
    return block + decay * last


def make_echo(decay, length):
    last = jnp.zeros(length)

    def echo(block):
        nonlocal last
        last = _mix(block, last, decay)
        return last

    return echo
