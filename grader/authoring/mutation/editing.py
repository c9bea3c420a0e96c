"""What mutants and rewrites share: edits to a copy of an answer's syntax tree."""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Variant:
    kind: str
    line: int
    told: str  # the edit, in words
    source: str


def replaced(module: ast.Module, old: ast.AST, *new: ast.AST) -> str:
    """The module's text with `new` in place of `old`. Only a statement can become several."""
    memo: dict[int, object] = {}
    fresh = copy.deepcopy(module, memo)

    class Swap(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            if node is memo[id(old)]:
                return new[0] if len(new) == 1 else list(new)
            return self.generic_visit(node)

    return ast.unparse(ast.fix_missing_locations(Swap().visit(fresh)))


def expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def statements(text: str) -> list[ast.stmt]:
    return ast.parse(text).body


def last_name(node: ast.AST) -> str:
    """Return the last part of a dotted name: `sqrt`, for both `sqrt` and `jnp.sqrt`."""
    return getattr(node, "attr", None) or getattr(node, "id", "")


def functions(module: ast.Module) -> list[ast.FunctionDef]:
    return [node for node in module.body if isinstance(node, ast.FunctionDef)]


def jit_decorator(function: ast.FunctionDef) -> ast.expr | None:
    """Return a function's jit decorator, if that is its only one and so is simple to edit."""
    decorators = function.decorator_list
    return decorators[0] if len(decorators) == 1 and mentions_of("jit", decorators[0]) else None


def mentions_of(name: str, tree: ast.AST) -> int:
    return sum(last_name(node) == name for node in ast.walk(tree))


def parameters(function: ast.FunctionDef) -> list[str]:
    given = function.args
    return [each.arg for each in (*given.posonlyargs, *given.args, *given.kwonlyargs)]


def traced_parameters(function: ast.FunctionDef) -> list[str]:
    static = set(_static_options(jit_decorator(function)))
    return [name for at, name in enumerate(parameters(function)) if static.isdisjoint({at, name})]


def _static_options(decorator: ast.expr | None) -> Iterator[object]:
    for keyword in getattr(decorator, "keywords", ()):
        if (keyword.arg or "").startswith("static_arg"):
            yield from (n.value for n in ast.walk(keyword.value) if isinstance(n, ast.Constant))


def altered(function: ast.FunctionDef, **fields: object) -> ast.FunctionDef:
    changed = copy.copy(function)
    vars(changed).update(fields)
    return changed
