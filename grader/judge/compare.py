"""Find the first way in which a result differs from the right one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from grader.judge.cases import spell
from grader.runner.messages import Opaque
from grader.words import count, shorten

_NUMBERS = (np.ndarray, np.generic, bool, int, float, complex)


@dataclass(frozen=True)
class Difference:
    told: str  # with both values
    withheld: str  # without the expected one


@dataclass(frozen=True)
class Tolerance:
    """Floats may be off by `relative` times their size, and by `allowed`."""

    relative: float
    exact_dtype: bool = False
    allowed: Sequence[np.ndarray] = ()  # for each leaf of the right result


def first_difference(
    got: Any, expected: Any, tolerance: Tolerance, path: str = "the result"
) -> Difference | None:
    return _difference(got, expected, tolerance, iter(tolerance.allowed), path)


def _difference(
    got: Any, expected: Any, tolerance: Tolerance, allowances: Iterator[np.ndarray], path: str
) -> Difference | None:
    allowed = 0 if isinstance(expected, (dict, list, tuple)) else next(allowances, 0)
    if isinstance(expected, _NUMBERS) and isinstance(got, _NUMBERS):
        return _array_difference(got, expected, tolerance, allowed, path)
    inner = path.removeprefix("the ")
    if isinstance(expected, dict) and isinstance(got, dict):
        if got.keys() != expected.keys():
            have, want = (shorten(str(sorted(keys, key=repr))) for keys in (got, expected))
            return _plain(f"{path} has the keys {have}, but should have {want}")
        pairs = [(got[key], expected[key], f"{inner}[{key!r}]") for key in expected]
    elif isinstance(expected, (list, tuple)) and isinstance(got, (list, tuple)):
        if len(got) != len(expected):
            return _plain(f"{path} has {count(len(got), 'item')}, but should have {len(expected)}")
        steps = [f".{name}" for name in getattr(expected, "_fields", ())]
        steps = steps or [f"[{index}]" for index in range(len(expected))]
        pairs = [(g, e, inner + step) for g, e, step in zip(got, expected, steps, strict=True)]
    elif type(got) is type(expected):
        return None if got == expected else _values(path, repr(got), repr(expected))
    else:
        return _plain(f"{path} is {_kind(got)}, but should be {_kind(expected)}")
    differences = (_difference(g, e, tolerance, allowances, where) for g, e, where in pairs)
    return next(filter(None, differences), None)


def _array_difference(
    got: Any, expected: Any, tolerance: Tolerance, allowed: Any, path: str
) -> Difference | None:
    have, want = np.asarray(got), np.asarray(expected)
    if have.shape != want.shape:
        return _plain(f"{path} is {_kind(have)}, but should be {_kind(want)}")
    if tolerance.exact_dtype and hasattr(expected, "dtype") and have.dtype != want.dtype:
        dtype = f"has dtype {have.dtype}" if hasattr(got, "dtype") else f"is {_kind(got)}"
        return _plain(f"{path} {dtype}, but should have dtype {want.dtype}")
    if have.dtype == want.dtype != object and have.tobytes() == want.tobytes():
        return None  # The usual outcome, at a fraction of the cost.
    wrong = ~_matches(have, want, tolerance, allowed)
    if not wrong.any():
        return None
    index = tuple(int(i) for i in np.argwhere(wrong)[0])
    where = f"{path.removeprefix('the ')}{list(index)}" if index else path
    difference = _values(where, spell(have[index]), spell(want[index]))
    if have.dtype.kind == "f" and not np.isfinite(have[index]):  # The learner's own value.
        difference = Difference(difference.told, f"{difference.withheld}: it is {have[index]}")
    if 1 < want.size <= 16:
        whole = f" (you returned {spell(have)}; the right answer is {spell(want)})"
        return Difference(difference.told + whole, difference.withheld)
    return difference


def _matches(have: np.ndarray, want: np.ndarray, tolerance: Tolerance, allowed: Any) -> np.ndarray:
    kinds = have.dtype.kind + want.dtype.kind
    if "O" in kinds or set(kinds) <= set("biu"):
        return np.asarray(have == want)
    whole = want.dtype.kind in "biu"
    have, want = have.astype(np.complex128), want.astype(np.complex128)
    with np.errstate(all="ignore"):
        near = np.abs(have - want) <= tolerance.relative * np.abs(want) + allowed
        same = (have == want) | (np.isnan(have) & np.isnan(want))
        close = same | (near & np.isfinite(want))
        # A float may stand for an integer with rounding error, but never for its neighbour.
        return np.asarray(close & (np.abs(have - want) < 0.5) if whole else close)


def agrees(got: Any, right: Any, tolerance: float = 1e-4) -> bool:
    """Compare two plain values, in a spec's own checks.

    Args:
        got: What the answer returned.
        right: What it should have returned.
        tolerance: The relative tolerance for floats.

    Returns:
        Whether they have the same structure and shapes, and floats that are close enough.

    Example:
        >>> agrees({"mean": 0.33333}, {"mean": 1 / 3})
        True
    """
    return first_difference(got, right, Tolerance(tolerance)) is None


def _plain(sentence: str) -> Difference:
    return Difference(sentence, sentence)


def _values(where: str, got: str, expected: str) -> Difference:
    return Difference(
        f"{where} is {shorten(got)}, but should be {shorten(expected)}", f"{where} is wrong"
    )


def _kind(value: Any) -> str:
    if value is None:
        return "None"
    if isinstance(value, (np.ndarray, np.generic)):
        return f"an array of shape {value.shape}" if value.ndim else "a scalar"
    if isinstance(value, _NUMBERS):
        return f"a Python {type(value).__name__}"
    name = value.type_name if isinstance(value, Opaque) else type(value).__name__
    return f"{'an' if name[:1].lower() in 'aeiou' else 'a'} {name}"
