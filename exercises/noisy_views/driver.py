from types import ModuleType
from typing import Any

import jax


def call(answer: ModuleType, signal: Any) -> Any:
    return answer.noisy_views(jax.random.key(0), signal)


def key_decides(answer: ModuleType, signal: Any, seed: int) -> Any:
    seeds = (seed, seed, seed + 1)
    return [list(answer.noisy_views(jax.random.key(each), signal)[1:]) for each in seeds]


def fresh_noise(answer: ModuleType, signal: Any, seed: int) -> Any:
    key, *now = answer.noisy_views(jax.random.key(seed), signal)
    callers = signal + jax.random.normal(key, signal.shape)
    _, *later = answer.noisy_views(key, signal)
    return [now, later, callers]
