from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.spec import Case, Exercise, compiles_at_most, custom_rule, runs_under_jit


def scores(features: np.ndarray, *, weights: np.ndarray, bias: float, link: str) -> Any:
    linear = (features * weights).sum(axis=1) + bias
    return np.maximum(linear, 0) if link == "relu" else linear


def case(rng: np.random.Generator, link: str, bias: float) -> Case:
    features = rng.integers(-9, 10, (6, 3)).astype("float32")
    features[:2] = [[9], [-9]]  # One score of each sign, whatever the weights.
    return Case(features, weights=rng.integers(1, 9, 3).astype("float32"), bias=bias, link=link)


def draw(rng: np.random.Generator) -> Iterator[Case]:
    for link in ("linear", "relu"):
        yield case(rng, link, float(rng.integers(-9, 10))).named(f"a {link} scorer")


def many_scorers(rng: np.random.Generator) -> Iterator[Case]:
    for number, link in enumerate(["linear", "relu"] * 3):
        yield case(rng, link, number + 0.5)


def missed_edit(
    seen: list[np.ndarray], features: np.ndarray, *, weights: np.ndarray, bias: float, link: str
) -> str | None:
    history = [
        ("the scorer was made", weights, bias, link),
        ("the bias was replaced", weights, bias + 1, link),
        ("the weights were replaced", weights * 2, bias + 1, link),
        ("the weights were changed in place", weights * 4, bias + 1, link),
        ("the link was replaced", weights * 4, bias + 1, "relu"),
        ("a second scorer was made from another dict", weights * 4, bias + 1, "relu"),
    ]
    for result, (event, w, b, name) in zip(seen, history, strict=True):
        expected = scores(features, weights=w, bias=b, link=name)
        if np.shape(result) != expected.shape or not np.allclose(result, expected, atol=0.01):
            return f"After {event}, the scores did not match what the scorer's dict held."
    return None


FEATURES = np.array([[1, 1], [3, 2]], "float32")

exercise = Exercise(
    oracle=scores,
    examples=[
        Case(FEATURES, weights=np.array([1, 2], "float32"), bias=-4.0, link=link)
        for link in ("linear", "relu")
    ],
    hidden=draw,
    static=["link"],
    host=["weights"],
    rules=[
        runs_under_jit(),
        custom_rule(
            "follows_edits",
            "follows every edit to its own dict",
            verdict=missed_edit,
            calls=lambda rng: [case(rng, "linear", 0.5)],
            advice="read the dict on each call, outside the jit, and pass its entries in.",
        ),
        compiles_at_most(2, many_scorers),
    ],
)
