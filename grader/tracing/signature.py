"""The cache key of a jitted call, and what differs between two keys."""

import functools
import inspect
import itertools
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import jax

from grader.tracing import compat
from grader.words import count, safe_repr, shorten

_DTYPE_PREFIXES = (
    ("bfloat", "bf"),
    ("float", "f"),
    ("uint", "u"),
    ("int", "i"),
    ("complex", "c"),
)


@dataclass(frozen=True)
class ArrayType:
    dtype: str
    shape: tuple[Any, ...]
    weak: bool
    # These are only shown. `watching/placement.py` explains a change of sharding.
    mesh_axes: tuple[str, ...] = field(default=(), compare=False)  # What splits each axis, or "".
    is_ref: bool = field(default=False, compare=False)

    @property
    def full_dtype(self) -> str:
        """The dtype as NumPy spells it: `float32` for `f32`."""
        for long, short in _DTYPE_PREFIXES:
            if self.dtype.startswith(short) and self.dtype.removeprefix(short).isdigit():
                return long + self.dtype.removeprefix(short)
        return self.dtype

    def __str__(self) -> str:
        axes = itertools.zip_longest(self.shape, self.mesh_axes)
        sizes = ",".join(f"{size}@{name}" if name else str(size) for size, name in axes)
        if self.is_ref:
            return f"Ref{{{self.dtype}[{sizes}]}}"
        return f"{'weak ' if self.weak else ''}{self.dtype}[{sizes}]"


@dataclass(frozen=True)
class StaticArgument:
    value: Any


@dataclass(frozen=True)
class TracedArgument:
    structure: Any
    leaves: dict[str, ArrayType | None]  # None: a leaf that jit rejects
    metadata: dict[str, Any] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class Signature:
    arguments: dict[str, StaticArgument | TracedArgument]
    keywords: frozenset[str]

    @property
    def static_values(self) -> dict[str, Any]:
        return {n: a.value for n, a in self.arguments.items() if isinstance(a, StaticArgument)}


@dataclass(frozen=True)
class Change:
    aspect: Literal[
        "shape",
        "dtype",
        "weak type",
        "structure",
        "metadata",
        "static value",
        "identity",
        "call",
        "placement",
    ]
    path: str
    before: Any  # an ArrayType for a change of shape, dtype or weak type, else words
    after: Any
    of_function: bool = False  # a function or a partial that was made anew
    of_nnx_module: bool = False  # a plain attribute, which the graph definition holds
    of_number: bool = False  # a static value that jit could have traced

    def __str__(self) -> str:
        if self.aspect == "identity":
            return f"{self.path}: a new {self.after} object, which is not equal to the last one"
        return f"{self.path}: {self.before} -> {self.after}"


def array_type(value: Any) -> ArrayType | None:
    """How a trace would see `value`, or None if it cannot be traced."""
    try:
        return abstract_type(jax.typeof(value))
    except Exception:
        return None


def abstract_type(abstract: Any) -> ArrayType:
    dtype, shape = str(getattr(abstract, "dtype", abstract)), tuple(getattr(abstract, "shape", ()))
    for long, short in _DTYPE_PREFIXES:
        if dtype.startswith(long):
            dtype = short + dtype.removeprefix(long)
            break
    spec = getattr(getattr(abstract, "sharding", None), "spec", ())
    mesh_axes = tuple(
        f"({','.join(map(str, names))})" if isinstance(names, tuple) else str(names or "")
        for names in getattr(spec, "partitions", spec)
    )
    is_weak = bool(getattr(abstract, "weak_type", False))
    return ArrayType(dtype, shape, is_weak, mesh_axes, isinstance(abstract, jax.ref.AbstractRef))


def is_ref(value: Any) -> bool:
    """Whether it is a mutable array, or the tracer of one."""
    if isinstance(value, jax.core.Tracer):
        return isinstance(jax.typeof(value), jax.ref.AbstractRef)
    return type(value) is jax.Ref


def key_path(path: Any) -> str:
    return re.sub(r"<flat index (\d+)>", r"\1", jax.tree_util.keystr(path))


def leaves_by_path(name: str, tree: Any) -> dict[str, Any]:
    return {name + key_path(path): leaf for path, leaf in jax.tree_util.tree_leaves_with_path(tree)}


def open_node(value: Any) -> tuple[list[tuple[Any, Any]], Any]:
    """One level of a pytree: its children with their keys, and its node data (None for a leaf)."""
    asked = iter([False])  # Only the first object that JAX asks about, the node itself, is opened.
    structure: Any
    pairs, structure = jax.tree_util.tree_flatten_with_path(value, lambda _: next(asked, True))
    return pairs, structure.node_data()


def metadata_by_path(name: str, tree: Any) -> Iterator[tuple[str, Any]]:
    """The static fields of the registered classes in a tree, under their attributes' names."""
    if isinstance(tree, (jax.Array, int, float)):
        return
    pairs, node_data = open_node(tree)
    if node_data is None:
        return
    if not isinstance(tree, (dict, list, tuple)) and node_data[1] is not None:
        held = node_data[1]
        taken = {key_path(path) for path, _ in pairs}
        fields = {k: v for k, v in getattr(tree, "__dict__", {}).items() if f".{k}" not in taken}
        held = list(held.values()) if type(held) is dict else held
        for value in held if isinstance(held, (tuple, list)) else [held]:
            key = next((k for k, v in fields.items() if v is value), None)
            fields.pop(key, None)
            yield (f"{name}.{key}" if key else name), value
    for path, child in pairs:
        yield from metadata_by_path(name + key_path(path), child)


def positional_names(function: Callable[..., Any], how_many: int) -> list[str]:
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        parameters = []
    names = [p.name for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
    rest = next((p.name for p in parameters if p.kind is p.VAR_POSITIONAL), "args")
    return [*names, *(f"{rest}[{i}]" for i in range(how_many - len(names)))][:how_many]


def static_names(
    function: Callable[..., Any],
    how_many: int,
    static_argnums: int | Sequence[int] | None,
    static_argnames: str | Collection[str] | None,
) -> frozenset[str]:
    """The names that jit's two options make static in a call with `how_many` positionals."""
    numbers = (static_argnums,) if isinstance(static_argnums, int) else static_argnums or ()
    names = (static_argnames,) if isinstance(static_argnames, str) else static_argnames or ()
    by_position = positional_names(function, max(how_many, max(numbers, default=0) + 1))
    return frozenset(names).union(
        by_position[number if number >= 0 else how_many + number]
        for number in numbers
        if number >= -how_many
    )


def named_arguments(
    function: Callable[..., Any], args: Sequence[Any], kwargs: Mapping[str, Any]
) -> dict[str, Any]:
    return {**dict(zip(positional_names(function, len(args)), args, strict=True)), **kwargs}


def unwrap_jit(
    function: Any, args: Sequence[Any], kwargs: Mapping[str, Any]
) -> tuple[Any, Sequence[Any], Mapping[str, Any], compat.JitParts | None]:
    """Look through one jit, and through a method or a partial that is bound around it."""
    if inspect.ismethod(function) and compat.jit_parts(function.__func__):
        function, args = function.__func__, (function.__self__, *args)
    elif isinstance(function, functools.partial) and compat.jit_parts(function.func):
        args, kwargs = (*function.args, *args), {**function.keywords, **kwargs}
        function = function.func
    parts = compat.jit_parts(function)
    return (parts.function if parts else function), args, kwargs, parts


def signature_of(
    arguments: Mapping[str, Any], static: Collection[str], keywords: Collection[str] = ()
) -> Signature:
    return Signature(
        {
            name: StaticArgument(value) if name in static else _traced(name, value)
            for name, value in arguments.items()
        },
        frozenset(keywords),
    )


def _traced(name: str, tree: Any) -> TracedArgument:
    leaves = {path: array_type(leaf) for path, leaf in leaves_by_path(name, tree).items()}
    return TracedArgument(jax.tree.structure(tree), leaves, dict(metadata_by_path(name, tree)))


def changes(before: Signature, after: Signature) -> list[Change]:
    found: list[Change] = []
    for name in {**before.arguments, **after.arguments}:
        old, new = before.arguments.get(name), after.arguments.get(name)
        if isinstance(old, StaticArgument) and isinstance(new, StaticArgument):
            found += _static_changes(name, old.value, new.value)
        elif isinstance(old, TracedArgument) and isinstance(new, TracedArgument):
            found += _traced_changes(name, old, new)
        elif old is None or new is None or (name in before.keywords) == (name in after.keywords):
            found.append(Change("call", name, _role(old), _role(new)))
        if old and new and (name in before.keywords) != (name in after.keywords):
            ways = ["by keyword" if name in s.keywords else "by position" for s in (before, after)]
            found.append(Change("call", name, ways[0], ways[1]))
    return found


def _role(argument: StaticArgument | TracedArgument | None) -> str:
    if argument is None:
        return "left out"
    return "static" if isinstance(argument, StaticArgument) else "passed"


def setting_changes(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[Change]:
    shared = (path for path in after if path in before)
    return [
        change for path in shared for change in _static_changes(path, before[path], after[path])
    ]


def _static_changes(path: str, old: Any, new: Any) -> Iterator[Change]:
    try:
        if old is new or (type(old) is type(new) and old == new):
            return
    except Exception:
        pass  # An __eq__ that raises is as good as unequal.
    attributes = list(_attribute_changes(path, old, new))
    if attributes:
        yield from attributes
        return
    before, after = _contents(old), _contents(new)
    sort = _sort_of_function(new)
    if before == after:
        yield Change("identity", path, type(old).__name__, sort or type(new).__name__, bool(sort))
    else:
        remade = sort == "partial"
        told = shorten(before, 50), shorten(after, 50)
        yield Change("static value", path, *told, remade, of_number=isinstance(new, (int, float)))


def _attribute_changes(path: str, old: Any, new: Any) -> Iterator[Change]:
    """Between two Flax NNX graph definitions, whose text differs too far in to be shown."""
    if not all(type(each).__name__ == "GraphDef" for each in (old, new)):
        return
    owner = path.removesuffix("._graphdef")
    pairs = zip(getattr(old, "attributes", ()), getattr(new, "attributes", ()), strict=False)
    for (name, before), (new_name, after) in pairs:
        if name != new_name:
            return
        if hasattr(before, "value") and hasattr(after, "value") and not str(name).startswith("_"):
            for change in _static_changes(f"{owner}'s attribute {name}", before.value, after.value):
                yield replace(change, of_nnx_module=True)


def _sort_of_function(value: Any) -> str:
    if isinstance(value, functools.partial):
        return "partial"
    # jax.tree_util.Partial may hold its function in a wrapper that reads like it.
    return "function" if callable(value) and safe_repr(value, 20).startswith("<function") else ""


def _contents(value: Any) -> str:
    """Two objects that read the same are one thing made twice."""
    if inspect.isfunction(value) and value.__name__ == "<lambda>":
        return f"the lambda of line {value.__code__.co_firstlineno}"
    if callable(value) and isinstance(name := getattr(value, "__name__", None), str):
        return name
    if type(value).__repr__ is object.__repr__:
        fields = getattr(value, "__dict__", {}).items()
        inside = ", ".join(f"{key}={safe_repr(part, 200)}" for key, part in fields)
        return f"{type(value).__name__}({inside})"
    return re.sub(r"<function (?:\S+\.)?(\S+) at 0x\w+>", r"\1", safe_repr(value, 1000))


def _traced_changes(name: str, old: TracedArgument, new: TracedArgument) -> Iterator[Change]:
    if old.structure != new.structure:
        yield from _structure_changes(name, old, new)
        return
    for (path, after), before in zip(new.leaves.items(), old.leaves.values(), strict=False):
        if before is None or after is None or before == after:
            continue
        if before.shape != after.shape:
            yield Change("shape", path, before, after)
        elif before.dtype != after.dtype:
            yield Change("dtype", path, before, after)
        else:
            yield Change("weak type", path, before, after)


def _structure_changes(name: str, old: TracedArgument, new: TracedArgument) -> Iterator[Change]:
    moved = [p for p in {**old.leaves, **new.leaves} if (p in old.leaves) != (p in new.leaves)]
    if moved and (item := re.fullmatch(r"(.*)\[\d+\]", moved[0])) and name not in moved:
        sizes = (sum(p.startswith(f"{item[1]}[") for p in side.leaves) for side in (old, new))
        before, after = (count(size, "leaf", "leaves") for size in sizes)
        yield Change("structure", item[1], before, after)
    elif moved and name not in moved:
        path = moved[0]
        before, after = (str(side.leaves.get(path, "no leaf")) for side in (old, new))
        yield Change("structure", path, before, after)
    elif metadata := [
        change
        for path in old.metadata
        if path in new.metadata
        for change in _static_changes(path, old.metadata[path], new.metadata[path])
    ]:
        yield from (
            c if c.aspect == "identity" else replace(c, aspect="metadata") for c in metadata
        )
    else:
        yield Change("structure", name, *_where_they_differ(old.structure, new.structure))


def _where_they_differ(old: Any, new: Any) -> tuple[str, str]:
    """The text of two tree structures, starting near their first difference."""
    before, after = (str(s).removeprefix("PyTreeDef(").removesuffix(")") for s in (old, new))
    shared = next((i for i, (a, b) in enumerate(zip(before, after, strict=False)) if a != b), 0)
    if shared > 50:
        before, after = ("..." + text[shared - 30 :] for text in (before, after))
    return shorten(before), shorten(after)
