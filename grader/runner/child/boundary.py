"""Watch values cross the jit boundary, for entry points that cannot be traced whole."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import jax
import numpy as np

from grader.runner import wire
from grader.runner.child.values import bind, to_plain
from grader.runner.messages import Boundary, Call, Work
from grader.tracing.jit_recorder import JitCall, JitRecorder
from grader.tracing.places import Place


@dataclass
class _Crossing:
    place: Place | None
    inputs: np.ndarray
    outputs: np.ndarray
    scalar_outputs: bool
    result: Any


class _Transformed(Exception):
    """The jitted call ran under vmap or grad, so it has no values to watch."""


def watch(recorder: JitRecorder, entry: Callable[..., Any], first: Call, second: Call) -> Boundary:
    try:
        runs = [_run(recorder, entry, call) for call in (first, second, first, second)]
    except _Transformed:
        return Boundary(None, False, None)
    one, other, one_again, other_again = (crossings for crossings, _ in runs)
    before = _computed_before(first, one, one_again, other) or _computed_before(
        second, other, other_again, one
    )
    after = any(_computed_after(*run) for run in runs)
    return Boundary(before, after, _swap(recorder, entry, first, other_again))


def _run(
    recorder: JitRecorder, entry: Callable[..., Any], call: Call
) -> tuple[list[_Crossing], Any]:
    crossings: list[_Crossing] = []

    def note(jit_call: JitCall) -> Any:
        inputs = _numbers((jit_call.args, jit_call.kwargs))  # Now, before any donation.
        result = jit_call.run()
        scalars = all(np.ndim(leaf) == 0 for leaf in jax.tree.leaves(result))
        crossings.append(_Crossing(jit_call.place, inputs, _numbers(result), scalars, result))
        return result

    caller, values = bind(entry, call)
    with recorder.record() as recording:
        recording.intercept = note
        return crossings, caller(*values)


def _numbers(tree: Any) -> np.ndarray:
    """Every number in `tree`, at the precision that survives a trip through JAX."""
    found = jax.tree.leaves(tree)
    if any(isinstance(leaf, jax.core.Tracer) for leaf in found):
        raise _Transformed
    numeric = (np.ndarray, np.generic, int, float)
    arrays = [leaf for leaf in to_plain(found) if isinstance(leaf, numeric)]
    return _joined(np.real(leaf).astype(np.float32).ravel() for leaf in map(np.asarray, arrays))


def _joined(arrays: Iterable[np.ndarray]) -> np.ndarray:
    return np.concatenate([np.zeros(0, np.float32), *arrays])


def _computed_before(
    call: Call, crossings: list[_Crossing], again: list[_Crossing], other: list[_Crossing]
) -> Work | None:
    """A value may enter a jit if it is an input, an earlier jit's result or a constant.

    So may one that changes when the same call is made again, such as a counter or a random key.
    """
    known = _numbers(wire.leaves((call.args, call.kwargs)))
    for crossing, repeat, twin in zip(crossings, again, other, strict=False):
        steady = crossing.inputs[np.isin(crossing.inputs, repeat.inputs)]
        if not np.isin(steady, _joined([known, twin.inputs])).all():
            return Work("jit", crossing.place)
        known = _joined([known, crossing.outputs])
    return None


def _computed_after(crossings: list[_Crossing], result: Any) -> bool:
    if all(crossing.scalar_outputs for crossing in crossings):
        return False  # Totalling or scaling scalar results is bookkeeping.
    returned = _joined([np.zeros(1, np.float32), *(crossing.outputs for crossing in crossings)])
    return not np.isin(_numbers(result), returned).all()


def _swap(
    recorder: JitRecorder, entry: Callable[..., Any], call: Call, answers: list[_Crossing]
) -> Any:
    """Run `call` while its jitted calls return what they did for the other input."""
    pending = iter(answers)

    def substitute(jit_call: JitCall) -> Any:
        crossing = next(pending, None)
        spent = crossing is None or any(
            isinstance(leaf, jax.Array) and leaf.is_deleted()
            for leaf in jax.tree.leaves(crossing.result)
        )
        return jit_call.run() if crossing is None or spent else crossing.result

    caller, values = bind(entry, call)
    with recorder.record() as recording:
        recording.intercept = substitute
        try:
            return to_plain(caller(*values))
        except Exception:
            return None  # The answer checks its own result, so it does look at it.
