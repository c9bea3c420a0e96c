"""Note what a program's expressions stood for, so that a patch's preconditions can be shown."""

import ast
import inspect
import itertools
from collections.abc import Mapping
from typing import Any

import jax
import numpy as np

from grader.debugger.findings import Value
from grader.tracing import source

_MOST_VALUES, _CALLS_DEEP = 200, 3


def value_of(expression: str, value: Any) -> Value:
    if type(value) in (bool, int, float):
        return Value(expression, "number", type(value).__name__, number=value)
    is_numpy = type(value) is np.ndarray or isinstance(value, np.generic)
    if is_numpy and value.dtype.kind in "biuf":
        return Value(expression, "numpy", value.dtype.name, value.shape)
    is_array = isinstance(value, (jax.Array, jax.core.Tracer)) and not is_numpy
    if is_array and all(type(size) is int for size in value.shape):
        kind: Any = "traced" if isinstance(value, jax.core.Tracer) else "jax"
        is_weak = jax.typeof(value).weak_type
        return Value(expression, kind, str(value.dtype), tuple(value.shape), is_weak)
    return Value(expression, "other")


def values_in(node: ast.AST, names: Mapping[str, Any]) -> tuple[Value, ...]:
    """Describe the values that `node` mentions, and the globals of the functions that it calls."""
    found: dict[str, Value] = {}
    pending = [(node, names, 0)]
    for code, visible, depth in pending:
        for chain in itertools.islice(source.chains(code), _MOST_VALUES):
            prefix, value = _data_in(chain, visible)
            text = ast.unparse(prefix)
            if value is source.UNKNOWN or text in found:
                continue
            found[text] = value_of(text, value)
            if inspect.isfunction(value) and depth < _CALLS_DEEP:
                is_ours = value.__globals__.get("__file__") == names.get("__file__")
                if is_ours and (helper := source.function_node(value.__code__)):
                    own = value.__code__.co_varnames
                    outer = {k: v for k, v in value.__globals__.items() if k not in own}
                    pending.append((helper, outer, depth + 1))
    return tuple(found.values())[:_MOST_VALUES]


def _data_in(chain: ast.expr, names: Mapping[str, Any]) -> tuple[ast.expr, Any]:
    """For `x.shape[0]` that is `x`, and for `self.width` it is all of it."""
    parts = [chain]
    while isinstance(parts[-1], (ast.Attribute, ast.Subscript)):
        parts.append(parts[-1].value)
    for part in reversed(parts):
        value = source.look_up(part, names)
        if value_of("", value).kind != "other":
            return part, value
    return source.known_prefix(chain, names)
