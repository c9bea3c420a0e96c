import jax
import jax.numpy as jnp
from jax import lax


@jax.jit
def total_interest(balance, rate, payment):
    def charge(state):
        owed, total = state
        return owed * (1 + rate) - payment, total + owed * rate

    def one_month(_, state):
        return lax.cond(state[0] > 0, charge, lambda state: state, state)

    return lax.fori_loop(0, 36, one_month, (balance, jnp.float32(0)))[1]
