"""Recover what a refused call was given, and which of its arguments were static."""

import ast
import dataclasses
import functools
from typing import Any

import jax
import numpy as np

from grader.debugger.errors.failure import Failure
from grader.tracing import compat, jax_frames, source
from grader.tracing.signature import (
    named_arguments,
    positional_names,
    static_names,
    unwrap_jit,
)

LOOPS = frozenset({"scan", "cond", "switch", "while_loop", "fori_loop"})
_STAND_INS: dict[type, Any] = {
    ast.List: [],
    ast.ListComp: [],
    ast.Dict: {},
    ast.DictComp: {},
    ast.Set: set(),
}


def is_hashable(value: Any) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def holds_arrays(value: Any) -> bool:
    return any(isinstance(part, (np.ndarray, jax.Array)) for _, part in source.contents(value))


def static_arguments(failure: Failure) -> tuple[frozenset[str], dict[str, Any]]:
    call, names = failure.site.node, failure.site.names
    refused = jax_frames.refused_call(failure.inner_frames)
    if refused:
        parts, args, kwargs = refused
        parts = compat.jit_parts(parts.function) or parts  # Under vmap or grad.
        if parts.static_argnums or parts.static_argnames:
            return static_parameters(parts, len(args)), named_arguments(
                parts.function, args, kwargs
            )
    if not isinstance(call, ast.Call):
        return frozenset(), {}
    values = [_value_or_stand_in(argument, names) for argument in call.args]
    keywords = {k.arg: _value_or_stand_in(k.value, names) for k in call.keywords if k.arg}
    bound = source.look_up(call.func, names)
    if isinstance(bound, functools.partial):
        function, given, named, callee = unwrap_jit(bound, values, keywords)
        static = static_parameters(callee, len(given)) if callee else frozenset()
        return static, named_arguments(function, given, named)
    callee = _jitted_callee(call.func, names)
    if not callee:
        return frozenset(), {}
    if positional_names(callee.function, 1) == ["self"]:
        is_method = compat.jit_parts(_real(source.look_up(call.func, names))) is not None
        owner = getattr(call.func, "value", None) if is_method else call.func
        values[:0] = [source.look_up(owner, names)] if owner else []
    return static_parameters(callee, len(values)), named_arguments(
        callee.function, values, keywords
    )


def _value_or_stand_in(node: ast.expr, names: dict[str, Any]) -> Any:
    """For an argument made in the call itself, something just as hashable, if the source tells."""
    if isinstance(node, ast.Call):
        maker = source.look_up(node.func, names)
        if any(maker is kind for kind in (list, dict, set, str, int, bool, float)):
            return maker()
        if isinstance(getattr(node.func, "value", None), ast.Constant) or maker is len:
            return 0
    if isinstance(node, (ast.JoinedStr, ast.Lambda)):
        return 0
    return _STAND_INS.get(type(node), source.look_up(node, names))


def _real(function: Any) -> Any:
    return getattr(function, "_real", function)


def static_parameters(parts: compat.JitParts, how_many: int) -> frozenset[str]:
    return static_names(parts.function, how_many, parts.static_argnums, parts.static_argnames)


def _jitted_callee(node: ast.expr, names: dict[str, Any]) -> compat.JitParts | None:
    if isinstance(node, ast.Call) and node.args:  # jax.jit(f, static_argnums=1)(x, sizes)
        parts = compat.JitParts(source.look_up(node.args[0], names), (), ())
        for keyword in node.keywords:
            if keyword.arg in ("static_argnums", "static_argnames"):
                try:
                    parts = dataclasses.replace(
                        parts, **{keyword.arg: ast.literal_eval(keyword.value)}
                    )
                except ValueError:
                    return None
        return parts if callable(parts.function) else None
    function = source.look_up(node, names)
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Call):  # Model().apply(x)
        function = source.attribute(source.look_up(node.value.func, names), node.attr)
    called = source.attribute(type(function), "__call__")
    return compat.jit_parts(_real(function)) or compat.jit_parts(_real(called))
