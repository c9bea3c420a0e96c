"""Errors where `vmap` could not line up its arguments."""

import ast
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import jax
import numpy as np

from grader.debugger.errors.failure import Failure
from grader.debugger.findings import Finding, finding
from grader.tracing import jax_frames, source
from grader.tracing.places import Place
from grader.tracing.signature import leaves_by_path, named_arguments

PHRASES = (
    "vmap got inconsistent sizes",
    "vmap was requested to map its argument along axis",
    "vmap in_axes must be an int, None, or a tuple of entries",
    "vmap in_axes specification must be a tree prefix",
)


@dataclass(frozen=True)
class _Mapped:
    argument: str
    path: str
    shape: tuple[int, ...]
    axis: int

    @property
    def size(self) -> int | None:
        return self.shape[self.axis] if -len(self.shape) <= self.axis < len(self.shape) else None


def axis_mismatch(failure: Failure) -> Finding:
    place = vmap_place(failure)
    function, args, kwargs, axes = jax_frames.mapped_call(failure.inner_frames) or (repr, (), {}, 0)
    arguments = named_arguments(function, args, kwargs)
    if isinstance(axes, (tuple, list)) and len(axes) != len(args):
        why = (
            f"`in_axes` has {len(axes)} entries, but the call has {len(args)} positional arguments."
        )
        fix = "give one entry for each, with `None` for one that is not mapped."
        if kwargs:
            fix = f"pass `{next(iter(kwargs))}` by position: `in_axes` does not cover keywords."
        return finding("vmap-axis-mismatch", place, next(iter(kwargs), None), why, fix)
    mapped = _mapped_leaves(arguments, len(args), axes)
    odd = _odd_one(mapped, kwargs)
    if not odd:
        why = f"`in_axes` does not fit these arguments. JAX says: {failure.message[:300]}"
        fix = "give each argument one axis or `None`, or a tree of them that has its structure."
        return finding("vmap-axis-mismatch", place, None, why, fix)
    culprit, other = odd
    if failure.is_inside("flax.nnx") and _has_one_key(arguments[culprit.argument]):
        name = culprit.argument
        why = f"`{name}` is mapped, but its random streams do not have a key for each item."
        fix = (
            "split them for the call: wrap the mapped function in `nnx.split_rngs(splits=n)`, "
            "with `n` the number of items."
        )
        return finding("vmap-axis-mismatch", place, name, why, fix)
    why = f"`{culprit.path}` has shape {culprit.shape} and is mapped over axis {culprit.axis}, "
    if culprit.size is None or other is None:
        why += "which it does not have."
    else:
        why += f"which has size {culprit.size}, but `{other.path}` has {other.size} along its axis."
    return finding("vmap-axis-mismatch", place, culprit.path, why, _fix(culprit, other, kwargs))


def _has_one_key(tree: Any) -> bool:
    """Among nothing but scalars, as in an `nnx.Rngs`."""
    leaves = jax.tree.leaves(tree)
    dtypes = (getattr(leaf, "dtype", int) for leaf in leaves)
    has_key = any(jax.dtypes.issubdtype(dtype, jax.dtypes.prng_key) for dtype in dtypes)
    return has_key and not any(map(np.ndim, leaves))


def _fix(culprit: _Mapped, other: _Mapped | None, keywords: dict[str, Any]) -> str:
    name = culprit.argument
    shared = f"if every item shares `{name}`, give it `None` in `in_axes`."
    if name in keywords:
        return f"keywords are always mapped over axis 0. Pass `{name}` by position, and {shared}"
    if other and other.size in culprit.shape:
        axis = culprit.shape.index(other.size)
        return f"its axis {axis} has size {other.size}. If that is the batch, map it; or {shared}"
    return f"{shared} To pair every item with every other, nest two `vmap`s."


def _mapped_leaves(arguments: dict[str, Any], positional: int, axes: Any) -> list[_Mapped]:
    each = list(axes) if isinstance(axes, (tuple, list)) else [axes] * positional
    found = []
    for (name, tree), axis in zip(arguments.items(), each + [0] * len(arguments), strict=False):
        try:
            spread = jax.tree.leaves(jax.tree.broadcast(axis, tree, _is_none), is_leaf=_is_none)
        except ValueError:
            return []
        for (path, leaf), own in zip(leaves_by_path(name, tree).items(), spread, strict=False):
            found += [_Mapped(name, path, np.shape(leaf), own)] if isinstance(own, int) else []
    return found


def _is_none(value: Any) -> bool:
    return value is None


def _odd_one(
    mapped: list[_Mapped], keywords: Collection[str]
) -> tuple[_Mapped, _Mapped | None] | None:
    """The batch's size is the one that most arguments have, on some axis, in all their leaves."""
    names = {each.argument for each in mapped}
    names = names.difference(keywords) or names  # Nobody chose a keyword's axis.
    votes = Counter[int]()
    for size in dict.fromkeys(each.size for each in mapped if each.size is not None):
        for name in names:
            own = [each for each in mapped if each.argument == name]
            votes[size] += all(e.size == size for e in own) + all(size in e.shape for e in own)
    batch = max(votes, key=votes.__getitem__, default=None)
    other = next((each for each in mapped if batch is not None and each.size == batch), None)
    culprit = next((each for each in mapped if each.size is None or each.size != batch), None)
    return (culprit, other) if culprit else None


def vmap_place(failure: Failure) -> Place:
    """Find where `in_axes` is written, if the failing call shows that."""
    site = failure.site
    name = getattr(getattr(site.call, "func", None), "id", "")
    for scope in (source.scope_at(site.place), source.enclosing(site.place)[0]):
        for made in source.assignments(scope, name, site.line):
            if any(source.last_name(node) in ("vmap", "filter_vmap") for node in ast.walk(made)):
                return Place(site.place.file, made.lineno)
    return site.place
