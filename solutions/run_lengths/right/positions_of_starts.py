import jax
import jax.numpy as jnp


@jax.jit
def run_lengths(x):
    n = len(x)
    starts = (x != jnp.roll(x, 1)).at[0].set(True)
    (edges,) = jnp.nonzero(starts, size=n + 1, fill_value=n)
    return jnp.append(x, 0)[edges[:-1]], jnp.diff(edges), starts.sum()
