import jax
import jax.numpy as jnp
from grader.given.reported_balances import report_overdraft


def _report_if_due(day, balance):
    if float(balance) < 0:
        report_overdraft(day, balance)


@jax.jit
def _run(opening, payments):
    balances = opening - jnp.cumsum(payments)
    jax.lax.fori_loop(
        0,
        len(payments),
        lambda day, _: jax.debug.callback(_report_if_due, day, balances[day]),
        None,
    )
    return balances


def reported_balances(opening, payments):
    return _run(opening, payments)
