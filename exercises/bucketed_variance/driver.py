from types import ModuleType
from typing import Any
from unittest import mock

import jax
import numpy as np

from grader.tracing.jit_recorder import JitCall, JitRecorder

_compiles: list[str] = []


def _note_compile(event: str, duration: float, **details: Any) -> None:
    if event.endswith("backend_compile_duration"):
        _compiles.append(event)


# Registered once and for good, since JAX 0.7.2 cannot remove a single listener.
jax.monitoring.register_event_duration_secs_listener(_note_compile)


def largest_given(answer: ModuleType, x: np.ndarray) -> int:
    """The size of the largest array that the answer hands to one of its jitted functions.

    Calls are watched, as an answer that ends in `float(...)` cannot be traced whole. Arrays that
    the jitted code makes for itself are not counted.
    """
    sizes: list[int] = []
    dispatch = JitRecorder.dispatch

    def watch(recorder: JitRecorder, call: JitCall) -> Any:
        leaves = jax.tree.leaves((call.args, call.kwargs))
        sizes.extend(np.size(leaf) for leaf in leaves if not isinstance(leaf, jax.core.Tracer))
        return dispatch(recorder, call)

    with mock.patch.object(JitRecorder, "dispatch", watch):
        answer.bucketed_variance(x)
    return max(sizes, default=0)


def which_calls_compile(answer: ModuleType, x: np.ndarray) -> list[bool]:
    """Whether each of six new lengths compiles anything: more lengths than there are buckets."""
    compiled = []
    for dropped in range(6):
        _compiles.clear()
        answer.bucketed_variance(x[dropped:])
        compiled.append(bool(_compiles))
    return compiled
