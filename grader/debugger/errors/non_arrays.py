"""Errors where a traced argument or result held something that is not an array or a number."""

import ast
import dataclasses
import re
from typing import Any

import jax
import numpy as np

from grader.debugger.errors.advice import misplaced_static
from grader.debugger.errors.arguments import (
    LOOPS,
    holds_arrays,
    is_hashable,
)
from grader.debugger.errors.control_flow import in_the_bodys_words
from grader.debugger.errors.failure import Failure
from grader.debugger.errors.mapping import vmap_place
from grader.debugger.findings import Finding, Remedy, finding
from grader.tracing import jax_frames, libraries, source
from grader.tracing.places import Place, is_jax_module
from grader.tracing.signature import (
    array_type,
    leaves_by_path,
    named_arguments,
    static_names,
)
from grader.words import shorten

_REGISTER = "register its class as a pytree, for example with `jax.tree_util.register_dataclass`"
_DECLARE_AND_REGISTER = (
    "make its class a dataclass, and register that as a pytree with "
    "`jax.tree_util.register_dataclass`"
)


def non_array_argument(failure: Failure) -> Finding | None:
    place = failure.site.place
    if failure.says("returned a value of type"):
        why = "A traced function can return only arrays, numbers and pytrees of them."
        fix = (
            "return a number or an array, and turn it into text after the call."
            if failure.says("<class 'str'>")
            else f"return the arrays in a dict or a NamedTuple, or {_REGISTER}."
        )
        return finding("non-array-argument", _return_line(failure) or place, None, why, fix)
    if _callee_is_an_operation(failure):
        return None  # jnp.add(x, "text") is an ordinary type error.
    path, leaf = _rejected_leaf(failure)
    can_be_static = not failure.functions_entered & (LOOPS | {"vmap_f", "value_and_grad_f"})
    if leaf is source.UNKNOWN:
        where = f"`{path}`" if path else "Something that this call was given"
        why = (
            f"{where} is neither an array nor a number, and every traced leaf must be one. "
            f"What it is could not be seen. JAX says: {shorten(failure.message, 200)}"
        )
        fix = "look at `jax.tree.leaves` of each argument, and take out what is not an array."
        return finding("non-array-argument", place, path, why, fix)
    if failure.is_inside("equinox._vmap_pmap") and (given := _non_array_given(failure, leaf)):
        fix = (
            "an integer in `in_axes` maps every leaf. Write `eqx.if_array(0)` in place of `0`, "
            "which maps only the arrays."
        )
        return not_an_array(vmap_place(failure), *given).advising(fix)
    found = not_an_array(place, in_the_bodys_words(failure, path), leaf, can_be_static)
    for_equinox = _equinox_fix(failure, leaf, can_be_static)
    if for_equinox:
        return found.advising(for_equinox)
    if path and (misplaced := misplaced_static(failure, path)):
        return found.advising(Remedy("make-static", misplaced, (path,)))
    if can_be_static and (whole := _argument_without_arrays(failure, path)):
        advice = f'`{whole}` holds no array, so make it static with `static_argnames="{whole}"`.'
        return found.advising(Remedy("make-static", advice, (whole,)))
    return found


def non_array_in_a_librarys_tree(failure: Failure) -> Finding | None:
    """A library, such as Optax, did arithmetic on every leaf of what it was given."""
    given = _non_array_given(failure)
    if not given:
        return None
    path, leaf = given
    name = re.split(r"[.\[]", path)[0]
    fix = f"take what is not an array out of `{name}` before the call."
    if _is_in_an_equinox_module(failure, leaf):
        fix = f"pass only its arrays: `eqx.filter({name}, eqx.is_array)`."
    why = f"`{failure.callee}` needs an array or a number at every leaf, and `{path}` is neither."
    return finding("non-array-argument", failure.site.place, path, why, fix)


def _non_array_given(failure: Failure, refused: Any = None) -> tuple[str, Any] | None:
    """A leaf of the user's own call that is not an array, named as the call writes it."""
    for node in failure.arguments.values():
        value = _written_value(node, failure.site.names)
        for path, leaf in leaves_by_path(ast.unparse(node), value).items():
            is_named = leaf is refused or failure.says(repr(type(leaf)))
            if is_named and array_type(leaf) is None:
                return path, leaf
    return None


def _argument_without_arrays(failure: Failure, path: str | None) -> str | None:
    """Such as an Optax optimiser, which is a tuple of functions."""
    for parts, args in (jax_frames.jit_calls_in(failure.inner_frames) or [])[:1]:
        for name, tree in named_arguments(parts.function, args, {}).items():
            leaves = leaves_by_path(name, tree)
            if path in leaves and path != name and is_hashable(tree):
                return None if any(map(array_type, leaves.values())) else name
    return None


def _is_in_an_equinox_module(failure: Failure, leaf: Any) -> bool:
    given = [part for frame in failure.inner_frames[:4] for part in frame.f_locals.values()]
    given += [_written_value(node, failure.site.names) for node in failure.arguments.values()]
    parts = (part for _, part in source.contents(given, depth=4))
    modules = filter(libraries.is_equinox_module, parts)
    return any(each is leaf for module in modules for each in jax.tree.leaves(module))


def _equinox_fix(failure: Failure, leaf: Any, under_jit: bool) -> str | None:
    if not _is_in_an_equinox_module(failure, leaf):
        return None
    split = (
        "split the model with `arrays, rest = eqx.partition(model, eqx.is_array)`, pass only "
        "`arrays`, and rebuild it inside with `eqx.combine(arrays, rest)`."
    )
    if failure.functions_entered & LOOPS:
        return (
            f"{split} Return only `eqx.filter(model, eqx.is_array)`, and combine that afterwards."
        )
    plain = "jit" if under_jit else "vmap" if "vmap_f" in failure.functions_entered else "grad"
    return f"use `eqx.filter_{plain}`, which leaves what is not an array alone. Or {split}"


def _return_line(failure: Failure) -> Place | None:
    for start in failure.places_named:
        returns = [n for n in source.own_nodes(source.scope_at(start)) if isinstance(n, ast.Return)]
        if len(returns) == 1 and "lambda" not in start.text:
            return Place(start.file, returns[0].lineno)
    return None


def first_non_array(name: str, tree: Any) -> tuple[str, Any] | None:
    leaves = leaves_by_path(name, tree).items()
    return next(((path, leaf) for path, leaf in leaves if array_type(leaf) is None), None)


def not_an_array(place: Place, path: str | None, leaf: Any, can_be_static: bool = True) -> Finding:
    kind = f"of type {type(leaf).__name__}"
    if isinstance(leaf, np.ndarray):
        kind = f"an array of dtype {leaf.dtype}"
    elif callable(leaf) and hasattr(leaf, "__name__"):
        kind = "a type" if isinstance(leaf, type) else "a function"
    subject = f"`{path}`" if path else "one here"
    why = f"Every leaf of a traced argument must be an array or a number, and {subject} is {kind}."
    return finding(
        "non-array-argument", place, path, why, _non_array_fix(path, leaf, can_be_static)
    )


def _callee_is_an_operation(failure: Failure) -> bool:
    node = failure.site.node
    if not isinstance(node, ast.Call):
        return isinstance(node, (ast.BinOp, ast.Compare, ast.Subscript, ast.AugAssign))
    function = source.look_up(node.func, failure.site.names)
    module = getattr(function, "__module__", "") if function is not source.UNKNOWN else ""
    is_loop = failure.functions_entered & LOOPS
    is_ours = isinstance(node.func, ast.Name) and node.func.id != getattr(function, "__name__", "")
    return is_jax_module(module) and not is_loop and not is_ours


def _rejected_leaf(failure: Failure) -> tuple[str | None, Any]:
    call = jax_frames.refused_call(failure.inner_frames)
    if call:
        parts, args, kwargs = call
        static = static_names(
            parts.function, len(args), parts.static_argnums, parts.static_argnames
        )
        takes_bodies = ".lax." in str(getattr(parts.function, "__module__", ""))  # scan, cond
        for name, value in named_arguments(parts.function, args, kwargs).items():
            is_traced = name not in static and not (takes_bodies and callable(value))
            if is_traced and (rejected := first_non_array(name, value)):
                return rejected
    for name in ("init", "xs", "init_val", "operands") if failure.functions_entered & LOOPS else ():
        held = jax_frames.local_named(failure.inner_frames, name)
        if held is None and name in failure.arguments:  # JAX has let go of it by now.
            held = _written_value(failure.arguments[name], failure.site.names)
        if rejected := first_non_array(name, held):
            return rejected
    stated = re.search(r"at path (.+?)\.(?: This|$)", failure.message)
    return (stated[1] if stated else None), source.UNKNOWN


def _written_value(node: ast.expr, names: dict[str, Any]) -> Any:
    """With None, which has no leaves, for what the source does not tell."""
    if isinstance(node, (ast.Tuple, ast.List)):
        return tuple(_written_value(part, names) for part in node.elts)
    value = source.look_up(node, names)
    return None if value is source.UNKNOWN else value


def _non_array_fix(path: str | None, leaf: Any, can_be_static: bool) -> Remedy | str:
    if libraries.is_nnx_module(leaf):
        return "use `nnx.jit`, which takes a module apart and puts it together again."
    register = _REGISTER if dataclasses.is_dataclass(leaf) else _DECLARE_AND_REGISTER
    if path == "self":
        return f"{register}, or jit a plain function that takes the arrays as arguments."
    if isinstance(leaf, (str, bytes)) or (callable(leaf) and not holds_arrays(leaf)):
        if path and path.isidentifier() and not can_be_static:
            return "close over it, or bind it with `partial` before transforming the function."
        if path and path.isidentifier():
            advice = f'make it static with `static_argnames="{path}"`, or bind it with `partial`.'
            return Remedy("make-static", advice, (path,))
        return "take it out of the tree before the call, or keep it in a class's metadata field."
    if isinstance(leaf, np.ndarray):
        return "leave this entry out of the call, or encode it as integers first."
    if hasattr(leaf, "__array__") or isinstance(leaf, (range, set)):
        return "convert it to an array of numbers before the call."
    if holds_arrays(leaf) or not (path or "").isidentifier():
        return f"pass the arrays in a dict or a NamedTuple, or {register}."
    if not can_be_static:
        return f"if it holds only settings, close over it. Otherwise {register}."
    advice = (
        f'if it holds only settings, make it hashable and pass `static_argnames="{path}"`. '
        f"Otherwise {register}."
    )
    return Remedy("make-static", advice, (path or "",))
