import math
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import jax


def _values(jaxpr: Any) -> Iterator[tuple[str, list[int]]]:
    """The primitive and shape of each result, then each operand, in nested jaxprs too."""
    for equation in jaxpr.eqns:
        for parameter in equation.params.values():
            for inner in parameter if isinstance(parameter, (list, tuple)) else [parameter]:
                if hasattr(inner, "eqns"):
                    yield from _values(inner)
        for value in [*equation.outvars, *equation.invars]:
            yield equation.primitive.name, list(getattr(value.aval, "shape", ()))


def stays_small(answer: ModuleType, *arrays: jax.Array) -> tuple[str, list[int]]:
    values = _values(jax.make_jaxpr(answer.paired_scores)(*arrays))
    return max(values, key=lambda value: math.prod(value[1]), default=("", []))
