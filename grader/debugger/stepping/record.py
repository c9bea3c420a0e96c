"""Trace a function once, as jit would, and record the steps."""

import functools
import inspect
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import jax

from grader.debugger.errors.diagnose import diagnose
from grader.debugger.errors.leaks import left_behind
from grader.debugger.errors.refusals import refusal
from grader.debugger.stepping.notation import static_text
from grader.debugger.stepping.picture import Name, TracePicture
from grader.debugger.stepping.stepper import Stepper
from grader.debugger.watching.trace_log import first_code
from grader.tracing import compat, jax_settings, libraries, lines, source
from grader.tracing.jaxprs import program_size
from grader.tracing.places import Place, current_place, is_jax_module, is_user_file
from grader.tracing.signature import (
    array_type,
    leaves_by_path,
    named_arguments,
    static_names,
    unwrap_jit,
)
from grader.words import count, safe_repr, shorten

_KEY_LEAVES, _PRINTABLE_EQUATIONS = 12, 300


def record_trace(
    function: Callable[..., Any],
    args: Sequence[Any],
    kwargs: Mapping[str, Any],
    static_argnums: int | Sequence[int] | None = None,
    static_argnames: str | Collection[str] | None = None,
) -> TracePicture:
    """An error that has nothing to do with tracing is raised as it is."""
    function, args, kwargs, parts = unwrap_jit(function, args, kwargs)
    arguments = named_arguments(function, args, kwargs)
    static = static_names(function, len(args), static_argnums, static_argnames)
    unknown = sorted(static - arguments.keys() - _declared(function))
    if unknown:
        raise ValueError(f"{_title(function)} has no argument {unknown[0]!r} to make static")
    if parts:
        static |= static_names(function, len(args), parts.static_argnums, parts.static_argnames)
    inner = libraries.nnx_jit_parts(function)
    if inner:
        static |= static_names(function, len(args), inner.static_argnums, inner.static_argnames)
    key = _key(arguments, static, arrays_only=libraries.is_filter_jit(function))
    picture = TracePicture(_title(function), list(arguments), key)
    stepper = Stepper(picture)
    structure: Any
    leaves, structure = jax.tree.flatten([v for n, v in arguments.items() if n not in static])
    # A library's own jit, such as Equinox's, decides for itself what to do with other leaves.
    filters = not parts and _is_library_wrapper(function)
    chosen = [i for i, leaf in enumerate(leaves) if not filters or hasattr(leaf, "dtype")]

    def traced(*values: Any) -> Any:
        filled = {**dict(enumerate(leaves)), **dict(zip(chosen, values, strict=True))}
        rebuilt = iter(structure.unflatten(filled.values()))
        given = {n: v if n in static else next(rebuilt) for n, v in arguments.items()}
        positional = [given.pop(name) for name in list(arguments)[: len(args)]]
        stepper.begin()
        try:
            with lines.following(stepper):
                result = function(*positional, **given)
        except BaseException:
            stepper.end(None, failed=True)
            raise
        stepper.end(result, failed=False)
        return [leaf for leaf in jax.tree.leaves(result) if not filters or hasattr(leaf, "dtype")]

    if not filters and (place := current_place()) and (found := refusal(arguments, static, place)):
        picture.error, picture.finding = "jit refuses these arguments", found
        return picture
    try:
        with jax_settings.uncached_tracing(), jax_settings.whole_tracebacks():
            jaxpr = jax.jit(traced).trace(*(leaves[index] for index in chosen)).jaxpr
    except Exception as error:
        picture.finding = diagnose(error)
        if picture.finding is None:
            raise
        picture.error = (
            f"{type(error).__name__}: {shorten(str(error).strip().splitlines()[0], 200)}"
        )
    else:
        readable = program_size(jaxpr) <= _PRINTABLE_EQUATIONS
        picture.jaxpr = str(jaxpr) if readable else ""
        outside = {name: names.get(name) for name, names in stepper.globals_used.items()}
        outside |= {name: arguments[name] for name in static & arguments.keys()}
        starts = [Place(listing.file, listing.first_line) for listing in picture.listings]
        picture.finding = left_behind(outside | _carried_by(function), stepper.made, starts)
    return picture


def _carried_by(function: Any) -> dict[str, Any]:
    """What a function can reach without being passed it, apart from globals."""
    if isinstance(function, functools.partial):
        bound = named_arguments(function.func, function.args, function.keywords)
        return _carried_by(function.func) | bound
    if inspect.ismethod(function):
        return _carried_by(function.__func__) | {"self": function.__self__}
    parts = compat.jit_parts(function)
    if parts:
        return _carried_by(parts.function)
    return source.closure_of(function) if inspect.isfunction(function) else {"self": function}


def _declared(function: Any) -> set[str]:
    try:
        return set(inspect.signature(function).parameters)
    except (TypeError, ValueError):
        return set()


def _is_library_wrapper(function: Any) -> bool:
    if libraries.is_filter_jit(function) or libraries.nnx_jit_parts(function):
        return True
    code = first_code(function)
    is_object = not inspect.isroutine(function) and not isinstance(function, functools.partial)
    theirs = bool(code) and not is_user_file(code.co_filename if code else "")
    return is_object and theirs and not is_jax_module(type(function).__module__)


def _title(function: Any) -> str:
    function = getattr(function, "func", function)
    return str(getattr(function, "__name__", type(function).__name__))


def _key(arguments: Mapping[str, Any], static: Collection[str], *, arrays_only: bool) -> list[Name]:
    rows = []
    for name, value in arguments.items():
        if name in static:
            rows.append(Name(name, "static", static_text(value)))
            continue
        leaves = leaves_by_path(name, value)
        if libraries.is_nnx_module(value) or libraries.is_equinox_module(value):
            arrays = [leaf for leaf in leaves.values() if hasattr(leaf, "dtype")]
            rows.append(Name(f"structure of {name}", "static", type(value).__name__))
            sizes = f"{count(len(arrays), 'array')}, {count(sum(a.size for a in arrays), 'value')}"
            rows.append(Name(name, "traced", sizes))
            continue
        if list(leaves) != [name]:
            shape = safe_repr(jax.tree.structure(value), 140).removeprefix("PyTreeDef(")
            rows.append(Name(f"structure of {name}", "static", shape.removesuffix(")")))
        for path, leaf in list(leaves.items())[:_KEY_LEAVES]:
            if arrays_only and not hasattr(leaf, "dtype"):
                rows.append(Name(path, "static", static_text(leaf)))
                continue
            rows.append(
                Name(
                    path, "traced", str(array_type(leaf) or f"{type(leaf).__name__}, not an array")
                )
            )
        if len(leaves) > _KEY_LEAVES:
            rows.append(Name(f"{name} ...", "traced", f"{len(leaves) - _KEY_LEAVES:,} more leaves"))
    return rows
