"""Patches to what a jit treats as static."""

import ast
import re
from collections.abc import Iterator
from typing import Any

import libcst as cst

from grader.debugger.findings import Finding, Remedy
from grader.debugger.patches.analysis import is_constant, is_jit
from grader.debugger.patches.patch import CandidatePatch, first_of
from grader.debugger.patches.syntax import (
    Source,
    argument,
    expression,
    last_name,
    parameters,
    passed_as,
    with_arguments,
)

_AS_AN_ARRAY = "`{}` may be a 32-bit array wherever it is used, and not a Python number"


def make_static(source: Source, finding: Finding, remedy: Remedy) -> Iterator[CandidatePatch]:
    names = list(remedy.names)
    for function, jit in _jits_with(source, names[0]):
        static = _static(source, function, jit)
        if static:  # It may have meant this one, and not both.
            meant = f"`{'`, `'.join(static)}` was not meant to be static"
            yield CandidatePatch(_with_static(source, jit, names), meant)
        varying = (name for name in names if not _is_always_a_constant(source, function, jit, name))
        conditions = (
            f"`{name}` takes only a few values and never changes in place: each one compiles again"
            for name in varying
        )
        yield CandidatePatch(_with_static(source, jit, [*static, *names]), first_of(*conditions))


def _is_always_a_constant(source: Source, function: cst.FunctionDef, jit: Any, name: str) -> bool:
    """Whether every call of the jitted function is in view, and writes this argument out."""
    calls = _calls_of_a_jit(source, function, jit) if source.is_script else []
    position = parameters(function).index(name)
    for call in calls:
        given = passed_as(call, name, position)
        if any(each.star for each in call.args) or (given and not is_constant(source, given.value)):
            return False
    return bool(calls) and not isinstance(source.parent(source.parent(function)), cst.ClassDef)


def _calls_of_a_jit(source: Source, function: cst.FunctionDef, jit: Any) -> list[cst.Call]:
    user = source.parent(jit)
    if isinstance(user, cst.Decorator):
        return source.direct_calls(function.name, source.module)
    if any(last_name(call.func) == "partial" for call in source.all(cst.Call, jit)):
        return []  # It shifts the positions of the arguments.
    if isinstance(user, cst.Assign) and isinstance(user.targets[0].target, cst.Name):
        return source.direct_calls(user.targets[0].target, source.module)
    return [user] if getattr(user, "func", None) is jit else []


def make_traced(source: Source, finding: Finding, remedy: Remedy) -> Iterator[CandidatePatch]:
    name = finding.argument or ""
    for function, jit in _jits_with(source, name):
        static = _static(source, function, jit)
        if name in static:
            text = _with_static(source, jit, [each for each in static if each != name])
            yield CandidatePatch(text, _AS_AN_ARRAY.format(name))


def pass_an_array(source: Source, finding: Finding, remedy: Remedy) -> Iterator[CandidatePatch]:
    for node in _values_passed(source, finding):
        array = expression(f"{source.alias('jax.numpy')}.asarray({source.code(node)})")
        text = source.edited({node: array}, ["jax.numpy"])
        yield CandidatePatch(text, _AS_AN_ARRAY.format(finding.argument))


def use_a_tuple(source: Source, finding: Finding, remedy: Remedy) -> Iterator[CandidatePatch]:
    for node in _values_passed(source, finding):
        is_written_out = isinstance(node, cst.List) and len(node.elements) > 1
        new = cst.Tuple(node.elements) if is_written_out else f"tuple({source.code(node)})"
        yield CandidatePatch(
            source.edited({node: expression(new) if isinstance(new, str) else new}),
            f"`{finding.argument}` is never changed, compared with a list or used as an index",
        )


def freeze_the_dataclass(
    source: Source, finding: Finding, remedy: Remedy
) -> Iterator[CandidatePatch]:
    for decorator in source.all(cst.Decorator):
        if last_name(decorator.decorator) == "dataclass":
            frozen = expression(f"{source.code(decorator.decorator)}(frozen=True)")
            yield CandidatePatch(
                source.edited({decorator.decorator: frozen}),
                f"no field of a `{source.parent(decorator).name.value}` is ever assigned to",
            )


def _values_passed(source: Source, finding: Finding) -> Iterator[Any]:
    """The expressions on the finding's line that may be what it blames."""
    name = re.findall(r"\w+", finding.argument or "_")[-1]
    definitions = {f.name.value: parameters(f) for f in source.all(cst.FunctionDef)}
    for each in source.all(cst.ClassDef):
        definitions[each.name.value] = [
            last_name(f.target) for f in source.all(cst.AnnAssign, each)
        ]
    is_field = name != finding.argument
    for call in source.all(cst.Call) if is_field else source.on_line(finding.line, cst.Call):
        names = definitions.get(last_name(call.func), [])
        found = passed_as(call, name, names.index(name) if name in names else None)
        if found:
            yield found.value


def _jits_with(source: Source, name: str) -> Iterator[tuple[cst.FunctionDef, Any]]:
    """Each function with that parameter, and an expression that jits it."""
    for function in (f for f in source.all(cst.FunctionDef) if name in parameters(f)):
        for decorator in function.decorators:
            if is_jit(decorator.decorator):
                yield function, decorator.decorator
        for call in source.all(cst.Call):
            inside = source.names(call.args[0]) if call.args else ()  # As in jit(grad(f)) too.
            wraps = function.name.value in (each.value for each in inside)
            if wraps and last_name(call.func) == "jit":
                yield function, call


def _static(source: Source, function: cst.FunctionDef, jit: Any) -> list[str]:
    options = [each for each in getattr(jit, "args", ()) if _is_static_option(each)]
    values = [ast.literal_eval(source.code(each.value)) for each in options]
    listed = [v for value in values for v in ([value] if isinstance(value, (int, str)) else value)]
    return [parameters(function)[each] if isinstance(each, int) else each for each in listed]


def _is_static_option(option: cst.Arg) -> bool:
    return last_name(option.keyword).startswith("static_arg")


def _with_static(source: Source, jit: Any, names: list[str]) -> str:
    spelt = repr(names[0] if len(names) == 1 else tuple(names)).replace("'", '"')
    option = [argument(f"static_argnames={spelt}")] if names else []
    if not isinstance(jit, cst.Call):
        partial = expression(f"functools.partial({source.code(jit)}, static_argnames={spelt})")
        return source.edited({jit: partial}, ["functools"])
    kept = [*(each for each in jit.args if not _is_static_option(each)), *option]
    is_bare = len(kept) == 1 and last_name(jit.func) == "partial"
    return source.edited({jit: kept[0].value if is_bare else with_arguments(jit, kept)})
