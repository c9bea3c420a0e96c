"""The inputs of one call."""

from collections import OrderedDict
from collections.abc import Collection
from typing import Any, Self

import numpy as np

from grader.runner import wire
from grader.words import listing, shorten


class Case:
    """The arguments of one call of an answer.

    They must be plain data: NumPy arrays, numbers, strings, None, and lists, tuples, namedtuples
    and dicts of those. NumPy arrays reach the answer as JAX arrays, so give them 32-bit dtypes.

    Example:
        >>> case = Case(np.float32([1, -2]), factor=3).named("a negative reading")
    """

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        self.args, self.kwargs = args, kwargs
        self._name = ""
        self._is_edge = False
        self._is_fine = False  # Its floats lie so close together that it needs a finer nudge.

    def named(self, description: str) -> Self:
        """Say what sort of case this is. A learner whose answer fails it is told these words.

        Args:
            description: Such as "an all-false mask". By default, they are told its shapes.

        Returns:
            The same case.
        """
        self._name = description
        return self


def arguments(case: Case) -> dict[int | str, Any]:
    return {**dict(enumerate(case.args)), **case.kwargs}  # type: ignore[dict-item]


def with_arguments(case: Case, changed: dict[int | str, Any]) -> Case:
    merged = arguments(case) | changed
    args = [merged[position] for position in range(len(case.args))]
    new = Case(*args, **{name: merged[name] for name in case.kwargs}).named(case._name)
    new._is_fine = case._is_fine
    return new


def elements(case: Case) -> int:
    return sum(np.size(leaf) for leaf in wire.leaves([case.args, case.kwargs]))


def cache_key(case: Case, static: Collection[int | str]) -> str:
    """Equal for two cases when a jit over the non-static arguments would compile once."""
    return repr(
        [
            (key, wire.encode(value) if key in static else _skeleton(value))
            for key, value in sorted(arguments(case).items(), key=lambda item: str(item[0]))
        ]
    )


def _skeleton(value: Any) -> Any:
    if isinstance(value, dict):
        keys = value if isinstance(value, OrderedDict) else sorted(value, key=repr)
        return {key: _skeleton(value[key]) for key in keys}
    if isinstance(value, (list, tuple)):
        return type(value).__name__, [_skeleton(item) for item in value]
    if isinstance(value, (np.ndarray, np.generic)):
        return wire.dtype_name(value.dtype), value.shape
    return value if isinstance(value, str) else type(value).__name__


def sort_of(case: Case) -> str:
    """Describes a case without giving its values."""
    if case._name:
        return case._name
    arrays = [a for a in wire.leaves([case.args, case.kwargs]) if isinstance(a, np.ndarray)]
    shapes = [f"{array.dtype}{list(array.shape)}" for array in arrays[:4]]
    return f"arrays {listing(shapes)}" if shapes else "no arrays"


def as_example(case: Case, function: str | None) -> str:
    """Write a case for a learner, as a call of `function`.

    `function` is None if a driver stands between the case and the answer.
    """
    written = [*map(spell, case.args), *(f"{k}={spell(v)}" for k, v in case.kwargs.items())]
    inputs = shorten(", ".join(written), 300)
    if function:
        return f"{function}({inputs})"
    return f"the example ({case._name or f'built from {inputs}'})"


def spell(value: Any) -> str:
    """A value as a learner would type it, arrays as lists."""
    if isinstance(value, (np.ndarray, np.generic)):
        if value.ndim == 0:
            return str(value)
        items = [spell(item) for item in np.asarray(value)[:30]]
        return f"[{', '.join(items)}{', ...' if len(np.asarray(value)) > 30 else ''}]"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {spell(item)}" for key, item in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        inner = ", ".join(map(spell, value))
        if wire.is_namedtuple(value):
            return f"{type(value).__name__}({inner})"
        if isinstance(value, list):
            return f"[{inner}]"
        return f"({inner},)" if len(value) == 1 else f"({inner})"
    return repr(value)
