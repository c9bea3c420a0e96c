"""What an exercise's inputs may be, and the values at the edges of that."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

# Changes one array of inputs into another of the same shape.
Move = Callable[[np.ndarray], np.ndarray]
# How a failure names the edge, and how to get there. One key means one edge in every argument.
Edges = Iterator[tuple[str, str, Move]]

LARGEST_FLOAT = 3e38
# Float32 goes lower, but devices flush what is under 1.2e-38 to zero.
SMALLEST_FLOAT = 1e-30
_OFFSET = 1e4


@dataclass(frozen=True)
class Floats:
    """The range of the floats in an argument.

    Args:
        name: What a learner calls them, such as "readings".
        low: The least value.
        high: The greatest value.
        smallest: Each is either 0, or at least this far from 0.

    Example:
        >>> inputs = {0: Floats("readings", -1e6, 1e6)}
    """

    name: str
    low: float = -LARGEST_FLOAT
    high: float = LARGEST_FLOAT
    smallest: float = SMALLEST_FLOAT

    def __post_init__(self) -> None:
        if not -LARGEST_FLOAT <= self.low < self.high <= LARGEST_FLOAT or self.smallest <= 0:
            raise ValueError(
                f"Floats needs `low` below `high`, both within ±{written(LARGEST_FLOAT)}, and a "
                "positive `smallest`"
            )

    @property
    def limits(self) -> list[float]:
        """The limits that the statement has to give."""
        unsaid = (0, LARGEST_FLOAT, SMALLEST_FLOAT)
        return [each for each in (self.low, self.high, self.smallest) if abs(each) not in unsaid]

    def covers(self, leaf: Any) -> bool:
        return isinstance(leaf, (float, np.ndarray, np.generic)) and _kind(leaf) == "f"

    def clip(self, values: np.ndarray) -> np.ndarray:
        too_small = (values != 0) & (np.abs(values) < self.smallest)
        return np.clip(
            np.where(too_small, np.sign(values) * self.smallest, values), self.low, self.high
        )

    def edges(self, rng: np.random.Generator) -> Edges:
        name, low, high = self.name, self.low, self.high

        def between(start: float, stop: float) -> Move:
            return lambda x: rng.uniform(start, stop, x.shape)

        def rough(x: np.ndarray) -> np.ndarray:
            return x * rng.uniform(0.9, 1, x.shape)

        def up_to(size: float) -> Move:
            return lambda x: rough(x) / (np.nanmax(np.abs(x), initial=0) or 1) * size

        def with_one_of(size: float) -> Move:
            return lambda x: np.where(np.arange(x.size) == rng.integers(x.size), size, x)

        reach, tiny = (high - low) / 8, 1000 * self.smallest
        yield "inexact", f"{name} not exact in 16 bits", rough
        yield "top", f"{name} close to {written(high)}", between(high - reach, high)
        if low:
            above = low + min(reach, abs(low))
            yield "bottom", f"{name} close to {written(low)}", between(low, above)
        size = min(-low, high) if low < 0 else high
        if size >= _OFFSET:
            yield "huge", f"{name} as large as {written(size)}", up_to(size)
            yield "outlier", f"{name} with one of {written(size)} among them", with_one_of(size)
        if low < tiny < high / 10:
            yield "tiny", f"{name} no larger than {written(tiny)}", up_to(tiny)
        if low <= _OFFSET < high:
            told = f"{name} between {_OFFSET:,.0f} and {_OFFSET + 1:,.0f}"
            yield "offset", told, between(_OFFSET, _OFFSET + 1)
        if low < 0 <= high:
            yield "negative", f"{name} below 0", lambda x: -rough(np.abs(x) + 1)
        if low <= 0 <= high:
            yield "zero", f"{name} equal to 0", np.zeros_like
        yield "ties", f"{name} all equal", _tied


@dataclass(frozen=True)
class Integers:
    """The range of the integers in an argument. By default, any int32.

    Args:
        name: What a learner calls them, such as "counts".
        low: The least value.
        high: The greatest value.

    Example:
        >>> inputs = {"width": Integers("widths", 1, 64)}
    """

    name: str
    low: int = -(2**31)
    high: int = 2**31 - 1

    def __post_init__(self) -> None:
        if not -(2**31) <= self.low < self.high < 2**31:
            raise ValueError("Integers needs `low` below `high`, both within int32")

    @property
    def limits(self) -> list[float]:
        return [each for each in (self.low, self.high) if 1 < abs(each) < 2**31 - 1]

    def covers(self, leaf: Any) -> bool:
        return isinstance(leaf, (int, np.ndarray, np.generic)) and _kind(leaf) in "iu"

    def clip(self, values: np.ndarray) -> np.ndarray:
        return np.clip(values, self.low, self.high)

    def edges(self, rng: np.random.Generator) -> Edges:
        """Shifts keep which neighbours are equal, so a case keeps what it was drawn to test."""
        name, low, high = self.name, self.low, self.high
        yield "top", f"{name} up to {high:,}", lambda x: x - x.max() + high
        yield "bottom", f"{name} down to {low:,}", lambda x: x - x.min() + low
        spread = np.array([low, 0, high])
        yield "huge", f"{name} from both ends of the range", lambda x: spread[x % 3]
        if low < 0 <= high:
            yield "negative", f"{name} below 0", lambda x: x - x.max() - 1
        if low <= 0 <= high:
            yield "zero", f"{name} equal to 0", np.zeros_like
        yield "ties", f"{name} all equal", _tied


Domain = Floats | Integers


def written(number: float) -> str:
    """Write a number as a person types it: 1e30, and not 1e+30."""
    digits, _, power = f"{number:g}".partition("e")
    return f"{digits}e{int(power)}" if power else digits


def _kind(leaf: Any) -> str:
    return np.asarray(leaf).dtype.kind


def _tied(x: np.ndarray) -> np.ndarray:
    return np.full_like(x, np.nanmax(x))
