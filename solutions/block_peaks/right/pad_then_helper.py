import jax
import jax.numpy as jnp


@jax.jit
def _row_peaks(rows):
    return rows.max(axis=1)


def block_peaks(x, *, block):
    padded = jnp.pad(x, (0, -len(x) % block), constant_values=-jnp.inf)
    return _row_peaks(padded.reshape(-1, block))
