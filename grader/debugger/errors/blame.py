"""Which of the traced function's arguments a tracer came from."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import jax
import numpy as np

from grader.debugger.errors.failure import Failure, UserFrame
from grader.tracing import jax_tracers, source
from grader.tracing.jaxprs import equation_place
from grader.tracing.places import Place

_MAX_STEPS = 200


@dataclass(frozen=True)
class Blame:
    argument: str | None = None
    under: str = "jit"  # the transformation that made the tracer
    # Those that it depends on, if all were given as Python ints or bools. Only then is making
    # them static sound advice.
    settings: tuple[str, ...] = ()
    # For a tracer that depends on no argument: the line where jnp made it from constants.
    made_at: Place | None = None

    @property
    def origin(self) -> str:
        """Completes "X is traced"."""
        if self.made_at:
            return "although it depends on no argument: under jit, jnp stages even constants"
        where = {"vmap": "which vmap maps over", "grad": "which grad follows"}.get(self.under)
        if self.argument:
            return f"because it comes from `{self.argument}`" + (f", {where}" if where else "")
        return f"by {self.under}"


def blame(failure: Failure, tracer: Any, expression: ast.AST | None = None) -> Blame:
    under = "jit" if tracer is None else jax_tracers.transformation_of(tracer)
    ancestry = None if tracer is None else jax_tracers.ancestry(tracer)
    if ancestry and ancestry.inputs:
        named = _by_identity(failure, ancestry.inputs) or _by_recorded_name(failure, ancestry)
        if named and (settings := _settings(failure, ancestry, under)):
            return Blame(_whole_tuple(failure, named), under, settings)
        if named:
            return Blame(named, under)
    elif ancestry and jax_tracers.is_staged(tracer):
        if ancestry.is_constant:
            places = filter(None, map(equation_place, reversed(ancestry.operations)))
            made_at = next(places, None)
            if made_at:
                return Blame(None, under, made_at=made_at)
        causes = [blame(failure, outer, expression) for outer in ancestry.outer]
        found = next((cause for cause in causes if cause.argument), None)
        if found:
            return found if len(causes) == 1 else replace(found, settings=())
        if causes and all(cause.made_at for cause in causes):
            return causes[0]
    return Blame(next(_through_source(failure, expression or failure.site.node), None), under)


def _settings(failure: Failure, ancestry: jax_tracers.Ancestry, under: str) -> tuple[str, ...]:
    def is_setting(tracer: Any) -> bool:
        is_python_int = jax.dtypes.issubdtype(tracer.dtype, np.integer) and tracer.weak_type
        return tracer.shape == () and (tracer.dtype == np.bool_ or is_python_int)

    if not under.startswith(("jit", "checkpoint")) or ancestry.outer:
        return ()
    if not all(map(is_setting, ancestry.inputs)):
        return ()
    names = [
        _by_identity(failure, [tracer]) or recorded
        for tracer, recorded in zip(ancestry.inputs, ancestry.input_names, strict=True)
    ]
    return tuple(dict.fromkeys(_whole_tuple(failure, n) for n in names)) if all(names) else ()


def _whole_tuple(failure: Failure, path: str) -> str:
    """`shape` for `shape[0]`, where it is nothing but a few integers."""
    name = re.sub(r"(\[\d+\])+$", "", path)
    values = (dict(_parameters(user)).get(name) for user in failure.user_frames)
    whole = next((value for value in values if isinstance(value, (tuple, list))), None)
    parts = [tracer for _, tracer in source.tracers_in(whole)]
    are_ints = all(t.shape == () and jax.dtypes.issubdtype(t.dtype, np.integer) for t in parts)
    return name if parts and are_ints else path


def _parameters(user: UserFrame) -> Iterator[tuple[str, Any]]:
    names = user.frame.f_locals
    return ((name, names[name]) for name in source.parameters(user.frame.f_code) if name in names)


def _by_identity(failure: Failure, inputs: list[Any]) -> str | None:
    """In the user's own words, even where a library stands between them and jit."""
    for user in failure.user_frames:
        if "unflatten" in user.frame.f_code.co_name:
            continue  # `children[0]` says less than the constructor's own parameter.
        paths = {
            id(layer): path
            for name, value in reversed(list(_parameters(user)))
            for path, tracer in source.tracers_in(value, name)
            for layer in jax_tracers.tracer_layers(tracer)
        }
        found = [paths[id(tracer)] for tracer in inputs if id(tracer) in paths]
        if found:
            return found[0]
        if any(layer is tracer for tracer in inputs for layer in _local_tracers(user)):
            return None
    return None


def _local_tracers(user: UserFrame) -> Iterator[Any]:
    for value in user.frame.f_locals.values() if user.frame.f_code.co_name != "<module>" else ():
        yield from jax_tracers.tracer_layers(value)


def _by_recorded_name(failure: Failure, ancestry: jax_tracers.Ancestry) -> str | None:
    """For a parameter that has been assigned to since."""
    known = {name for user in failure.user_frames for name in source.parameters(user.frame.f_code)}
    names = (n for n in ancestry.input_names if n.replace("[", ".").partition(".")[0] in known)
    return next(names, None)


def _through_source(failure: Failure, expression: ast.AST | None) -> Iterator[str]:
    """Follow assignments and calls backwards. vmap and grad record no history to consult."""
    frames = failure.user_frames
    pending: list[tuple[int, ast.AST, str]] = (
        [(len(frames) - 1, expression, "")] if expression else []
    )
    seen: set[tuple[int, int]] = set()
    while pending and len(seen) < _MAX_STEPS:
        depth, node, suffix = pending.pop(0)
        if (depth, id(node)) in seen:
            continue
        seen.add((depth, id(node)))
        user = frames[depth]
        for prefix, name in _traced_chains(node, user):
            rest = ast.unparse(prefix).removeprefix(name) + (suffix if prefix is node else "")
            code = user.frame.f_code
            scope = source.function_node(code) or source.scope_at(user.place)
            for binder in source.assignments(scope, name, user.line):
                value = getattr(binder, "iter", None) or getattr(binder, "value", None)
                if value:
                    own = source.assigned_part(source.targets(binder)[0], value, name)
                    pending.append((depth, own or value, ""))
            if name in source.parameters(code) and not name.startswith("."):
                passed = _passed_from(frames, depth, name)
                if passed:
                    pending.append((depth - 1, passed, rest))
                else:
                    yield name + rest
            elif name in code.co_freevars:
                owners = (d for d in range(depth) if name in frames[d].frame.f_locals)
                pending += [(d, prefix, "") for d in list(owners)[-1:]]


def _traced_chains(node: ast.AST, user: UserFrame) -> Iterator[tuple[ast.expr, str]]:
    for prefix in source.traced_chains(node, user.names):
        yield prefix, source.root_name(prefix) or ""


def _passed_from(frames: list[UserFrame], depth: int, name: str) -> ast.AST | None:
    """The caller's expression for a parameter, if the caller was holding tracers already."""
    if depth == 0 or not isinstance(call := frames[depth - 1].node, ast.Call):
        return None
    names = source.parameters(frames[depth].frame.f_code)
    position = names.index(name) - (names[0] in ("self", "cls"))
    by_keyword = (keyword.value for keyword in call.keywords if keyword.arg == name)
    direct = frames[depth].frame.f_back is frames[depth - 1].frame
    guess = (
        call.func if position < 0 else call.args[position] if position < len(call.args) else call
    )
    passed = next(by_keyword, guess) if direct else None
    return passed if passed and any(_traced_chains(passed, frames[depth - 1])) else None
