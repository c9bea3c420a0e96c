"""How far a sound float32 method may stray from the right result, on one case.

Such a method gives the exact result for inputs that are off by a little rounding. So the oracle is
run in float64 on nudged inputs, to see how far each element of its result moves.
"""

import itertools
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.judge.cases import Case
from grader.runner import wire

_ROUNDOFF = 2.0**-24
_FLUSHED = 2.0**-126  # Devices round what is smaller to zero.
_DIRECTIONS = 3
# For inputs that lie closer together than the tolerance, which would otherwise excuse any result.
FINE_NUDGE = 8 * _ROUNDOFF
# A second, shorter nudge tells a slope from a jump, which no rounding excuses.
_SHORTER = 8


def allowances(
    oracle: Callable[..., Any], case: Case, expected: Any, tolerance: float, nudge: float
) -> list[np.ndarray]:
    """Return the error that rounding may cause in each element, for each leaf of the result."""
    inputs = [case.args, case.kwargs]
    floats = sum(np.size(leaf) for leaf in wire.leaves(inputs) if _is_float(leaf))
    if not tolerance:
        return []
    exact = _nudged(oracle, inputs, 0, None)
    if exact is None:
        return _without_an_oracle(inputs, expected, tolerance)
    # What the worst order of summation loses, with this many terms behind each element.
    summing = _ROUNDOFF / 2 * floats / max(sum(leaf.size for leaf in exact), 1)
    step = max(nudge, summing)
    nudges = [(summing, None), *((step, seed) for seed in range(_DIRECTIONS))] if floats else []
    allowed = [np.zeros(leaf.shape) for leaf in exact]
    for size, seed in nudges:
        for moved in _movements(oracle, inputs, exact, size, seed):
            allowed = list(map(np.maximum, allowed, moved))
    return [
        _levelled(each, tolerance * _finite(leaf))
        for each, leaf in zip(allowed, exact, strict=True)
    ]


def _without_an_oracle(inputs: Any, expected: Any, tolerance: float) -> list[np.ndarray]:
    """An oracle that only looks values up cannot be nudged, so the result is taken for a sum."""
    sizes = [
        _finite(np.asarray(leaf, np.float64)) for leaf in wire.leaves(inputs) if _is_float(leaf)
    ]
    results = wire.leaves(expected)
    share = sum(each.sum() for each in sizes) / max(sum(map(np.size, results)), 1)
    moved = tolerance * max([share, *(each.max(initial=0) for each in sizes)])
    return [np.asarray(moved)] * len(results)


def could_be_rounding(oracle: Callable[..., Any], case: Case, got: Any, nudge: float) -> bool:
    """Whether a nudge moves the right result as far as `got` is from it, be it by a jump."""
    inputs = [case.args, case.kwargs]
    exact = _nudged(oracle, inputs, 0, None)
    steps = itertools.product((nudge, -nudge), (None, *range(_DIRECTIONS)))
    moved = [_nudged(oracle, inputs, step, seed) for step, seed in steps]
    if exact is None or any(each is None or _shapes(each) != _shapes(exact) for each in moved):
        return True
    leaves = _as_numbers(wire.leaves(got))
    if _shapes(leaves) != _shapes(exact):
        return False
    with np.errstate(all="ignore"):
        for at, (leaf, right) in enumerate(zip(leaves, exact, strict=True)):
            reach = max(_finite(each[at] - right).max(initial=0) for each in moved if each)
            if not np.allclose(leaf, right, nudge, 2 * reach, equal_nan=True):
                return False
    return True


def _movements(
    oracle: Callable[..., Any], inputs: Any, exact: list[np.ndarray], size: float, seed: int | None
) -> Iterator[list[np.ndarray]]:
    for step in (size, -size):
        far, near = (_nudged(oracle, inputs, each, seed) for each in (step, step / _SHORTER))
        if far and near and _shapes(far) == _shapes(near) == _shapes(exact):
            yield list(map(_smooth_part, far, near, exact))


def _smooth_part(far: np.ndarray, near: np.ndarray, exact: np.ndarray) -> np.ndarray:
    with np.errstate(all="ignore"):
        long, short = _finite(far - exact), _finite(near - exact)
    return np.where(short <= long / 2, np.minimum(long, _SHORTER**2 * short), 0)


def _levelled(moved: np.ndarray, relative: np.ndarray) -> np.ndarray:
    """Another method may reach an exact element, such as a clipped 0, by way of its neighbours."""
    own = moved + relative
    return np.maximum(moved, np.median(own[own > 0]) if own.any() else 0) + _FLUSHED


def _nudged(
    oracle: Callable[..., Any], inputs: Any, step: float, seed: int | None
) -> list[np.ndarray] | None:
    """Each float moves by `step` times its size: at random, or with no seed all one way."""
    rng = np.random.default_rng(seed)

    def nudge(leaf: Any) -> Any:
        if not _is_float(leaf):
            return wire.own_copy(leaf)
        wide = np.asarray(leaf, np.float64)
        way = (
            1 if seed is None else rng.choice([-1, 1], wide.shape) * rng.uniform(0.5, 1, wide.shape)
        )
        moved = wide + step * way * _finite(wide)
        return np.asarray(moved) if isinstance(leaf, np.ndarray) else moved

    args, kwargs = wire.map_leaves(nudge, inputs)
    try:
        with np.errstate(all="ignore"):
            leaves = wire.leaves(oracle(*args, **kwargs))
    except Exception:  # The nudge left the oracle's domain.
        return None
    return _as_numbers(leaves)


def _as_numbers(leaves: list[Any]) -> list[np.ndarray]:
    return [
        np.asarray(leaf, np.complex128) if _is_number(leaf) else np.zeros(()) for leaf in leaves
    ]


def _finite(values: np.ndarray) -> np.ndarray:
    return np.where(np.isfinite(values), np.abs(values), 0)


def _shapes(leaves: list[np.ndarray]) -> list[tuple[int, ...]]:
    return [leaf.shape for leaf in leaves]


def _is_number(leaf: Any) -> bool:
    return isinstance(leaf, (np.ndarray, np.generic, int, float, complex))


def _is_float(leaf: Any) -> bool:
    return _is_number(leaf) and np.asarray(leaf).dtype.kind == "f"
