"""Read the user's source, and look up what its expressions mean without calling anything."""

import ast
import builtins
import contextlib
import functools
import inspect
import itertools
import linecache
import warnings
from collections.abc import Iterator, Mapping
from types import CodeType, FrameType, FunctionType, ModuleType
from typing import Any

import jax
import numpy as np

from grader.tracing.places import Place
from grader.words import shorten

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
UNKNOWN: Any = type("Unknown", (), {})()
_ARRAY_FACTS = frozenset({"shape", "ndim", "size", "dtype"})
_READS_ONLY_A_TYPE = _ARRAY_FACTS | {"len", "zeros_like", "ones_like", "result_type", "typeof"}


def _tree(file: str) -> ast.Module:
    return _parsed("".join(linecache.getlines(file)))


@functools.lru_cache(maxsize=32)
def _parsed(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError):
        return ast.Module([], [])


def enclosing(place: Place) -> list[Any]:
    """Every node that covers a line, outermost first."""
    found: list[Any] = [_tree(place.file)]
    for node in found:
        found.extend(child for child in ast.iter_child_nodes(node) if _covers(child, place.line))
    return found


def _covers(node: Any, line: int) -> bool:
    if not hasattr(node, "lineno"):
        return isinstance(node, (ast.comprehension, ast.match_case, ast.withitem))
    return first_line(node) <= line <= node.end_lineno


def first_line(node: Any) -> int:
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))


def parent_of(node: Any, place: Place) -> Any:
    holders = (each for each in enclosing(place) if node in ast.iter_child_nodes(each))
    return next(holders, None)


def statement_at(place: Place) -> ast.stmt | None:
    return next((n for n in reversed(enclosing(place)) if isinstance(n, ast.stmt)), None)


def scope_at(place: Place) -> Any:
    """The innermost `def` around a line, or else the module."""
    nodes = enclosing(place)
    return next((n for n in reversed(nodes) if isinstance(n, ast.FunctionDef)), nodes[0])


def function_node(code: CodeType) -> Function | None:
    for node in reversed(enclosing(Place(code.co_filename, code.co_firstlineno))):
        if isinstance(node, Function) and getattr(node, "name", "<lambda>") == code.co_name:
            return node
    return None


def running_node(frame: FrameType, instruction: int, line: int) -> ast.AST | None:
    """The expression, or else the statement, that an instruction belongs to."""
    place = Place(frame.f_code.co_filename, line)
    span = next(itertools.islice(frame.f_code.co_positions(), instruction // 2, None), None)
    for node in enclosing(place):
        if isinstance(node, ast.expr) and span == (
            *(node.lineno, node.end_lineno),
            *(node.col_offset, node.end_col_offset),
        ):
            return node
    return statement_at(place)


def own_nodes(scope: ast.AST) -> Iterator[Any]:
    """The nodes of a function or module, without those of functions inside it."""
    for child in ast.iter_child_nodes(scope):
        yield child
        if not isinstance(child, (Function, ast.ClassDef)):
            yield from own_nodes(child)


def assignments(scope: ast.AST, name: str, until: int) -> list[Any]:
    """Statements and loops that bind `name` no later than a line, latest first."""
    found = [
        node
        for node in own_nodes(scope)
        for target in targets(node)
        if target.lineno <= until
        and any(
            isinstance(part, ast.Name) and part.id == name and isinstance(part.ctx, ast.Store)
            for part in ast.walk(target)
        )
    ]
    return found[::-1]


def assigned_part(target: ast.expr, value: ast.expr, name: str) -> ast.expr | None:
    """What `name` gets in `target = value`: for `a, b = 1, 2` and `b`, the 2."""
    if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
        parts = map(assigned_part, target.elts, value.elts, itertools.repeat(name))
        return next(filter(None, parts), None)
    return value if isinstance(target, ast.Name) and target.id == name else None


def targets(node: ast.AST) -> list[ast.expr]:
    if isinstance(node, ast.Assign):
        return node.targets
    binders = (ast.AugAssign, ast.AnnAssign, ast.NamedExpr, ast.For, ast.comprehension)
    return [node.target] if isinstance(node, binders) else []


def root_name(node: ast.AST) -> str | None:
    """The `a` of `a.b[0].c`."""
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return node.id if isinstance(node, ast.Name) else None


def chains(node: ast.AST) -> Iterator[ast.expr]:
    """The longest `a.b[0].c` expressions in a node, left to right, and those in their brackets."""
    if isinstance(node, ast.expr) and root_name(node):
        yield node
        while isinstance(node, (ast.Attribute, ast.Subscript)):
            if isinstance(node, ast.Subscript):
                yield from chains(node.slice)
            node = node.value
    else:
        for child in ast.iter_child_nodes(node):
            yield from chains(child)


def value_chains(node: ast.AST) -> Iterator[ast.expr]:
    """Do as `chains` does, but skip those that give only a shape or a dtype, which are never
    traced.
    """
    ignored: set[int] = set()
    for part in ast.walk(node):
        if isinstance(part, ast.Call) and last_name(part.func) in _READS_ONLY_A_TYPE:
            ignored.update(id(inner) for first in part.args[:1] for inner in ast.walk(first))
        elif isinstance(part, ast.Attribute) and part.attr in _ARRAY_FACTS:
            ignored.update(map(id, ast.walk(part.value)) if root_name(part) is None else ())
    return (chain for chain in chains(node) if id(chain) not in ignored)


def last_name(node: ast.AST) -> str | None:
    """The `c` of `a.b.c[0]`."""
    while isinstance(node, ast.Subscript):
        node = node.value
    return getattr(node, "attr", getattr(node, "id", None))


def traced_chains(node: ast.AST, names: Mapping[str, Any]) -> Iterator[ast.expr]:
    """The parts of an expression that bring a tracer's value into it."""
    for chain in value_chains(node):
        prefix, value = known_prefix(chain, names)
        beyond: Any = chain
        while beyond is not prefix and getattr(beyond, "attr", None) not in _ARRAY_FACTS:
            beyond = beyond.value
        if beyond is prefix and holds_tracer(value):  # Not so for `x[0].shape`.
            yield prefix


def quoted(node: ast.AST | None, limit: int = 50) -> str:
    return f"`{shorten(ast.unparse(node), limit)}`" if isinstance(node, ast.expr) else "this value"


def visible_names(frame: FrameType) -> dict[str, Any]:
    return {**vars(builtins), **frame.f_globals, **frame.f_locals}


def closure_of(function: FunctionType) -> dict[str, Any]:
    found = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # a variable that has no value yet
            found[name] = cell.cell_contents
    return found


def parameters(code: CodeType) -> tuple[str, ...]:
    stars = bool(code.co_flags & inspect.CO_VARARGS) + bool(code.co_flags & inspect.CO_VARKEYWORDS)
    return code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + stars]


def look_up(node: ast.AST | None, names: Mapping[str, Any]) -> Any:
    """The value of a name, attribute, item or literal, or UNKNOWN. Runs none of the user's code."""
    match node:
        case ast.Constant(value=value):
            return value
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() as number)):
            return -number
        case ast.Name(id=name):
            return names.get(name, UNKNOWN)
        case ast.Attribute(value=owner, attr=name):
            return attribute(look_up(owner, names), name)
        case ast.Subscript(value=owner, slice=key):
            return item(look_up(owner, names), look_up(key, names))
    return UNKNOWN


def attribute(owner: Any, name: str) -> Any:
    if isinstance(owner, (jax.Array, np.ndarray)):
        return getattr(owner, name) if name in _ARRAY_FACTS else UNKNOWN
    if isinstance(owner, ModuleType):
        return vars(owner).get(name, UNKNOWN)
    value = UNKNOWN if owner is UNKNOWN else inspect.getattr_static(owner, name, UNKNOWN)
    if inspect.ismemberdescriptor(value) or type(value).__name__ == "_tuplegetter":
        return getattr(owner, name, UNKNOWN)  # a slot, or a field of a namedtuple
    return UNKNOWN if isinstance(value, (property, functools.cached_property)) else value


def item(owner: Any, key: Any) -> Any:
    if isinstance(owner, dict) and isinstance(key, (str, int)):
        return dict.get(owner, key, UNKNOWN)
    if (
        isinstance(owner, (list, tuple))
        and isinstance(key, int)
        and -len(owner) <= key < len(owner)
    ):
        return (list if isinstance(owner, list) else tuple).__getitem__(owner, key)  # type: ignore[index,operator]
    return UNKNOWN


def known_prefix(node: ast.expr, names: Mapping[str, Any]) -> tuple[ast.expr, Any]:
    """The longest start of a chain that can be looked up, and its value."""
    while (value := look_up(node, names)) is UNKNOWN and isinstance(
        node, (ast.Attribute, ast.Subscript)
    ):
        node = node.value
    return node, value


def contents(
    value: Any, path: str = "", depth: int = 6, *, public: bool = False
) -> Iterator[tuple[str, Any]]:
    """A value, then what it holds, each with its path. Runs none of the user's code."""
    yield path, value
    if depth == 0 or isinstance(value, (jax.Array, np.ndarray, type, ModuleType, str)):
        return
    if isinstance(value, jax.core.Tracer) or type(value) is jax.Ref:  # JAX's own fields lie inside.
        return
    parts: Any = ()
    if isinstance(value, dict):
        parts = ((f"[{key!r}]", part) for key, part in dict.items(value))
    elif isinstance(value, tuple) and hasattr(value, "_fields"):
        parts = ((f".{name}", part) for name, part in zip(value._fields, value, strict=False))
    elif isinstance(value, (list, tuple)):
        parts = ((f"[{index}]", part) for index, part in enumerate(value))
    elif isinstance(value, slice):
        parts = ((f".{name}", getattr(value, name)) for name in ("start", "stop", "step"))
    elif not inspect.isroutine(value) and not type(value).__name__.endswith(("Trace", "Frame")):
        slots = (n for kind in type(value).__mro__ for n in vars(kind).get("__slots__", ()))
        try:
            held = list(object.__getattribute__(value, "__dict__"))
        except AttributeError:
            held = []
        parts = ((f".{name}", attribute(value, name)) for name in (*held, *slots))
    for step, part in itertools.islice(parts, 500):
        if not (public and step.startswith("._")):
            yield from contents(part, path + step, depth - 1, public=public)


def tracers_in(value: Any, path: str = "", depth: int = 6) -> Iterator[tuple[str, Any]]:
    for where, part in itertools.islice(contents(value, path, depth), 20_000):
        if isinstance(part, jax.core.Tracer):
            yield where, part


def holds_tracer(value: Any, depth: int = 6) -> bool:
    return any(True for _ in tracers_in(value, depth=depth))
