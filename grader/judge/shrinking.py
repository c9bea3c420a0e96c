"""Make a failing case as small and as round as it can be, inside its task's domain.

Hypothesis shrinks the choices that one of its own strategies made, and a spec draws its cases with
NumPy. So this works on the case itself, and changes only what `lengths` and `inputs` say may vary.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.judge.calls import written_arguments
from grader.judge.cases import Case, arguments, elements, with_arguments
from grader.judge.domain import Domain, Move
from grader.judge.edges import move_leaf
from grader.judge.exercise import Exercise, Key
from grader.judge.lengths import Axis, axes
from grader.runner import wire

_WINDOWS, _ELEMENTS_ONE_BY_ONE = 24, 24

Fails = Callable[[Case], bool]


def simpler_cases(exercise: Exercise, case: Case, fails: Fails) -> Iterator[Case]:
    """Yield ever simpler cases that still fail. The caller may stop at any of them."""

    def candidates(case: Case) -> Iterator[Case]:
        for axis in axes(exercise):
            yield from _shorter(axis, case)
        yield from _rounder_arguments(exercise, case)
        yield from _rounder_elements(exercise, case)

    tried: set[bytes] = set()

    def is_progress(candidate: Case) -> bool:
        contents = wire.pack([candidate.args, candidate.kwargs])
        if contents in tried:
            return False
        tried.add(contents)
        return complexity(exercise, candidate) < least and fails(candidate)

    while True:
        least = complexity(exercise, case)
        simpler = next(filter(is_progress, candidates(case)), None)
        if simpler is None:
            return
        case = simpler
        yield case


def complexity(exercise: Exercise, case: Case) -> tuple[int, int, float]:
    """Fewer values come first, then fewer characters, and then values nearer to 0 and 1."""
    leaves = wire.leaves([case.args, case.kwargs])
    numbers = [np.asarray(leaf, float) for leaf in leaves if np.asarray(leaf).dtype.kind in "iuf"]
    size = sum(float(np.fmax(np.abs(each), 1).sum()) for each in numbers)
    return elements(case), len("".join(written_arguments(exercise, case))), size


def _shorter(axis: Axis, case: Case) -> Iterator[Case]:
    length, least = axis.length(case), axis.allowed.start
    sizes = [*range(least, least + 4), *(2**power for power in range(3, 12))]
    for size in (each for each in sizes if each < length and each in axis.allowed):
        starts = np.unique(np.linspace(0, length - size, _WINDOWS).astype(int))
        yield from (axis.take(case, range(start, start + size)) for start in starts)
    if length - 1 in axis.allowed and length <= _WINDOWS:
        for dropped in range(length):
            yield axis.take(case, [row for row in range(length) if row != dropped])


def _rounder_arguments(exercise: Exercise, case: Case) -> Iterator[Case]:
    for key, domain in exercise.domains:
        for move in _ROUNDINGS:
            yield _moved(case, key, domain, move)


def _rounder_elements(exercise: Exercise, case: Case) -> Iterator[Case]:
    for key, domain in exercise.domains:
        for at, leaf in enumerate(wire.leaves(arguments(case).get(key))):
            if not domain.covers(leaf):
                continue
            yield from (_moved(case, key, domain, move, at) for move in _ROUNDINGS)
            for element in range(np.size(leaf) if np.size(leaf) <= _ELEMENTS_ONE_BY_ONE else 0):
                for move in _ROUNDINGS:
                    yield _moved(case, key, domain, _of_one(move, element), at)


def _of_one(move: Move, element: int) -> Move:
    return lambda x: np.where(np.arange(x.size) == element, move(x), x)


def _moved(case: Case, key: Key, domain: Domain, move: Move, only: int | None = None) -> Case:
    """Every leaf of an argument is moved, or `only` the one at that position."""
    if key not in arguments(case):
        return case
    positions = iter(range(len(wire.leaves(arguments(case)[key]))))

    def moved(leaf: Any) -> Any:
        is_chosen = next(positions) == only or only is None
        return move_leaf(domain, move, leaf) if is_chosen else leaf

    return with_arguments(case, {key: wire.map_leaves(moved, arguments(case)[key])})


def _to_digits(digits: int) -> Move:
    def move(x: np.ndarray) -> np.ndarray:
        unit = 10.0 ** (np.floor(np.log10(np.where(x == 0, 1, np.abs(x)))) + 1 - digits)
        return np.round(x / unit) * unit

    return move


def _ranks(x: np.ndarray) -> np.ndarray:
    """Small whole numbers with the same order, signs and ties."""
    return np.sign(x) * (np.unique(np.abs(x), return_inverse=True)[1] + 1)


_ROUNDINGS: list[Move] = [
    *(np.ones_like, np.zeros_like, np.sign, _ranks, np.round),
    *(lambda x: np.trunc(x / 2), lambda x: np.abs(x)),
    *map(_to_digits, (1, 2, 3, 5, 7)),
]
