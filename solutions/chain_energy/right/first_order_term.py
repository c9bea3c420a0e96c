import jax
import jax.numpy as jnp
from grader.given.chain_energy import simulate


def chain_energy(positions):
    fixed = jax.lax.stop_gradient(positions)
    energy, forces = jax.pure_callback(simulate, (jnp.float32(0), fixed), fixed)
    return energy - jnp.sum(forces * (positions - fixed))
