import jax
import jax.numpy as jnp


@jax.jit
def _bring_to_front(x, start):
    return jnp.roll(x, -start)


def window_at(x, start, *, width):
    return _bring_to_front(x, start)[:width]
