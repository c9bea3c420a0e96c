import jax
import jax.numpy as jnp


@jax.jit
def cell_hash(cells):
    """The bucket of each (x, y) row."""
    x, y = cells[:, 0], cells[:, 1]
    return (73_856_093 * x + 19_349_663 * y) % 10_007
