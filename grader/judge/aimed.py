"""Cases on both sides of the numbers that an answer itself turns on.

Nobody who writes a spec can think of every tolerance, clamp and size that an answer may bring. So
they are read from the answer's trace and source. The cases depend only on those and on the seed.
"""

import ast
import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from grader.judge.cases import Case, arguments, elements, with_arguments
from grader.judge.domain import Domain, Floats, Move, written
from grader.judge.edges import as_edge, is_allowed, move_leaf
from grader.judge.exercise import Exercise, Key
from grader.judge.lengths import axes
from grader.runner import wire
from grader.submission.answer import Answer

_MOST_THRESHOLDS, _MOST_TOLERANCES, _MOST_SIZES = 5, 2, 2
_COMPARING_CALLS = frozenset({"clip", "clamp", "maximum", "minimum", "max", "min"})
# The default relative and absolute tolerances of NumPy's, which run where no trace shows them.
_CLOSENESS = {"isclose": (1e-5, 1e-8), "allclose": (1e-5, 1e-8)}
_TOLERANCES = (1e-6, 1e-2)  # Below this, float32 has too few values between two that are close.


@dataclass
class TurningPoints:
    thresholds: list[float] = field(default_factory=list)
    tolerances: list[float] = field(default_factory=list)  # Relative ones.
    sizes: list[int] = field(default_factory=list)


def turning_points(answer: Answer, traced: Sequence[tuple[float, bool]]) -> TurningPoints:
    """Collect the numbers at which an answer may behave differently, from its trace and its source.

    `traced` has the numbers in the answer's trace, each with whether it is relative.
    """
    found = TurningPoints()
    for number, is_relative in traced:
        (found.tolerances if is_relative else found.thresholds).append(number)
    for piece in (*answer.pieces, *answer.modules.values()):
        with contextlib.suppress(SyntaxError, ValueError, RecursionError):
            for node in ast.walk(ast.parse(piece.text)):
                _read(node, found)
    return found


def _read(node: ast.AST, found: TurningPoints) -> None:
    compared: list[ast.expr] = []
    if isinstance(node, ast.Constant) and type(node.value) is int:
        found.sizes.append(node.value)
    elif isinstance(node, ast.Compare):
        compared = [node.left, *node.comparators]
    elif isinstance(node, ast.Call):
        name = getattr(node.func, "attr", getattr(node.func, "id", ""))
        compared = node.args if name in _COMPARING_CALLS else []
        if name in _CLOSENESS:
            found.tolerances.append(_CLOSENESS[name][0])
            found.thresholds.append(_CLOSENESS[name][1])
    for operand in (each for each in compared if isinstance(each, (ast.Constant, ast.UnaryOp))):
        with contextlib.suppress(ValueError, TypeError, OverflowError):
            found.thresholds.append(float(ast.literal_eval(operand)))


def aimed_cases(
    exercise: Exercise, points: TurningPoints, drawn: Sequence[Case], rng: np.random.Generator
) -> list[Case]:
    """All but those aimed at a size have the shapes of a drawn case, and compile nothing."""
    made: list[Case] = []
    for key, domain in (each for each in exercise.domains if each[0] not in exercise.static):
        holders = [case for case in drawn if _covered(domain, case, key)]
        if not holders:
            continue
        # The smallest that holds several values makes a short counterexample.
        base = min(holders, key=lambda case: (_covered(domain, case, key) < 4, elements(case)))
        for told, move, is_fine in _moves(domain, points, rng):
            moved = wire.map_leaves(partial(move_leaf, domain, move), arguments(base)[key])
            made.append(as_edge(with_arguments(base, {key: moved}), f"{domain.name} {told}"))
            made[-1]._is_fine = is_fine
    made += _around_sizes(exercise, points.sizes, drawn)
    return [case for case in made if is_allowed(exercise, case)]


def _covered(domain: Domain, case: Case, key: Key) -> int:
    return sum(
        np.size(leaf) for leaf in wire.leaves(arguments(case).get(key)) if domain.covers(leaf)
    )


def _moves(
    domain: Domain, points: TurningPoints, rng: np.random.Generator
) -> Iterator[tuple[str, Move, bool]]:
    def scaled(number: float, low: float, high: float) -> Move:
        return lambda x: number * rng.uniform(low, high, x.shape)

    def beside(number: float) -> Move:
        return lambda x: int(number) + rng.permutation(np.resize([0, -1, 1], x.shape))

    for number in _most_telling(domain, points.thresholds):
        which = f"{written(number)}, which your code turns on"
        if isinstance(domain, Floats):
            yield f"just short of {which}", scaled(number, 0.9, 0.999), False
            yield f"just past {which}", scaled(number, 1.001, 2), False
        else:
            yield f"at and beside {which}", beside(number), False
    tolerances = (each for each in points.tolerances if _TOLERANCES[0] <= each <= _TOLERANCES[1])
    for tolerance in (
        sorted(set(tolerances))[:_MOST_TOLERANCES] if isinstance(domain, Floats) else ()
    ):
        # A round size inside the domain, so that the gaps between the values are round too.
        size = 10.0 ** np.floor(np.log10(min(max(domain.high, -domain.low), 1e6) / 1.1))
        size *= 1 if domain.high > size else -1
        told = f"that differ, but by less than {written(tolerance)} of their size, your tolerance"
        yield told, scaled(size, 1, 1 + 0.9 * tolerance), True


def _most_telling(domain: Domain, thresholds: list[float]) -> list[float]:
    """Drawn cases lie around 0 and 1 anyway, so the numbers furthest from those come first."""
    numbers = set(thresholds)
    if isinstance(domain, Floats):  # A tiny threshold is often for a square.
        numbers |= {float(f"{each**0.5:.3g}") for each in numbers if 0 < each < 1e-4}
    least = domain.smallest if isinstance(domain, Floats) else 2
    inside = [
        n for n in numbers if domain.low < n < domain.high and abs(n) >= least and abs(n) != 1
    ]
    return sorted(inside, key=lambda n: (-abs(np.log(abs(n))), n))[:_MOST_THRESHOLDS]


def _around_sizes(exercise: Exercise, sizes: list[int], drawn: Sequence[Case]) -> Iterator[Case]:
    """A size that some drawn case exceeds has been tried from both sides already."""
    for axis in axes(exercise):
        longest = max(drawn, key=axis.length)
        untried = {n + 1 for n in sizes if n >= axis.length(longest) > 0 and n + 1 in axis.allowed}
        for length in sorted(untried)[-_MOST_SIZES:]:
            told = f"a length of {length:,}, just past the {length - 1:,} in your code"
            yield as_edge(axis.resized(longest, length), told)
