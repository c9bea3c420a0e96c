"""A backward pass needs a loop of a static length, so this one always runs for 36 months.

Once the debt is held at zero, the spare months add nothing to the total or to its slope.
"""

import jax
import jax.numpy as jnp
from jax import lax

MONTHS = 36


@jax.jit
def total_interest(balance, rate, payment):
    def one_month(owed, _):
        interest = owed * rate
        return jnp.maximum(owed + interest - payment, 0), interest

    return lax.scan(one_month, balance, length=MONTHS)[1].sum()
