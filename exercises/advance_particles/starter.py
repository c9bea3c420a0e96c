from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.jit, donate_argnums=(0, 1))
def _step(force, state):
    velocity = state["velocity"] + force
    return {"position": state["position"] + velocity, "velocity": velocity}


def advance_particles(force, state):
    """The state one step later, and the furthest that any particle moved."""
    new_state = _step(force, state)
    moved = jnp.abs(new_state["position"] - state["position"]).max()
    return new_state, moved
