import jax
import jax.numpy as jnp


@jax.jit
def _fade(signal, length):
    def faded():
        return signal * jnp.minimum(jnp.arange(signal.size) / length, 1)

    return jax.lax.cond(length > 0, faded, lambda: signal)


def fade_in(signal, length):
    return _fade(signal, length)
