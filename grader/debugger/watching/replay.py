"""Run a jaxpr again, one equation at a time, to find where a gradient stops being finite.

None of the user's Python runs, and no effect is repeated.
"""

import time
from collections.abc import Callable, Sequence
from typing import Any

import jax
import numpy as np

from grader.tracing import jax_equations
from grader.tracing.places import is_user_file

_SECONDS = 30
_CALLS = {"jit": "jaxpr", "closed_call": "call_jaxpr", "checkpoint": "jaxpr", "remat2": "jaxpr"}
_CALLS |= {"custom_jvp_call": "call_jaxpr", "custom_vjp_call": "call_jaxpr"}
# A value, with the equation of a backward pass that first kept it from being finite.
_Blamed = tuple[Any, Any]


class CannotReplay(Exception):
    """Its message completes "The step could not be replayed, because"."""


class Replay:
    def __init__(self, on_result: Callable[[Any, list[Any]], None] = lambda *_: None) -> None:
        """`on_result` is given each equation of a forward pass, with its results."""
        self._on_result, self._deadline = on_result, time.monotonic() + _SECONDS

    def culprit(self, program: Any, inputs: Sequence[Any], *, is_backward: bool = False) -> Any:
        """The equation that spoils an output, or None if no backward pass does."""
        outputs = self._run(program, [(each, None) for each in inputs], is_backward)
        return _first_cause(outputs)

    def _run(self, program: Any, inputs: Sequence[_Blamed], is_backward: bool) -> list[_Blamed]:
        jaxpr = jax_equations.open_jaxpr(program)
        constants = [(each, None) for each in getattr(program, "consts", ())]
        held = dict(zip([*jaxpr.constvars, *jaxpr.invars], [*constants, *inputs], strict=True))

        def read(atom: Any) -> _Blamed:
            return (atom.val, None) if jax_equations.is_literal(atom) else held[atom]

        for equation in jaxpr.eqns:
            if time.monotonic() > self._deadline:
                raise CannotReplay(f"that took more than {_SECONDS} s")
            backward = is_backward or jax_equations.is_backward(equation)
            results = self._equation(equation, list(map(read, equation.invars)), backward)
            if not backward:
                self._on_result(equation, [value for value, _ in results])
            held.update(zip(equation.outvars, results, strict=True))
        return list(map(read, jaxpr.outvars))

    def _equation(self, equation: Any, operands: list[_Blamed], backward: bool) -> list[_Blamed]:
        if not equation.outvars:  # It is there only for its effect, such as a print.
            return []
        if equation.effects:
            return self._inside(equation, operands, backward)
        values = jax_equations.evaluate(equation, [value for value, _ in operands])
        cause = _first_cause(operands)
        if all_finite(values):
            return [(value, None) for value in values]
        if cause is None and _has_the_users_code(equation):
            return self._inside(equation, operands, backward)
        cause = cause or (equation if backward else None)
        return [(value, None if all_finite([value]) else cause) for value in values]

    def _inside(self, equation: Any, operands: list[_Blamed], backward: bool) -> list[_Blamed]:
        name, params = equation.primitive.name, equation.params
        if name in _CALLS:
            return self._run(params[_CALLS[name]], operands, backward)
        if name == "cond":
            index = np.clip(int(operands[0][0]), 0, len(params["branches"]) - 1)
            return self._run(params["branches"][index], operands[1:], backward)
        if name == "while":
            return self._while(params, operands, backward)
        if name == "scan":
            return self._scan(equation, operands, backward)
        raise CannotReplay(f"that would repeat the effect of its `{name}`")

    def _while(self, params: Any, operands: list[_Blamed], backward: bool) -> list[_Blamed]:
        for_test, for_both = params["cond_nconsts"], params["cond_nconsts"] + params["body_nconsts"]
        carry = operands[for_both:]
        while not _first_cause(carry):
            [(goes_on, _)] = self._run(params["cond_jaxpr"], operands[:for_test] + carry, backward)
            if not np.any(goes_on):
                break
            carry = self._run(params["body_jaxpr"], operands[for_test:for_both] + carry, backward)
        return carry

    def _scan(self, equation: Any, operands: list[_Blamed], backward: bool) -> list[_Blamed]:
        fixed, carried = jax_equations.scan_layout(equation)
        constants, carry = operands[:fixed], operands[fixed : fixed + carried]
        length, body = equation.params["length"], equation.params["jaxpr"]
        stacks = [np.zeros(v.aval.shape, v.aval.dtype) for v in equation.outvars[carried:]]
        causes: list[Any] = [None] * len(stacks)
        for step in reversed(range(length)) if equation.params["reverse"] else range(length):
            slices = [(value[step], cause) for value, cause in operands[fixed + carried :]]
            results = self._run(body, [*constants, *carry, *slices], backward)
            carry = results[:carried]
            for position, (value, cause) in enumerate(results[carried:]):
                stacks[position][step], causes[position] = value, causes[position] or cause
            if _first_cause(results):  # What follows the first NaN has nothing new to tell.
                break
        return [*carry, *zip(stacks, causes, strict=True)]


def _has_the_users_code(equation: Any) -> bool:
    """In one of jnp's own functions, the line to blame is the user's call of it."""
    if equation.primitive.name not in (*_CALLS, "cond", "while", "scan"):
        return False
    return any(
        is_user_file(jax_equations.source_file(body))
        for body in jax_equations.inner_jaxprs(equation)
    )


def _first_cause(values: Sequence[_Blamed]) -> Any:
    return next((cause for _, cause in values if cause is not None), None)


def is_float(value: Any) -> bool:
    return jax.dtypes.issubdtype(getattr(value, "dtype", int), np.inexact)


def all_finite(leaves: Sequence[Any]) -> bool:
    return all(np.isfinite(np.asarray(each)).all() for each in leaves if is_float(each))
