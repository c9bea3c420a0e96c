from types import ModuleType
from typing import Any

import numpy as np


def call(answer: ModuleType, features: Any, *, weights: Any, bias: float, link: str) -> Any:
    return answer.make_scorer({"weights": weights, "bias": bias, "link": link})(features)


def follows_edits(
    answer: ModuleType, features: Any, *, weights: Any, bias: float, link: str
) -> Any:
    settings: dict[str, Any] = {"weights": np.array(weights), "bias": bias, "link": link}
    score = answer.make_scorer(settings)
    seen = []

    def note() -> None:
        seen.append(np.array(score(features)))  # Waits, so no edit overlaps a running call.

    note()
    settings["bias"] = bias + 1
    note()
    settings["weights"] = weights * 2
    note()
    settings["weights"] *= 2
    note()
    settings["link"] = "relu"
    note()
    np.array(call(answer, features, weights=-weights, bias=bias, link=link))
    note()
    return seen
