"""Patches that turn what a jitted function closes over into its arguments."""

import re
from collections.abc import Iterator
from typing import Any

import libcst as cst

from grader.debugger.findings import Finding, Remedy
from grader.debugger.patches import analysis
from grader.debugger.patches.patch import CandidatePatch, first_of
from grader.debugger.patches.syntax import (
    Source,
    argument,
    expression,
    last_name,
    statement,
    with_arguments,
)

_LIBRARIES = frozenset({"jax", "numpy", "math", "functools", "builtins"})
_GAP = [cst.EmptyLine(indent=False)] * 2


def pass_the_capture(source: Source, finding: Finding, remedy: Remedy) -> Iterator[CandidatePatch]:
    if not remedy.names:
        return
    name, value = re.split(r"[.\[]", remedy.names[0])[0], remedy.before
    is_data = (
        value and value.expression == name and (value.shape or value.dtype.startswith("float"))
    )
    condition = first_of(
        None if is_data else f"`{name}` may be traced: nothing needs its value in Python",
        None if source.is_script else "no other file calls this function",
    )
    for function in source.on_line(finding.line, cst.FunctionDef):
        calls = source.direct_calls(function.name, source.module)
        if not _is_jitted(source, function):
            calls = _calls_through_jit(source, function, calls)
        # Where a caller has a variable of that name, it would pass another value.
        home = source.around(function, cst.FunctionDef)
        callers = {f for call in calls for f in source.around(call, cst.FunctionDef)} - set(home)
        is_hidden = any(_is_local(source, caller, name) for caller in callers)
        if calls and not is_hidden:
            edits = _passing(calls, [name]) | {function.params: _taking([name])}
            yield CandidatePatch(source.edited(edits), condition)


def hoist_the_jit(source: Source, finding: Finding, remedy: Remedy) -> Iterator[CandidatePatch]:
    """Move a jitted function to the top level, and pass it the variables that it closed over."""
    lines = range(finding.line, finding.line + 3)  # It names a decorator's line.
    for function in source.all(cst.FunctionDef):
        if source.line_of(function) in lines and _is_jitted(source, function):
            yield from _hoisted_definition(source, function)
    for call in source.on_line(finding.line, cst.Call):
        if last_name(call.func) == "jit" and call.args:
            yield from _hoisted_call(source, call)


def _hoisted_definition(source: Source, function: cst.FunctionDef) -> Iterator[CandidatePatch]:
    scopes = source.around(function, cst.FunctionDef, cst.For, cst.While)
    calls = source.direct_calls(function.name, scopes[-1]) if scopes else []
    if calls and _is_unique(source, function.name.value):
        free = _free(source, function, scopes[-1])
        comments = [line for line in function.leading_lines if line.comment]
        moved = function.with_changes(params=_taking(free)(function.params), leading_lines=comments)
        edits = _passing(calls, free) | {function: None} | _above(source, function, moved)
        yield CandidatePatch(source.edited(edits), _hoisting_condition(source, function, free))


def _hoisted_call(source: Source, jit: cst.Call) -> Iterator[CandidatePatch]:
    scopes, wrapped = source.around(jit, cst.FunctionDef, cst.For, cst.While), jit.args[0].value
    if not scopes:
        return
    parent, free = source.parent(jit), _free(source, jit, scopes[-1])
    if free and not isinstance(wrapped, cst.Lambda):
        return
    condition = _hoisting_condition(source, jit, free)
    edits: dict[Any, Any]
    if isinstance(parent, cst.Call) and parent.func is jit:
        name = f"jitted_{last_name(wrapped) or 'step'}"
        edits = {jit: expression(name)} | _passing([parent], free)
        is_free = not any(each.value == name for each in source.names(source.module))
    elif isinstance(parent, cst.Assign) and isinstance(
        target := parent.targets[0].target, cst.Name
    ):
        name, calls = target.value, source.direct_calls(target, scopes[-1])
        edits = {source.parent(parent): None} | _passing(calls, free)
        is_free = bool(calls) and _is_unique(source, name)
    else:
        return
    if free and isinstance(wrapped, cst.Lambda):
        jit = cst.ensure_type(
            jit.deep_replace(wrapped.params, _taking(free)(wrapped.params)), cst.Call
        )
    line = statement(f"{name} = {source.code(jit)}")
    if isinstance(parent, cst.Assign):
        line = source.parent(parent).with_changes(body=line.body)  # It keeps its comments.
    if is_free:
        yield CandidatePatch(source.edited(edits | _above(source, parent, line)), condition)


def _hoisting_condition(source: Source, node: Any, free: list[str]) -> str | None:
    """A function that was traced for each call saw every change. Traced once, it sees none."""
    if free:
        return f"`{'`, `'.join(free)}` may be traced: nothing needs its value in Python"
    effect = analysis.effect_in(source, node)
    if effect:
        return f"`{effect}` may happen once, and not on every call"
    defined = {each.name.value for each in source.all(cst.FunctionDef)}
    for part in analysis.reached(source, node):
        own = {
            n
            for scope in (part, *source.around(part, cst.FunctionDef)[:-1])
            for n in source.bound_in(scope)
        }
        for name in source.names(part):
            is_fixed = name.value in own | defined or analysis.is_constant(source, name)
            is_library = source.full_name(name).partition(".")[0] in _LIBRARIES
            if not (is_fixed or is_library):
                return f"`{name.value}` never changes, since the function is now traced only once"
    return analysis.unknown_call_condition(source, node)


def _above(source: Source, inside: Any, new: Any) -> dict[Any, Any]:
    top = source.around(inside, cst.BaseStatement)[-1]
    comments = [line for line in new.leading_lines if line.comment]
    return {top: lambda edited: [new.with_changes(leading_lines=[*_GAP, *comments]), edited]}


def _free(source: Source, node: Any, scope: Any) -> list[str]:
    """The variables of `scope` that a function in it reads."""
    own = set(source.bindings(node))
    outer = {name.value for name in source.bindings(scope) if name not in own}
    skipped = {name.value for name in own} | {last_name(getattr(node, "name", None))}
    return list(dict.fromkeys(n.value for n in source.names(node) if n.value in outer - skipped))


def _calls_through_jit(
    source: Source, function: cst.FunctionDef, direct: list[cst.Call]
) -> list[cst.Call]:
    """For a function that is used only as `jax.jit(f)(...)`, or as `g = jax.jit(f)`."""
    uses = [n for n in source.names(source.module) if n.value == function.name.value]
    found: list[cst.Call] = []
    for use in (each for each in uses if each is not function.name and not direct):
        jit = source.parent(source.parent(use))
        outer = source.parent(jit)
        if last_name(getattr(jit, "func", None)) != "jit":
            return []
        if isinstance(outer, cst.Assign) and isinstance(name := outer.targets[0].target, cst.Name):
            found += source.direct_calls(name, source.module)
        elif getattr(outer, "func", None) is jit:
            found.append(outer)
    return found


def _is_unique(source: Source, name: str) -> bool:
    """Whether the top level has room for it."""
    homes = (each for each in source.bindings(source.module) if each.value == name)
    owners = (
        source.around(source.parent(each), cst.FunctionDef, cst.For, cst.While) for each in homes
    )
    return all(owners)


def _is_local(source: Source, function: cst.FunctionDef, name: str) -> bool:
    shared = {each.name.value for each in source.all(cst.NameItem, function)}
    return name in source.bound_in(function) - shared


def _is_jitted(source: Source, function: cst.FunctionDef) -> bool:
    return any(n.value == "jit" for d in function.decorators for n in source.all(cst.Name, d))


def _taking(names: list[str]) -> Any:
    """By keyword, so that positions, static ones among them, stay as they are."""

    def extended(given: cst.Parameters) -> cst.Parameters:
        added = [cst.Param(cst.Name(name)) for name in names]
        return given.with_changes(kwonly_params=[*given.kwonly_params, *added])

    return extended


def _passing(calls: list[cst.Call], names: list[str]) -> dict[Any, Any]:
    def extended(call: cst.Call) -> cst.Call:
        return with_arguments(call, [*call.args, *(argument(f"{n}={n}") for n in names)])

    return dict.fromkeys(calls, extended) if names else {}
