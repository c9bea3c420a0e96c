import jax
import jax.numpy as jnp
from jax import lax


@jax.jit
def battery_levels(flows, capacity):
    """The battery's charge after each flow."""
    level, levels = 0, []
    for flow in flows:
        level = jnp.clip(level + flow, 0, capacity)
        levels.append(level)
    return jnp.stack(levels)
