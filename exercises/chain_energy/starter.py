import jax
import jax.numpy as jnp
import numpy as np
from grader.given.chain_energy import simulate


def chain_energy(positions):
    """The energy from `simulate`, in a form that works under jit and grad."""
    raise NotImplementedError
