from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.spec import Case, Exercise, custom_rule

DAYS = 16


def stores(params: dict, rain: np.ndarray) -> np.ndarray:
    """What the store holds each day after the rain, before it spills."""
    levels, kept = [], 0.0
    for fallen in rain.tolist():
        levels.append(kept + fallen)
        kept = min(levels[-1], float(params["capacity"])) * (1 - float(params["drain"]))
    return np.array(levels)


def flows(params: dict, rain: np.ndarray) -> np.ndarray:
    levels = stores(params, rain)
    return levels - np.minimum(levels, float(params["capacity"])) * (1 - float(params["drain"]))


def depths(flow: np.ndarray) -> np.ndarray:
    low, high = np.zeros(len(flow)), np.full(len(flow), 3.0)
    for _ in range(55):
        middle = (low + high) / 2
        shallow = middle + middle**5 < flow
        low, high = np.where(shallow, middle, low), np.where(shallow, high, middle)
    return low


def surprise(depth: np.ndarray, gauge: np.ndarray, noise: float) -> float:
    """Student's t with 4 degrees of freedom has the density 3/8 * (1 + z**2 / 4) ** -2.5."""
    z = (gauge.astype("float64") - depth) / float(noise)
    return float(np.nansum(2.5 * np.log1p(z**2 / 4) + np.log(float(noise) * 8 / 3)))


def loss(params: dict, rain: np.ndarray, gauge: np.ndarray) -> float:
    return surprise(depths(flows(params, rain)), gauge, params["noise"])


def season(rng: np.random.Generator, missing: int = 4) -> Case:
    """Starts dry, spills at least once, and is never at the brim, where the slope jumps."""
    while True:
        ranges = {"capacity": (8, 14), "drain": (0.1, 0.4), "noise": (0.1, 0.3)}
        params = {name: np.float32(rng.uniform(*ends)) for name, ends in ranges.items()}
        rain = (rng.uniform(0, 12, DAYS) * (rng.random(DAYS) < 0.6)).astype("float32")
        rain[0], rain[5] = 0, 30
        if np.abs(stores(params, rain) - params["capacity"]).min() > 0.01:
            break
    gauge = (depths(flows(params, rain)) + rng.normal(0, 0.2, DAYS)).astype("float32")
    gauge[rng.permutation(DAYS)[:missing]] = np.nan
    return Case(params, rain, gauge)


def draw(rng: np.random.Generator) -> Iterator[Case]:
    yield season(rng).named("a season with a storm and some missing readings")
    yield season(rng, missing=0).named("a season with no missing reading")
    yield season(rng, missing=DAYS).named("a season in which every reading is missing")


def some_flows(rng: np.random.Generator) -> Iterator[Case]:
    flow = np.concatenate([[0, 0.01, 200], rng.uniform(0, 3, 7), rng.uniform(3, 200, DAYS - 10)])
    yield Case(flow.astype("float32"), rng.uniform(1, 2, DAYS).astype("float32"))


def some_readings(rng: np.random.Generator) -> Iterator[Case]:
    params, rain, gauge = season(rng).args
    yield Case(depths(flows(params, rain)).astype("float32"), gauge, params["noise"])


def complaint(what: str, got: Any, right: Any, *, atol: float = 1e-3) -> str | None:
    try:
        got = np.asarray(got, "float64")
    except (TypeError, ValueError):
        return f"{what} is not an array."
    if got.shape != np.shape(right):
        return f"{what} has shape {got.shape}, but should have shape {np.shape(right)}."
    if not np.isfinite(got).all():
        return f"{what} holds NaN or infinity."
    if np.allclose(got, right, rtol=1e-3, atol=atol):
        return None
    return f"{what} is wrong." if got.any() else f"{what} is zero, and should not be."


def slope(function: Callable[[float], float], step: float = 1e-6) -> float:
    return (function(step) - function(-step)) / (2 * step)


def judge_flow(seen: dict, params: dict, rain: np.ndarray) -> str | None:
    short, long = seen["sizes"]
    if long > 2.5 * short:
        return f"With 4 times the days, the program grew from {short:,} to {long:,} lines."
    return complaint("Under jit, simulate_flow's result", seen["flow"], flows(params, rain))


def judge_depth(depth: Any, flow: np.ndarray, weights: np.ndarray) -> str | None:
    return complaint("For flows from 0 to 200, river_depth's result", depth, depths(flow))


def judge_depth_gradient(gradient: Any, flow: np.ndarray, weights: np.ndarray) -> str | None:
    right = weights / (1 + 5 * depths(flow) ** 4)
    return complaint("For flows from 0 to 200, river_depth's gradient", gradient, right, atol=1e-5)


def judge_misfit(value: Any, *args: Any) -> str | None:
    return complaint("Under jit, misfit's result", value, surprise(*args))


def judge_misfit_gradient(
    gradient: Any, depth: np.ndarray, gauge: np.ndarray, noise: float
) -> str | None:
    by_depth = [slope(lambda h, e=e: surprise(depth + h * e, gauge, noise)) for e in np.eye(DAYS)]
    by_noise = slope(lambda h: surprise(depth, gauge, float(noise) + h))
    return complaint("misfit's gradient for `depth`", gradient[0], by_depth) or complaint(
        "misfit's gradient for `noise`", gradient[1], by_noise, atol=1e-2
    )


def judge_gradient(gradient: dict, params: dict, *data: np.ndarray) -> str | None:
    for name, value in params.items():
        right = slope(lambda h, n=name, v=value: loss(params | {n: float(v) + h}, *data))
        if found := complaint(f"The gradient for {name!r}", gradient[name], right, atol=2e-2):
            return found
    return None


def milestone(number: int, name: str, label: str, **how: Any) -> Any:
    return custom_rule(name, f"milestone {number}: {label}", stated_by=f"Milestone {number}", **how)


exercise = Exercise(
    oracle=lambda *args: np.float32(loss(*args)),
    examples=[
        Case(
            {"capacity": np.float32(4), "drain": np.float32(0.5), "noise": np.float32(0.25)},
            np.array([4, 34, 0], "float32"),
            np.array([1, 2, np.nan], "float32"),
        )
    ],
    hidden=draw,
    tolerance=1e-4,
    rules=[
        milestone(
            1,
            "traced_flow",
            "simulate_flow works under jit, and does not unroll",
            verdict=judge_flow,
            calls=lambda rng: [Case(*season(rng).args[:2])],
            advice="use lax.scan over the days, with the store as its carry.",
        ),
        milestone(
            2,
            "traced_depth",
            "river_depth works under jit",
            verdict=judge_depth,
            calls=some_flows,
            advice="check that your solver has converged at both ends of the range.",
        ),
        milestone(
            3,
            "depth_gradient",
            "river_depth has the right gradient",
            verdict=judge_depth_gradient,
            calls=some_flows,
            advice="differentiate h + h**5 = q by hand, and give JAX that rule with custom_jvp.",
        ),
        milestone(
            4,
            "traced_misfit",
            "misfit works under jit",
            verdict=judge_misfit,
            calls=some_readings,
            advice="work out a term for every day, and zero those with no reading.",
        ),
        milestone(
            5,
            "misfit_gradient",
            "misfit has the right gradient",
            verdict=judge_misfit_gradient,
            calls=some_readings,
            advice="replace the missing readings before any arithmetic, as well as after it.",
        ),
        milestone(
            6,
            "whole_gradient",
            "jit(grad(river_loss)) is right",
            verdict=judge_gradient,
            calls=lambda rng: [season(rng)],
            advice="compare each part's gradient with a finite difference of the original.",
        ),
    ],
)
