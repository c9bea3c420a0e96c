"""Find the program that one call of an answer stages."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import astuple
from typing import Any

import jax

from grader.runner import wire
from grader.runner.messages import NamedOperation, Program
from grader.tracing import hooks, jax_equations, jaxprs
from grader.tracing.dataflow import origin_of_result
from grader.tracing.jit_recorder import JitCall, JitRecorder
from grader.tracing.places import (
    COURSE_CODE,
    Place,
    first_user_place,
    is_user_file,
    traceback_places,
)
from grader.tracing.thresholds import thresholds

_READS = (
    jax.errors.ConcretizationTypeError,
    jax.errors.TracerArrayConversionError,
    jax.errors.TracerIntegerConversionError,
)
_LOADED_BEFORE_ANY_ANSWER = frozenset(sys.modules)


def trace_whole(caller: Callable[..., Any], values: Sequence[Any]) -> Program | None:
    """Trace a whole call of the answer, or return None if it cannot be, as with `float(...)`."""

    def array_results(*traced: Any) -> list[Any]:
        return [leaf for leaf in jax.tree.leaves(caller(*traced)) if isinstance(leaf, jax.Array)]

    try:
        with _no_tracers_left_behind(), hooks.set_mesh_under_a_trace():
            jaxpr = jax.make_jaxpr(array_results)(*values)
    except Exception:
        return None
    origin = origin_of_result(jaxpr)
    outside = NamedOperation(origin.outside.name, origin.outside.place) if origin.outside else None
    return _describe([jaxpr], whole=True, outside=outside, jit_worked=origin.jit_worked)


def read_of_a_tracer(caller: Callable[..., Any], values: Sequence[Any]) -> NamedOperation | None:
    """The line that needs an array's value in Python, if one does."""
    try:
        with _no_tracers_left_behind(), hooks.set_mesh_under_a_trace():
            jax.make_jaxpr(lambda *traced: [caller(*traced), None][1])(*values)
    except _READS as error:
        place = first_user_place(traceback_places(error.__traceback__))
        return NamedOperation("read", place) if place else None
    except Exception:
        return None
    return None


@contextmanager
def _no_tracers_left_behind() -> Iterator[None]:
    """This trace is the grader's idea, so it must not spoil a global such as a random key."""
    later = (sys.modules.get(name) for name in sys.modules.keys() - _LOADED_BEFORE_ANY_ANSWER)
    modules = (getattr(module, "__dict__", {}) for module in later)
    saved = [(names, dict(names)) for names in modules if _is_the_answers(names.get("__file__"))]
    try:
        yield
    finally:
        for names, before in saved:
            for name, old in before.items():
                new = names.get(name)
                if new is not old and any(isinstance(x, jax.core.Tracer) for x in wire.leaves(new)):
                    names[name] = old


def _is_the_answers(file: object) -> bool:
    return isinstance(file, str) and is_user_file(file)


def trace_jit_calls(
    recorder: JitRecorder, caller: Callable[..., Any], values: Sequence[Any]
) -> Program:
    traced: list[Any] = []

    def trace_then_run(call: JitCall) -> Any:
        traced.append(call.trace())
        return call.run()

    with recorder.record() as recording:
        recording.intercept = trace_then_run
        try:
            caller(*values)
        except Exception:
            if not traced:
                raise
    worked = any(origin_of_result(jaxpr, inside_jit=True).jit_worked for jaxpr in traced)
    return _describe(traced, whole=False, outside=None, jit_worked=worked)


def _describe(
    traced: list[Any], *, whole: bool, outside: NamedOperation | None, jit_worked: bool
) -> Program:
    distinct = {id(jaxpr): jaxpr for jaxpr in traced}.values()
    equations = [equation for jaxpr in distinct for equation in jaxprs.all_equations(jaxpr)]
    first_uses: dict[str, Any] = {}
    for equation in equations:
        first_uses.setdefault(equation.primitive.name, equation)
    return Program(
        whole=whole,
        size=sum(map(jaxprs.program_size, traced)),
        busiest=jaxprs.busiest_place(max(distinct, key=jaxprs.program_size)) if traced else None,
        operations=list(map(_work, first_uses.values())),
        given_work=next(map(_work, filter(_recorded_by_given_code, equations)), None),
        outside=outside,
        jit_worked=jit_worked,
        wide=next(map(_work, filter(_is_wide, equations)), None),
        thresholds=tuple(astuple(each) for jaxpr in distinct for each in thresholds(jaxpr))[:100],
    )


def _is_wide(equation: Any) -> bool:
    dtypes = (str(getattr(var.aval, "dtype", "")) for var in equation.outvars)
    return any(dtype in ("int64", "uint64", "float64", "complex128") for dtype in dtypes)


def _work(equation: Any) -> NamedOperation:
    return NamedOperation(equation.primitive.name, jaxprs.equation_place(equation))


def _recorded_by_given_code(equation: Any) -> bool:
    def is_given(place: Place) -> bool:
        return place.file.startswith(COURSE_CODE) and place.file.endswith("given.py")

    places = jax_equations.equation_places(equation)
    innermost = next((p for p in places if is_given(p) or is_user_file(p.file)), None)
    return innermost is not None and is_given(innermost)
