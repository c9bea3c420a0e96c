import jax
import jax.numpy as jnp


@jax.jit
def fade_in(signal, length):
    """Raise the volume from silence over the first `length` samples."""
    ramp = jnp.linspace(0, 1, length, endpoint=False)
    gain = jnp.concatenate([ramp, jnp.ones(len(signal))])
    return signal * gain[: len(signal)]
