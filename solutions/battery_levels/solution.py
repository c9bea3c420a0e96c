"""`scan` traces the step once. The new level is both the next carry and this pass's output."""

import jax
import jax.numpy as jnp
from jax import lax


@jax.jit
def battery_levels(flows, capacity):
    def step(level, flow):
        level = jnp.clip(level + flow, 0, capacity)
        return level, level

    _, levels = lax.scan(step, jnp.zeros((), flows.dtype), flows)
    return levels
