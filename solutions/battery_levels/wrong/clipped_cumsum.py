# fails: examples
import jax
import jax.numpy as jnp


@jax.jit
def battery_levels(flows, capacity):
    return jnp.clip(jnp.cumsum(flows), 0, capacity)
