from functools import partial

import jax
import jax.numpy as jnp
from jax import lax


def repayment_plan(debt, payment, *, shown):
    """The months needed to clear the debt, and what is owed after each of the first `shown`."""
    raise NotImplementedError
