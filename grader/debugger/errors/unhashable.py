"""Errors where JAX had to hash a static argument or a loop's body, and could not."""

import ast
import re
from typing import Any

import jax

from grader.debugger.errors.arguments import (
    LOOPS,
    holds_arrays,
    is_hashable,
    static_arguments,
)
from grader.debugger.errors.failure import Failure
from grader.debugger.findings import Action, Finding, Remedy, finding
from grader.tracing import libraries, source
from grader.tracing.places import Place

_UNHASHABLE_FIELD = re.compile(r"(\w+)=(?:\[|\{|[Aa]rray\()")


def unhashable_static(failure: Failure) -> Finding:
    found = not_hashable(failure.site.place, *_unhashable_argument(failure), failure.message)
    static, given = static_arguments(failure)
    names = list(given)
    if found.argument in static and holds_arrays(given.get(found.argument)):
        at = names.index(found.argument)
        beside = (n for n in names[max(at - 1, 0) : at + 2] if n not in static)
        meant = next((n for n in beside if isinstance(given[n], (bool, int, str))), None)
        if meant:
            fix = (
                f"`{found.argument}`, at position {at}, is static, and `{meant}` beside it is not. "
                f'If you meant that one, write `static_argnames="{meant}"` in its place.'
            )
            return found.advising(Remedy("make-static", fix, (meant,)))
    whole = re.split(r"[.\[]", found.argument or "")[0]
    if libraries.is_equinox_module(given.get(whole)) and whole != "self":
        fix = (
            "use `eqx.filter_jit` in place of this jit and its static arguments. It opens "
            f"`{whole}`, and hashes only the leaves that are not arrays."
        )
        return found.advising(fix)
    return found


def unhashable_body(failure: Failure) -> Finding | None:
    """A loop or a branch keys its cache on the function that it is given."""
    call = failure.site.call
    if not call or not failure.functions_entered & LOOPS:
        return None
    for node in failure.arguments.values():
        is_method = isinstance(node, ast.Attribute)
        owner = source.look_up(getattr(node, "value", node), failure.site.names)
        body = source.look_up(node, failure.site.names)
        if callable(body) and not (is_hashable(body) and (not is_method or is_hashable(owner))):
            name = ast.unparse(node)
            why = (
                f"`{failure.callee}` keys its cache on `{name}`, so that must be hashable. It "
                "holds something that is not, such as an array."
            )
            fix = f"pass a plain function that calls it: `lambda *args: {name}(*args)`."
            return finding("unhashable-static", failure.site.place, name, why, fix)
    return None


def not_hashable(place: Place, name: str | None, value: Any, message: str) -> Finding:
    path, culprit = name, value
    if value is not source.UNKNOWN:
        held = ((p, part) for p, part in source.contents(value, name or "") if _is_culprit(part))
        path, culprit = next(held, (name, value))
    elif name and (field := _UNHASHABLE_FIELD.search(message)):
        path = f"{name}.{field[1]}"
    stated = re.search(r"unhashable type: '([\w.]+)'", message)
    kind = stated[1] if stated else type(culprit).__name__
    action: Action = "make-traced"
    if "Tracer" in kind:
        fix = (
            "an outer transformation has traced this value. If it is a setting, make it static "
            "there too. If it is data, pass it here as an ordinary, traced argument."
        )
    elif re.search("Array|ndarray", kind):
        fix = (
            "an array is data: pass it as an ordinary, traced argument. If it is really a few "
            "sizes, pass a tuple of Python ints."
        )
    elif kind in ("list", "set"):
        action = "use-a-tuple" if kind == "list" else "by-hand"
        fix = f"use a {'tuple' if kind == 'list' else 'frozenset'} in place of the {kind}."
    elif kind == "dict":
        action = "by-hand"
        fix = "use a NamedTuple or a frozen dataclass in place of the dict."
    else:
        action = "freeze-the-dataclass"
        fix = (
            "declare the class with `@dataclasses.dataclass(frozen=True)`, or give it `__hash__` "
            "and `__eq__`."
        )
    subject = f"`{path}`" if path else "This one"
    why = (
        f"A static argument is part of the cache key, so it must be hashable. {subject} is not: "
        f"its type is {kind}."
    )
    return finding("unhashable-static", place, path or None, why, Remedy(action, fix, (kind,)))


def _is_culprit(value: Any) -> bool:
    """Unhashable in itself, not through something that it holds."""
    return type(value).__hash__ is None or isinstance(value, jax.Array)


def _unhashable_argument(failure: Failure) -> tuple[str | None, Any]:
    """JAX raises this from C++, so the call is usually known only from its source."""
    static, arguments = static_arguments(failure)
    unknown = None
    for name in (name for name in arguments if name in static):
        value = arguments[name]
        if value is source.UNKNOWN:
            unknown = unknown or name
        elif not is_hashable(value):
            return name, value
    return unknown, source.UNKNOWN
