from collections.abc import Iterator

import numpy as np

from grader.spec import (
    Case,
    Exercise,
    custom_rule,
    does_not_unroll,
    reuses_compilation,
    runs_under_jit,
    works_inside_jit,
)

OCCASIONS = (
    "On a plain call",
    "On a repeated call",
    "In a caller's jit that drops the result",
)


def balances(opening: float, payments: np.ndarray) -> np.ndarray:
    return opening - np.cumsum(payments)


def draw(rng: np.random.Generator) -> Iterator[Case]:
    # Quarters add up exactly in any order, so a balance of 0 is 0 for every answer.
    path = rng.integers(1, 400, 13).astype("float32") / 4
    path[1:] *= rng.permutation([-1] * 5 + [0] + [1] * 6)
    yield Case(path[0], -np.diff(path)).named("twelve days, of which one ends at exactly 0")


def right_reports(heard: list[list[tuple]], opening: float, payments: np.ndarray) -> str | None:
    closing = balances(opening, payments).tolist()
    due = [(day, balance) for day, balance in enumerate(closing) if balance < 0]
    for occasion, reports in zip(OCCASIONS, heard, strict=True):
        days = [day for day, _ in reports]
        if not days:
            return f"{occasion}, nothing was reported, though some days ended below zero."
        if set(days) - {day for day, _ in due}:
            return f"{occasion}, a day that did not end below zero was reported."
        if len(set(days)) < len(days):
            return f"{occasion}, a day was reported more than once."
        if len(days) < len(due):
            return f"{occasion}, only {len(days)} of {len(due)} overdrafts were reported."
        if not np.allclose(sorted(reports), due, atol=1e-3):
            return f"{occasion}, the right days were reported, but with a wrong balance."
    return None


exercise = Exercise(
    oracle=balances,
    examples=[Case(np.float32(10), np.float32([4, 8, -5, 7]))],
    hidden=draw,
    rules=[
        custom_rule(
            "reports_overdrafts",
            "reports each overdraft exactly once",
            verdict=right_reports,
            calls=draw,
            advice="use a callback that JAX may not remove, and report only balances below zero.",
        ),
        runs_under_jit(),
        reuses_compilation(),
        does_not_unroll(),
        works_inside_jit(),
    ],
)
