"""Errors from a tracer that outlived its trace."""

import ast
from collections.abc import Iterator
from typing import Any

from grader.tracing import compat, source
from grader.tracing.errors.failure import Failure
from grader.tracing.findings import Finding, finding
from grader.tracing.places import Place, is_user_file
from grader.words import shorten

_STORING_METHODS = frozenset({"append", "extend", "insert", "update", "setdefault", "add"})


def leaked_tracer(failure: Failure) -> Finding:
    tracer, used = failure.tracer(), failure.site.place
    stack = [place for place in compat.creation_stack(tracer) or () if is_user_file(place.file)]
    escapes = (
        escape for place in [*stack, *_functions_traced(failure)] for escape in _escapes(place)
    )
    place, keeper = next(escapes, (stack[0] if stack else used, "a variable"))
    fix = "return the value from the transformed function, and store it after the call."
    if keeper == "a cache":
        fix = "cache NumPy arrays or plain Python values, never the result of a jnp call."
    return finding(
        "leaked-tracer",
        place,
        None,
        f"While tracing, a tracer was stored in {keeper}, which outlives the trace. It holds no "
        f"value, so using it afterwards, in `{shorten(used.text, 40)}`, fails.",
        fix,
    )


def _functions_traced(failure: Failure) -> Iterator[Place]:
    """A tracer that is an input was made before the function's first line ran."""
    words = failure.message.split()
    for index, word in enumerate(words[1:], 1):
        file, _, line = word.rpartition(":")
        if words[index - 1] == "at" and line.isdigit() and is_user_file(file):
            yield Place(file, int(line))


def _escapes(place: Place) -> Iterator[tuple[Place, str]]:
    """Statements of the function around `place` that keep a value, nearest first."""
    scope = source.scope_at(place)
    if not isinstance(scope, ast.FunctionDef):
        return
    if any("cache" in ast.unparse(decorator) for decorator in scope.decorator_list):
        yield place, "a cache"
    nodes = list(source.own_nodes(scope))
    shared = {
        n for node in nodes if isinstance(node, (ast.Global, ast.Nonlocal)) for n in node.names
    }
    local = {
        n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    } - shared
    kept = [
        target
        for node in nodes
        for target in _kept_in(node)
        if source.root_name(target) not in (*local, None) and target.lineno >= place.line - 3
    ]
    for target in sorted(kept, key=lambda node: (node.lineno < place.line, node.lineno)):
        yield Place(place.file, target.lineno), source.quoted(target)


def _kept_in(node: Any) -> list[ast.expr]:
    match node:
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=owner, attr=method))):
            return [owner] if method in _STORING_METHODS else []
    parts = (getattr(target, "elts", [target]) for target in source.targets(node))
    return [part for group in parts for part in group]
