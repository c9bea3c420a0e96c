import jax
import jax.numpy as jnp


def _one(cell):
    factors = jnp.mod(jnp.array([73_856_093, 19_349_663]), 10_007)
    return jnp.mod(jnp.sum(factors * jnp.mod(cell, 10_007)), 10_007)


cell_hash = jax.jit(jax.vmap(_one))
