from types import ModuleType

import jax
from grader.given.reported_balances import reports


def reports_overdrafts(
    answer: ModuleType, opening: jax.Array, payments: jax.Array
) -> list[list[tuple[int, float]]]:
    """What the bank hears from two plain calls, then from one whose result is ignored."""

    @jax.jit
    def caller(opening: jax.Array, payments: jax.Array) -> jax.Array:
        answer.reported_balances(opening, payments)
        return opening + 1

    heard = []
    for function in (answer.reported_balances, answer.reported_balances, caller):
        jax.effects_barrier()
        reports.clear()
        jax.block_until_ready(function(opening, payments))
        jax.effects_barrier()
        heard.append(list(reports))
    return heard
