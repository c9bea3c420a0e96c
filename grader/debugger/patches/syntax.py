"""A source file as a LibCST tree, with what the patchers ask about it."""

import builtins
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, TypeVar

import libcst as cst
from libcst.metadata import MetadataWrapper, ParentNodeProvider, PositionProvider

Node = TypeVar("Node", bound=cst.CSTNode)
# Each node's replacement: another node, several statements, or None to remove it.
Edits = Mapping[Any, Any]


class Source:
    def __init__(self, text: str, *, is_script: bool = True) -> None:
        # Nothing imports the script that was run, so all the uses of its functions are in it.
        self.is_script = is_script
        wrapper = MetadataWrapper(cst.parse_module(text))
        self.module = wrapper.module
        self._spans = wrapper.resolve(PositionProvider)
        self._parents = wrapper.resolve(ParentNodeProvider)
        self._descendants: dict[cst.CSTNode, list[cst.CSTNode]] = {}

    def all(self, kind: type[Node], within: cst.CSTNode | None = None) -> list[Node]:
        """Find the nodes of a kind, in the order of the text, with outer ones before inner ones."""
        return [node for node in self._nodes_in(within or self.module) if isinstance(node, kind)]

    def _nodes_in(self, node: cst.CSTNode) -> list[cst.CSTNode]:
        if node not in self._descendants:
            below = (each for child in node.children for each in self._nodes_in(child))
            self._descendants[node] = [node, *below]
        return self._descendants[node]

    def on_line(self, line: int, kind: type[Node]) -> list[Node]:
        spans = ((node, self._spans[node]) for node in self.all(kind))
        return [node for node, span in spans if span.start.line <= line <= span.end.line]

    def line_of(self, node: cst.CSTNode) -> int:
        return self._spans[node].start.line

    def parent(self, node: cst.CSTNode) -> Any:
        return self._parents.get(node)

    def around(self, node: cst.CSTNode, *kinds: type) -> list[Any]:
        """Find the nodes of these kinds that enclose a node, innermost first."""
        found = []
        while node := self.parent(node):
            found += [node] if isinstance(node, kinds) else []
        return found

    def scope_of(self, node: cst.CSTNode) -> Any:
        """The function that holds a node, or else the module."""
        return next(iter(self.around(node, cst.FunctionDef)), self.module)

    def direct_calls(self, name: cst.Name, scope: Any) -> list[cst.Call]:
        """Find the calls of a function.

        The list is empty if the function is also used in another way, since not all its calls are
        then in view.
        """
        uses = [each for each in self.names(scope) if each.value == name.value and each is not name]
        calls = [self.parent(each) for each in uses]
        are_calls = (getattr(c, "func", None) is use for c, use in zip(calls, uses, strict=True))
        return calls if all(are_calls) else []

    @cached_property
    def imports(self) -> dict[str, str]:
        """The full name of what each imported name stands for, unless the file rebinds it."""
        found = {}
        for plain in self.all(cst.Import):
            for each in plain.names:
                top = each.evaluated_name.partition(".")[0]
                found[each.evaluated_alias or top] = (
                    each.evaluated_name if each.evaluated_alias else top
                )
        for line in self.all(cst.ImportFrom):
            package = "." * len(line.relative) + (self.code(line.module) if line.module else "")
            for each in self.all(cst.ImportAlias, line):
                name = each.evaluated_name
                found[each.evaluated_alias or name] = f"{package}.{name}"
        return {name: full for name, full in found.items() if name not in self.bound}

    @cached_property
    def bound(self) -> set[str]:
        return self.bound_in(self.module) | {each.name.value for each in self.all(cst.ClassDef)}

    def full_name(self, node: Any) -> str:
        """Resolve a name through the imports: `jax.numpy.sum` for `jnp.sum`, `builtins.max` for
        `max`.

        The result is empty for anything that is neither imported nor built in.
        """
        if isinstance(node, cst.Attribute):
            owner = self.full_name(node.value)
            return owner and f"{owner}.{node.attr.value}"
        if not isinstance(node, cst.Name) or node.value in self.bound:
            return ""
        is_builtin = hasattr(builtins, node.value)
        return self.imports.get(node.value, f"builtins.{node.value}" if is_builtin else "")

    def code(self, node: Any) -> str:
        return self.module.code_for_node(node)

    def operand(self, node: Any) -> str:
        """Return a node's code, in brackets unless it binds tightly without them."""
        is_tight = isinstance(
            node, (cst.Name, cst.Attribute, cst.Call, cst.Subscript, cst.BaseNumber)
        )
        return self.code(node) if is_tight or node.lpar else f"({self.code(node)})"

    def names(self, node: cst.CSTNode) -> Iterator[cst.Name]:
        """Variables, and not attributes or keywords that are spelt like one."""
        for name in self.all(cst.Name, node):
            parent = self.parent(name)
            if name is not getattr(parent, "attr", None) and name is not getattr(
                parent, "keyword", None
            ):
                yield name

    def bindings(self, scope: cst.CSTNode) -> Iterator[cst.Name]:
        """Yield each name that is given a value somewhere in a node."""
        yield from (each.name for each in self.all(cst.Param, scope))
        yield from (each.name for each in self.all(cst.FunctionDef, scope) if each is not scope)
        kinds = (
            cst.AssignTarget,
            cst.AugAssign,
            cst.AnnAssign,
            cst.For,
            cst.CompFor,
            cst.NamedExpr,
        )
        for kind in kinds:
            binder: Any
            for binder in self.all(kind, scope):  # type: ignore[type-var]
                yield from _bound_by(binder.target)

    def bound_in(self, scope: cst.CSTNode) -> set[str]:
        return {name.value for name in self.bindings(scope)}

    def alias(self, module: str) -> str:
        """How this file spells a module. `edited` imports it if need be."""
        for statement in self.all(cst.Import):
            for each in statement.names:
                if each.evaluated_name == module and each.evaluated_alias:
                    return each.evaluated_alias
        return _USUAL.get(module, module)

    def edited(self, edits: Edits, needs: Iterable[str] = ()) -> str:
        """The file's text, with the modules in `needs` imported."""
        module = self.module.visit(_Editor(edits))
        missing = [name for name in needs if self.alias(name) not in self._imported()]
        spelt = (n if self.alias(n) == n else f"{n} as {self.alias(n)}" for n in missing)
        imports = [statement(f"import {each}") for each in spelt]
        first = (at for at, line in enumerate(module.body) if _imports(line))
        at = next(first, -1) + 1
        return module.with_changes(body=[*module.body[:at], *imports, *module.body[at:]]).code

    def replaced(self, node: cst.CSTNode, edits: Edits) -> str:
        """The text of one node, with edits inside it."""
        return self.code(node.visit(_Editor(edits)))

    def _imported(self) -> set[str]:
        lines = (line for line in self.module.body if _imports(line))
        aliases = (each for line in lines for each in self.all(cst.ImportAlias, line))
        names = [each.evaluated_alias or each.evaluated_name for each in aliases]
        return {*names, *(name.partition(".")[0] for name in names)}


_USUAL = {"jax.numpy": "jnp", "numpy": "np"}


def _imports(line: cst.CSTNode) -> bool:
    first = line.body[0] if isinstance(line, cst.SimpleStatementLine) else None
    is_future = getattr(getattr(first, "module", None), "value", "") == "__future__"
    return isinstance(first, (cst.Import, cst.ImportFrom)) and not is_future


def _bound_by(target: cst.CSTNode) -> Iterator[cst.Name]:
    if isinstance(target, cst.Name):
        yield target
    for element in getattr(target, "elements", ()):
        yield from _bound_by(element.value)


class _Editor(cst.CSTTransformer):
    def __init__(self, edits: Edits) -> None:
        self._edits = edits

    def on_leave(self, original_node: Any, updated_node: Any) -> Any:
        new = self._edits.get(original_node, updated_node)
        new = new(updated_node) if callable(new) else new  # It builds on edits further in.
        if new is None:
            return cst.RemoveFromParent()
        return cst.FlattenSentinel(new) if isinstance(new, list) else new


def expression(text: str) -> cst.BaseExpression:
    return cst.parse_expression(text)


def statement(text: str) -> Any:
    return cst.parse_statement(text)


def last_name(node: Any) -> str:
    """Return the last part of a dotted name: `sum`, for both `sum` and `jnp.sum`."""
    node = node.attr if isinstance(node, cst.Attribute) else node
    return node.value if isinstance(node, cst.Name) else ""


def argument(text: str) -> cst.Arg:
    return cst.ensure_type(expression(f"f({text})"), cst.Call).args[0]


def with_arguments(call: cst.Call, arguments: Iterable[cst.Arg]) -> cst.Call:
    kept = list(arguments)
    last = [each.with_changes(comma=cst.MaybeSentinel.DEFAULT) for each in kept[-1:]]
    return call.with_changes(args=[*kept[:-1], *last])


def parameters(function: cst.FunctionDef | cst.Lambda) -> list[str]:
    given = function.params
    return [p.name.value for p in (*given.posonly_params, *given.params, *given.kwonly_params)]


def passed_as(call: cst.Call, name: str, position: int | None) -> cst.Arg | None:
    by_keyword = (each for each in call.args if last_name(each.keyword) == name)
    positional = [each for each in call.args if not each.keyword]
    is_there = position is not None and position < len(positional)
    return next(by_keyword, positional[position or 0] if is_there else None)
