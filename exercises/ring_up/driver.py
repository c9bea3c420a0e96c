from types import ModuleType
from typing import Any

import jax


def call(answer: ModuleType, prices: jax.Array) -> Any:
    return _ring_up_at(answer, prices, 0.25)


def _ring_up_at(answer: ModuleType, prices: jax.Array, rate: float) -> Any:
    vars(answer)["TAX_RATE"] = rate
    return answer.ring_up(prices)


def follows_the_rate(answer: ModuleType, prices: jax.Array) -> list[tuple[float, float]]:
    return [(rate, float(_ring_up_at(answer, prices, rate))) for rate in (0.25, 0.5, 0.0)]


def keeps_receipts(answer: ModuleType, *baskets: jax.Array) -> dict[str, list[Any]]:
    jax.effects_barrier()
    answer.RECEIPTS.clear()
    totals = [float(call(answer, prices)) for prices in baskets]
    jax.effects_barrier()
    return {"totals": totals, "receipts": [_readable(entry) for entry in answer.RECEIPTS]}


def _readable(entry: Any) -> float | str:
    if isinstance(entry, jax.core.Tracer):
        return "a tracer"
    try:
        return float(entry)
    except (TypeError, ValueError):
        return f"a {type(entry).__name__} that is not one number"
