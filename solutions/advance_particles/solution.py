"""Only the state is replaced by a result, so only the state is donated.

`moved` is computed inside the jit, where the old values can still be read.
"""

from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.jit, donate_argnames="state")
def advance_particles(force, state):
    velocity = state["velocity"] + force
    position = state["position"] + velocity
    moved = jnp.abs(position - state["position"]).max()
    return {"position": position, "velocity": velocity}, moved
