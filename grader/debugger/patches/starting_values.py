"""Patches that give a loop's first value the type that it keeps."""

import re
from collections.abc import Iterator
from typing import Any

import libcst as cst

from grader.debugger.findings import Finding, Remedy
from grader.debugger.patches.patch import CandidatePatch
from grader.debugger.patches.syntax import Source, expression, last_name, passed_as

_STARTS = {"scan": ("init", 1), "while_loop": ("init_val", 2), "fori_loop": ("init_val", 3)}
_JNP = ["jax.numpy"]


def start_the_carry(source: Source, finding: Finding, remedy: Remedy) -> Iterator[CandidatePatch]:
    """The trace shows that two types differ. Only the author knows which was meant."""
    before, after = remedy.before, remedy.after
    if not (before and after) or before.shape not in ((), after.shape):
        return
    jnp, carry = source.alias("jax.numpy"), finding.argument or "the carry"
    floats = source.on_line(finding.line, cst.Float)
    whole = [each for each in floats if each.evaluated_value.is_integer()]
    if whole and before.dtype.startswith("int"):
        text = source.edited({n: expression(f"{n.evaluated_value:.0f}") for n in whole})
        yield CandidatePatch(text, f"`{carry}` is meant to stay {before.dtype}")
    for leaf in (leaf for start in _starts(source) for leaf in _leaves(source, start)):
        if before.shape == after.shape:
            new = f"{jnp}.asarray({source.code(leaf)}, {jnp}.{after.dtype})"
        else:
            new = f"{jnp}.full({after.shape}, {source.code(leaf)}, {jnp}.{after.dtype})"
        yield CandidatePatch(
            source.edited({leaf: expression(new)}, _JNP),
            f"`{carry}` is meant to be {after.dtype} with shape {after.shape}, for every input",
        )


def _starts(source: Source) -> Iterator[Any]:
    for call in source.all(cst.Call):
        loop = last_name(call.func)
        if loop in _STARTS and (start := passed_as(call, *_STARTS[loop])):
            yield start.value


def _leaves(source: Source, node: Any) -> Iterator[Any]:
    """The expressions that a starting value is built from."""
    if isinstance(node, (cst.Tuple, cst.List, cst.Dict)):
        yield from (leaf for each in node.elements for leaf in _leaves(source, each.value))
        return
    scope = source.scope_of(node)
    made = [
        each.value
        for each in source.all(cst.Assign, scope)
        if isinstance(node, cst.Name) and last_name(each.targets[0].target) == node.value
        if source.line_of(each) < source.line_of(node)
    ]
    is_a_tree = made and isinstance(made[-1], (cst.Tuple, cst.List, cst.Dict))
    yield from _leaves(source, made[-1]) if is_a_tree else [node]


def name_the_dtype(source: Source, finding: Finding, remedy: Remedy) -> Iterator[CandidatePatch]:
    if remedy.after is None:
        return
    jnp, key = source.alias("jax.numpy"), re.findall(r"\w+", finding.argument or "_")[-1]
    dtype = f"{jnp}.{remedy.after.dtype}"
    made: list[Any] = [
        *(e.value for e in source.all(cst.DictElement) if source.code(e.key).strip("'\"") == key),
        *(each.value for each in source.all(cst.Arg) if last_name(each.keyword) == key),
        *(
            e.value
            for e in source.all(cst.Assign)
            if source.code(e.targets[0].target).rstrip("]'\"").endswith(key)
        ),
    ]
    for node in made:
        is_cast = isinstance(node, cst.Call) and last_name(node.func) in ("array", "asarray")
        inner = node.args[0].value if is_cast and len(node.args) == 1 else node
        if [*source.all(cst.Integer, inner), *source.all(cst.Float, inner)]:
            typed = expression(f"{jnp}.asarray({source.code(inner)}, {dtype})")
            condition = f"`{finding.argument}` is meant to be {remedy.after.dtype} from the start"
            yield CandidatePatch(source.edited({node: typed}, _JNP), condition)
