"""Errors where a tracer would have decided a shape."""

import ast
from dataclasses import replace
from typing import Any

import jax
import numpy as np

from grader.debugger.errors.advice import report
from grader.debugger.errors.blame import blame
from grader.debugger.errors.failure import Failure
from grader.debugger.findings import Finding, finding
from grader.tracing import source

PHRASES = ("Shapes must be 1D sequences", "axis argument", "static index or sequence")
_AXES = frozenset({"axis", "axes", "axis1", "axis2", "source", "destination", "dimension"})
PARAMETERS = _AXES | {"shape", "size", "num", "length", "n", "k"}
_SIZE_OPTIONS = {
    **dict.fromkeys(("nonzero", "flatnonzero", "argwhere", "compress", "extract"), "size"),
    **dict.fromkeys(("intersect1d", "setxor1d", "setdiff1d", "union1d", "unique"), "size"),
    **dict.fromkeys(("unique_all", "unique_counts", "unique_inverse", "unique_values"), "size"),
    **dict.fromkeys(("segment_sum", "segment_max", "segment_min", "segment_prod"), "num_segments"),
    **dict.fromkeys(("fromdense", "bcoo_fromdense", "sum_duplicates"), "nse"),
    **{"bincount": "length", "repeat": "total_repeat_length"},
}
_MADE_TO_SIZE = ("zeros", "ones", "empty", "full", "eye", "identity", "arange")
_OTHER_FIXES = {
    "delete": "pass `assume_unique_indices=True` if no index repeats, or mask the entries.",
    "trim_zeros": "keep the shape, and mark the entries to leave out with a mask.",
    "roots": "pass `strip_zeros=False`, which marks the missing roots with NaN.",
}


def data_dependent_size(failure: Failure, tracer: Any) -> Finding | None:
    functions = failure.functions_entered & {*_SIZE_OPTIONS, *_OTHER_FIXES, "where"}
    if not functions or failure.library != "jax" or _size_was_given(failure, functions, tracer):
        return None
    cause = replace(blame(failure, tracer), settings=())
    if cause.made_at and (other := blame(failure, None)).argument:
        cause = other  # JAX met a constant input first, but another input is real data.
    called = failure.callee.rpartition(".")[2]
    name = called if called in functions else min(functions, key=lambda n: n not in _SIZE_OPTIONS)
    if name == called and hasattr(np, name) and (plain := _plain_input(failure)):
        why = (
            f"The length of `{name}`'s result depends on the values of `{plain}`. That is a plain "
            f"array, but inside a trace, `{failure.callee}` makes a tracer of it."
        )
        is_given = plain in source.parameters(failure.site.frame.f_code)
        fix = f"use `np.{name}`, which runs at once."
        return finding(
            "data-dependent-size", failure.site.place, plain if is_given else None, why, fix
        )
    option = _SIZE_OPTIONS.get(name, "size")
    padding = " Spare places are padded, so set `fill_value=` too." if option == "size" else ""
    fix = f"pass `{option}=`: a Python int, the most that you expect.{padding}"
    if name == "where":
        fix += " To choose between values, write `jnp.where(condition, a, b)`."
    why = (
        f"The length of `{name}`'s result depends on the values of an input that is traced "
        f"{cause.origin}."
    )
    return report(failure, "data-dependent-size", cause, why, _OTHER_FIXES.get(name, fix))


def _plain_input(failure: Failure) -> str | None:
    """The call's first argument, if each is known and none is traced."""
    values = list(failure.argument_values.values())
    if not values or any(each is source.UNKNOWN or source.holds_tracer(each) for each in values):
        return None
    return ast.unparse(next(iter(failure.arguments.values())))


def _size_was_given(failure: Failure, functions: set[str], tracer: Any) -> bool:
    """Then it is the size itself that is traced."""
    one_count = functions == {"repeat"} and tracer is not None and tracer.shape == ()
    return one_count or not failure.arguments.keys().isdisjoint(_SIZE_OPTIONS.values())


def is_numpy_size(failure: Failure) -> bool:
    """Whether a tracer was given to NumPy as a size, as in `np.zeros(n)`.

    jnp would refuse it too.
    """
    first = next(iter(failure.arguments.values()), None)
    makes_an_array = failure.library == "numpy" and failure.callee.endswith(_MADE_TO_SIZE)
    return makes_an_array and first is not None and failure.is_traced(first)


def traced_shape(failure: Failure) -> Finding:
    given = _size_arguments(failure)
    traced = {name for name, node in given.items() if failure.is_traced(node)}
    candidates = [
        *map(failure.tracer_passed_as, sorted(traced & PARAMETERS)),
        failure.tracer(lambda t: t.dtype != np.bool_ and t.shape == ()),
        failure.tracer(),
    ]
    tracer = next((each for each in candidates if each is not None), None)
    cause = blame(failure, tracer, ast.Tuple(list(given.values())) if given else None)
    is_axis = bool(traced & _AXES) or (failure.says("axis") and not traced & PARAMETERS)
    if is_axis:
        fix = "fix the axis in the code, or choose between axes with `lax.switch`."
    elif "scan" in failure.functions_entered or _feeds_a_scan(failure):
        fix = (
            "loop with `lax.fori_loop`, whose bounds may be traced, or run a fixed number of "
            "steps and mask."
        )
    elif failure.callee.endswith("arange") and _is_a_range_of_floats(failure):
        fix = "fix the number of points, as in `jnp.linspace(start, stop, 100)`."
    elif failure.callee.endswith(("reshape", "split")) and "random" not in failure.callee:
        fix = "work the sizes out before the call, and pass them as a static tuple of Python ints."
    else:
        fix = (
            "use a fixed size that is large enough, and mask the extra entries with "
            "`jnp.arange(size) < n`."
        )
    who = f"`{failure.callee}`" if failure.callee else "This line"
    what = "an axis" if is_axis else "a size"
    why = f"{who} needs {what} while tracing, and this one is traced {cause.origin}."
    return report(failure, "traced-shape", cause, why, fix)


def _size_arguments(failure: Failure) -> dict[str, ast.expr]:
    """The call's arguments, less the arrays that it works on."""
    kept = {
        name: failure.arguments[name]
        for name, value in failure.argument_values.items()
        if name != "key" and not getattr(value, "ndim", 0)
    }
    return kept if any(map(failure.is_traced, kept.values())) else _after_the_first(failure)


def _after_the_first(failure: Failure) -> dict[str, ast.expr]:
    call, pairs = failure.site.node, list(failure.arguments.items())
    is_method = isinstance(call, ast.Call) and failure.is_traced(call.func)
    return dict(pairs if is_method or len(pairs) < 2 else pairs[1:])


def _is_a_range_of_floats(failure: Failure) -> bool:
    tracer = failure.tracer()
    return tracer is not None and jax.dtypes.issubdtype(tracer.dtype, np.floating)


def _feeds_a_scan(failure: Failure) -> bool:
    scope = source.scope_at(failure.site.place)
    return "arange" in failure.callee and "scan(" in ast.unparse(scope)
