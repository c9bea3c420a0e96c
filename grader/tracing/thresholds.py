"""Find the numbers that a traced program compares its data with, or clamps it to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from grader.tracing import jax_equations

_COMPARISONS = frozenset({"lt", "le", "gt", "ge", "eq", "ne", "max", "min", "clamp"})
_CARRIES_A_NUMBER = frozenset({"convert_element_type", "broadcast_in_dim", "abs", "neg"})
_MOST_EQUATIONS, _MOST_IN_A_VALUE = 2000, 4
# Where a narrow dtype stops holding every whole number, or overflows.
_LIMITS = {"int8": 127, "uint8": 255, "int16": 32767, "uint16": 65535, "float16": 65504}


@dataclass(frozen=True)
class Threshold:
    number: float
    is_relative: bool = False  # It is multiplied by data first, as the `rtol` of `isclose` is.


def thresholds(jaxpr: Any) -> list[Threshold]:
    walk = _Walk()
    walk.through(jaxpr, [])
    return list(dict.fromkeys(walk.found))


class _Walk:
    """Follows each scalar constant forward, through casts, sums and products."""

    def __init__(self) -> None:
        self.found: list[Threshold] = []
        self._equations_left = _MOST_EQUATIONS

    def through(self, jaxpr: Any, given: list[list[Threshold]]) -> None:
        jaxpr = jax_equations.open_jaxpr(jaxpr)
        # A body takes the last of its equation's inputs: `cond`, for one, puts its index first.
        held = dict(zip(reversed(jaxpr.invars), reversed(given), strict=False))
        for equation in jaxpr.eqns[: max(self._equations_left, 0)]:
            self._equations_left -= 1
            name = equation.primitive.name
            inputs = [
                list(_literal(atom)) if jax_equations.is_literal(atom) else held.get(atom, [])
                for atom in equation.invars
            ]
            numbers = [each for one in inputs for each in one][:_MOST_IN_A_VALUE]
            if name in _COMPARISONS:
                self.found += numbers
            elif name in _CARRIES_A_NUMBER or name in ("add", "sub"):
                held[equation.outvars[0]] = numbers
            elif name == "mul":
                held[equation.outvars[0]] = [replace(n, is_relative=True) for n in numbers]
            limit = _LIMITS.get(str(equation.params.get("new_dtype")))
            self.found += [Threshold(limit)] if limit else []
            for inner in jax_equations.inner_jaxprs(equation):
                self.through(inner, inputs)


def _literal(atom: Any) -> Iterator[Threshold]:
    value = np.asarray(atom.val)
    if not value.shape and value.dtype.kind in "iuf" and np.isfinite(value) and value:
        yield Threshold(float(f"{float(value):.7g}"))
