import jax
import jax.numpy as jnp

runs = []


def robust_mean(samples):
    """The mean without the lowest and the highest sample. It stands for something expensive."""
    # Like jax.debug.print, this happens when the program runs, not when it is traced.
    jax.debug.callback(lambda: runs.append("ran"))
    return jnp.sort(samples)[1:-1].mean()
