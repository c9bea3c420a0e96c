import contextlib
import sys
from types import FrameType, ModuleType
from typing import Any

import jax
import numpy as np

_compiles: list[str] = []


def _note_compile(event: str, duration: float, **details: Any) -> None:
    if event.endswith("backend_compile_duration"):
        _compiles.append(event)


# Registered once and for good, since JAX 0.7.2 cannot remove a single listener.
jax.monitoring.register_event_duration_secs_listener(_note_compile)


def largest_traced(answer: ModuleType, x: np.ndarray) -> int:
    """The size of the largest argument of the outermost function that is called with tracers.

    Calls are watched, as an answer that ends in `float(...)` cannot be traced whole. Arrays that
    the jitted code makes for itself are not counted.
    """
    sizes: list[int] = []

    def watch(frame: FrameType, event: str, _: Any) -> None:
        if event == "call" and not sizes and frame.f_globals is vars(answer):
            with contextlib.suppress(TypeError, ValueError):  # A local that cannot be flattened.
                leaves = jax.tree.leaves(list(frame.f_locals.values()))
                sizes.extend(leaf.size for leaf in leaves if isinstance(leaf, jax.core.Tracer))

    jax.clear_caches()  # A cached call runs no Python.
    previous = sys.getprofile()
    sys.setprofile(watch)
    try:
        answer.bucketed_variance(x)
    finally:
        sys.setprofile(previous)
    return max(sizes, default=0)


def which_calls_compile(answer: ModuleType, x: np.ndarray) -> list[bool]:
    """Whether each of six new lengths compiles anything: more lengths than there are buckets."""
    compiled = []
    for dropped in range(6):
        _compiles.clear()
        answer.bucketed_variance(x[dropped:])
        compiled.append(bool(_compiles))
    return compiled
