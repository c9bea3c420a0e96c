"""Watch an answer's calls to the functions that its exercise gives it."""

import functools
import hashlib
import inspect
import threading
from collections.abc import Callable
from types import ModuleType
from typing import Any

import jax
import numpy as np

from grader.runner import wire
from grader.runner.messages import GivenCall
from grader.tracing.places import current_place


class GivenWatcher:
    def __init__(self) -> None:
        self.calls: list[GivenCall] = []
        self.tampered: str | None = None
        self._thread = threading.local()

    def watch(self, module: ModuleType) -> None:
        for name, value in list(vars(module).items()):
            if inspect.isfunction(value) and value.__module__ == module.__name__:
                setattr(module, name, self._watched(name, value))

    def _watched(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def watched(*args: Any, **kwargs: Any) -> Any:
            if getattr(self._thread, "inside", False):  # Given code is calling itself.
                return function(*args, **kwargs)
            arguments = [*args, *kwargs.values()]
            traced = any(isinstance(leaf, jax.core.Tracer) for leaf in wire.leaves(arguments))
            digest = "" if traced else _digest(arguments)
            self.calls.append(GivenCall(name, digest, traced, current_place()))
            self._thread.inside = True
            try:
                result = function(*args, **kwargs)
            finally:
                self._thread.inside = False
            return wire.map_leaves(_spoil, result) if self.tampered == name else result

        return watched


def _digest(value: Any) -> str:
    """Equal only for equal values. Empty where that cannot be told."""

    def spell(item: Any) -> Any:
        if isinstance(item, (np.ndarray, np.generic, jax.Array)):
            return spell(np.asarray(item).tolist())
        if isinstance(item, dict):
            return sorted((repr(spell(key)), spell(part)) for key, part in item.items())
        if isinstance(item, (list, tuple, range)):
            return [spell(part) for part in item]
        if isinstance(item, (int, float, complex, str, bytes, set, frozenset)) or item is None:
            return item
        # The repr of an iterator or an object holds an address, which a later one may reuse.
        raise TypeError

    try:
        return hashlib.sha256(repr(spell(value)).encode()).hexdigest()[:16]
    except Exception:
        return ""


def _spoil(leaf: Any) -> Any:
    """A different value of the same type. Integers become 0, which is still a valid index."""
    kind = np.asarray(leaf).dtype.kind if isinstance(leaf, (int, float)) else None
    kind = kind or getattr(getattr(leaf, "dtype", None), "kind", None)
    if kind == "f":
        return leaf * 2 + 1
    if kind == "b":
        return leaf ^ True
    return leaf * 0 if kind in ("i", "u") else leaf
