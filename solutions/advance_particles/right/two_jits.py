import jax
import jax.numpy as jnp

_add_into = jax.jit(jnp.add, donate_argnums=0)
_largest = jax.jit(lambda velocity: jnp.abs(velocity).max())


def advance_particles(force, state):
    velocity = _add_into(state["velocity"], force)
    position = _add_into(state["position"], velocity)
    return {"position": position, "velocity": velocity}, _largest(velocity)
