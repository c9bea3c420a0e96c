"""Short text for values and equations."""

import inspect
import re
import string
from collections.abc import Iterator
from typing import Any

import jax
import numpy as np

from grader.debugger.stepping.picture import Name
from grader.tracing import jax_equations, jax_tracers, source
from grader.tracing.signature import abstract_type, array_type, is_ref
from grader.words import safe_repr, shorten

_LEAVES_SHOWN = 6
# The parameters that say what an equation does. The rest are in JAX's own printout.
_TELLING = (
    *("name", "axes", "axis", "dimension", "start_indices", "limit_indices", "slice_sizes"),
    *("length", "size", "y", "permutation"),
)


class Notation:
    def __init__(self) -> None:
        self._names: dict[int, tuple[str, Any]] = {}

    def variable(self, atom: Any) -> str:
        if jax_equations.is_literal(atom):
            return shorten(str(np.asarray(atom.val)[()] if np.ndim(atom.val) == 0 else "[...]"), 12)
        # The variable is kept, so that its id is not reused.
        return self._names.setdefault(id(atom), (_letters(len(self._names)), atom))[0]

    def binder(self, variable: Any) -> str:
        return (
            f"{self.variable(variable)}:{str(abstract_type(variable.aval)).removeprefix('weak ')}"
        )

    def equation(self, equation: jax_tracers.RecordedEquation) -> str:
        inputs = [
            self.variable(atom)
            if jax_equations.is_literal(atom) or id(atom) in self._names
            else f"({self.binder(atom)} from outside)"
            for atom in equation.inputs
        ]
        told = [f"{k}={_parameter(equation.params[k])}" for k in _TELLING if k in equation.params]
        options = f"[{' '.join(told)}]".replace("'", "") if told else ""
        outputs = " ".join(map(self.binder, equation.outputs))
        return shorten(f"{outputs} = {equation.primitive}{options} {' '.join(inputs)}".strip(), 300)

    def describe(self, name: str, value: Any) -> Iterator[Name]:
        """One row for a value, or one for each of the first leaves of a tree with tracers in it."""
        tracers = list(source.tracers_in(value, name))
        if not tracers and is_ref(value):  # Its contents are read when the program runs.
            yield Name(name, "traced", f"{array_type(value)}, from outside")
        elif not tracers:
            yield Name(name, "static", static_text(value))
        for path, tracer in tracers[:_LEAVES_SHOWN]:
            atom = jax_tracers.variable_of(tracer)
            known = self._names.get(id(atom), ("",))[0]
            under = jax_tracers.transformation_of(tracer)
            layer = f", under {under}" if under in ("vmap", "grad") else ""
            yield Name(path, "traced", f"{array_type(tracer)}{layer}", known)
        if len(tracers) > _LEAVES_SHOWN:
            yield Name(f"{name} ...", "traced", f"{len(tracers) - _LEAVES_SHOWN:,} more leaves")


def static_text(value: Any) -> str:
    if isinstance(value, (np.ndarray, jax.Array)):
        library = "NumPy" if isinstance(value, np.ndarray) else "JAX"
        small = value.size <= 12 and isinstance(value.dtype, np.dtype)
        if small and not (isinstance(value, jax.Array) and value.is_deleted()):
            numbers = np.array2string(np.asarray(value), precision=4, separator=", ")
            return f"{shorten(' '.join(numbers.split()), 60)} ({library} array)"
        return f"{library} array of shape {value.shape}"
    if inspect.isroutine(value):
        return f"function {getattr(value, '__name__', '')}"
    if type(value).__repr__ is object.__repr__:
        return f"a {type(value).__name__} object"
    return safe_repr(value, 60)


def _parameter(value: Any) -> str:
    return shorten(re.sub(r"np\.int\d+\((-?\d+)\)", r"\1", safe_repr(value, 200)), 24)


def _letters(number: int) -> str:
    high, low = divmod(number, 26)
    return (_letters(high) if high else "") + string.ascii_lowercase[low]
