"""Work out whose each compilation is, and keep a timeline of traces and compilations.

JAX reports a compilation only once it is over, and does not say which call needed it. So each call
that may compile says so beforehand, and the next compilation in its thread is charged to it.
"""

import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from grader.debugger.findings import Finding
from grader.debugger.watching import retraces
from grader.debugger.watching.coverage import Coverage
from grader.debugger.watching.finding_log import FindingLog
from grader.debugger.watching.history import CallHistory, Trace
from grader.debugger.watching.live_functions import LiveFunctions
from grader.tracing import hooks, jax_frames, libraries
from grader.tracing.places import Place, current_place

_MOST_EVENTS = 5000
# A few retraces may yet turn out to be a program that goes back and forth between cached traces.
_RETRACES_TO_ANNOUNCE = 4
_EAGER_CONTROL_FLOW = frozenset({"scan", "while", "cond"})
_EAGER_COMPILES_TO_REPORT = 3

Activity = Literal["trace", "compile"]


@dataclass(frozen=True)
class Event:
    """One trace or compilation, for a timeline."""

    history: CallHistory
    activity: Activity
    start: float  # In seconds since watching began.
    seconds: float
    reason: str  # Why it happened again, if it did.


@dataclass
class _Expected:
    history: CallHistory
    trace: Trace
    moved: Trace | None


@dataclass
class _Tally:
    times: int = 0
    seconds: float = 0.0


class _ThisThread(threading.local):
    expected: _Expected | None = None


class CompileLog:
    def __init__(self, functions: LiveFunctions, found: FindingLog, coverage: Coverage) -> None:
        self.events: list[Event] = []
        self.others = 0  # Compilations of eager operations, and of libraries' own functions.
        self.began = time.perf_counter()
        self._functions, self._found, self._coverage = functions, found, coverage
        self._eager_loops: dict[Place, _Tally] = {}
        self._thread = _ThisThread()

    def expect(self, history: CallHistory, trace: Trace, moved: Trace | None = None) -> None:
        """Charge this thread's next compilations to `trace`.

        A cached trace compiles again if its arguments have moved to other devices. `moved` is what
        the history gains if that happens.
        """
        self._thread.expected = _Expected(history, trace, moved)

    def begin_call(self) -> None:
        """What compiles next is not an earlier call's, unless that call is still being lowered."""
        if self._thread.expected is None:
            return
        if not jax_frames.is_lowering(libraries.frames_inside_the_users_call()):
            self._thread.expected = None

    def compiled(self, seconds: float, function_name: str) -> None:
        if not hooks.is_unwatched():
            with self._coverage.guarding("retrace", "recording a compilation"):
                self._count(seconds, function_name)

    def spend(self, history: CallHistory, trace: Trace, activity: Activity, seconds: float) -> None:
        history.spend(trace, seconds)
        if len(self.events) < _MOST_EVENTS:
            start = time.perf_counter() - seconds - self.began
            reason = retraces.reason(trace) if trace.is_retrace else ""
            self.events.append(Event(history, activity, start, seconds, reason))
        else:
            why = f"A report's timeline stops after {_MOST_EVENTS:,} traces and compiles."
            self._coverage.note("retrace", why)

    def findings(self) -> Iterator[Finding]:
        for history in self._functions.histories.values():
            with self._coverage.guarding("retrace", f"comparing the traces of `{history.name}`"):
                yield from list(retraces.retraces_of(history))
        for place, tally in self._eager_loops.items():
            if tally.times >= _EAGER_COMPILES_TO_REPORT:
                yield retraces.eager_recompiles(place, tally.times, tally.seconds)

    def _count(self, seconds: float, function_name: str) -> None:
        frames = libraries.frames_inside_the_users_call()
        eager = jax_frames.eager_operation(frames)
        if not eager and jax_frames.is_in_a_backward_pass(frames):
            self._expect_a_backward_pass(function_name)
        if not eager and self._thread.expected:
            self._charge(self._thread.expected, seconds)
            return
        self.others += 1
        is_solver = not eager and jax_frames.is_solving_ode(frames)
        if (is_solver or eager in _EAGER_CONTROL_FLOW) and not libraries.is_in_a_numpyro_model():
            self._count_an_eager_loop(seconds)

    def _expect_a_backward_pass(self, function_name: str) -> None:
        """An unjitted `grad` compiles each jit's backward pass long after that jit was called."""
        self._thread.expected = None
        for live in self._functions:
            if getattr(live.function, "__name__", "") == function_name and live.history.traces:
                self.expect(live.history, live.history.traces[-1])

    def _charge(self, expected: _Expected, seconds: float) -> None:
        history, trace = expected.history, expected.moved or expected.trace
        if expected.moved:
            history.add(expected.moved)
            expected.moved = None
        history.compiles += 1
        self.spend(history, trace, "compile", seconds)
        if self._found.has_listener and history.compiles >= _RETRACES_TO_ANNOUNCE:
            for found in retraces.retraces_of(history):
                self._found.announce(found)

    def _count_an_eager_loop(self, seconds: float) -> None:
        place = current_place()
        if place is None:
            return
        tally = self._eager_loops.setdefault(place, _Tally())
        tally.times += 1
        tally.seconds += seconds
        if tally.times == _EAGER_COMPILES_TO_REPORT:
            self._found.announce(retraces.eager_recompiles(place, tally.times, tally.seconds))
