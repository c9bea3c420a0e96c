import jax
import jax.numpy as jnp
from grader.given.reported_balances import report_overdraft


@jax.jit
def reported_balances(opening, payments):
    """Each day's closing balance. Days below zero are reported."""

    def one_day(balance, today):
        day, payment = today
        balance = balance - payment
        jax.lax.cond(
            balance < 0,
            lambda: jax.pure_callback(report_overdraft, None, day, balance),
            lambda: None,
        )
        return balance, balance

    days = jnp.arange(len(payments))
    return jax.lax.scan(one_day, opening, (days, payments))[1]
