import jax
import jax.numpy as jnp
from jax import lax

MONTHS = 36


@jax.jit
def total_interest(balance, rate, payment):
    """The interest charged on a loan in its first 36 months."""

    def still_owing(state):
        month, owed, _ = state
        return (month < MONTHS) & (owed > 0)

    def one_month(state):
        month, owed, total = state
        interest = owed * rate
        return month + 1, owed + interest - payment, total + interest

    return lax.while_loop(still_owing, one_month, (0, balance, jnp.float32(0)))[2]
