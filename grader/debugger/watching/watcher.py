"""Hook into JAX, and pass each call of a jitted function to the logs that look for problems.

A call takes one of two paths. On the *fast* path, JAX has a compiled program and runs it from C++.
On the *slow* path it goes through Python, and traces the function unless that trace is cached.
"""

import contextlib
import threading
import time
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any

import jax

from grader.debugger.findings import KINDS, Finding
from grader.debugger.watching import bloat
from grader.debugger.watching.compiles import CompileLog
from grader.debugger.watching.coverage import Coverage
from grader.debugger.watching.donations import note_donations
from grader.debugger.watching.eager_loops import LOOPS, LoopLog
from grader.debugger.watching.finding_log import FindingLog
from grader.debugger.watching.history import CallHistory, Trace
from grader.debugger.watching.jit_calls import TracedCall, WatchedCall
from grader.debugger.watching.keys import KeyLog, StepKey
from grader.debugger.watching.live_functions import LiveFunction, LiveFunctions
from grader.debugger.watching.nan_gradients import GradientLog
from grader.debugger.watching.ownership import (
    belongs_to_jax,
    code_behind_a_library,
    is_being_shown,
    own_code,
)
from grader.debugger.watching.syncs import HOT_CALLS, READS, SyncLog
from grader.debugger.watching.trace_log import Guarded, TraceLog
from grader.tracing import compat, hooks, jax_equations, jax_settings, lines
from grader.tracing.places import current_place
from grader.tracing.signature import Signature
from grader.words import count

_CALLS_FOR_KEYS = 50


class _ThisThread(threading.local):
    def __init__(self) -> None:
        self.open_traces: list[TraceLog] = []  # The outermost is first.


class Watcher:
    def __init__(self, announce: Callable[[Finding], None] | None = None) -> None:
        """`announce` is called with each finding as soon as it is made."""
        self.coverage = Coverage()
        self.sees_traces = False
        self.seconds = 0.0  # How long it watched.
        self._functions = LiveFunctions()
        self.histories = self._functions.histories
        self._found = FindingLog(announce)
        self.compiles = CompileLog(self._functions, self._found, self.coverage)
        self._keys = KeyLog(self._found.note)
        self._gradients = GradientLog(self._found.note, self.coverage)
        self._syncs = SyncLog(self._found.announce)
        self._loops = LoopLog(self._found.note, self.coverage)
        self._renew_hook: Callable[[], None] = lambda: None
        self._traced_before: set[int] = set()
        self._thread = _ThisThread()
        self._undo = contextlib.ExitStack()

    def start(self) -> None:
        self.compiles.began = time.perf_counter()
        guarding = self.coverage.guarding
        self._undo.enter_context(compat.reporting_unreadable(partial(self.coverage.failed, "all")))
        self._traced_before = compat.functions_traced_so_far() or set()
        with guarding("all", "hooking into jit"):
            self._undo.callback(hooks.hook_slow_calls(self._slow_call))
            self.sees_traces = True
        with guarding("all", "hooking into cached calls"):
            hook = hooks.hook_cached_calls(self._fast_call)
            self._undo.callback(hook.remove)
            self._renew_hook = hook.renew
        with guarding("key-reuse", "hooking into jax.random"):
            self._undo.callback(hooks.hook_key_uses(self._key_used))
        with guarding("nan-gradient", "hooking into grad"):
            self._undo.callback(hooks.hook_gradients(self._forward_pass))
            self._undo.callback(hooks.hook_first_runs(self._gradients.first_run))
        with guarding("host-sync", "hooking into arrays"):
            for name in READS:
                self._undo.callback(hooks.hook_reads(name, self._syncs.read))
        with guarding("stale-capture", "hooking into loops"):
            for name in LOOPS:
                self._undo.callback(hooks.hook_loops(name, self._loops.watched))
        jax_settings.add_compile_listener(self.compiles.compiled)
        self._undo.callback(jax_settings.remove_compile_listener, self.compiles.compiled)

    def stop(self) -> None:
        self._undo.close()
        self._gradients.finish()
        self._functions.forget_functions()
        self.seconds = time.perf_counter() - self.compiles.began
        is_hot = any(history.calls >= HOT_CALLS for history in self.histories.values())
        if is_hot and jax.default_backend() == "cpu":
            why = "On a CPU, `np.asarray` reads an array without JAX, so that wait is not seen."
            self.coverage.note("host-sync", why)

    def findings(self) -> list[Finding]:
        found = [*self._found.kept, *self.compiles.findings(), *self._syncs.findings()]
        heard = (each for each in found if not each.is_silenced)
        return sorted(heard, key=lambda each: KINDS.index(each.kind))

    def _key_used(self, function: str, key: Any, caller: FrameType) -> None:
        if not hooks.is_unwatched():
            with self.coverage.guarding("key-reuse", "following a key"):
                self._keys.used(function, key, caller)

    def _forward_pass(self, value: Any, pull_back: Any, function: Any, position: int) -> Any:
        with self.coverage.guarding("nan-gradient", "following a `grad`"):
            return self._gradients.forward_pass(value, pull_back, function, position)
        return pull_back

    def _slow_call(
        self, parts: compat.JitParts, args: Any, kwargs: Any, proceed: Callable[[], Any]
    ) -> Any:
        __tracebackhide__ = True
        if hooks.is_unwatched():
            return proceed()
        try:
            return self._follow(WatchedCall(parts, args, kwargs), proceed)
        finally:
            self._renew_hook()

    def _follow(self, call: WatchedCall, proceed: Callable[[], Any]) -> Any:
        """Let JAX go on with a slow call, and log the user's lines that it runs, if any."""
        __tracebackhide__ = True
        outer_traces = self._thread.open_traces
        nested = bool(outer_traces)
        if not nested:
            self.compiles.begin_call()
        if belongs_to_jax(call.function) or is_being_shown(call.function):
            return proceed()
        if nested and own_code(call.function) is None:
            return proceed()  # A library's jit within a trace: the outer log sees what it runs.
        log, began = TraceLog(call.function), time.perf_counter()
        if not nested:
            self._keys.constant_seeds.clear()
        outer_traces.append(log)
        try:
            with (
                lines.following(Guarded(log, self.coverage)),
                hooks.untraced_primitives(lines.is_alone),
            ):
                outcome = proceed()
        finally:
            outer_traces.pop()
        seconds = time.perf_counter() - began
        with self.coverage.guarding("all", "recording a trace"):
            note_donations(call.parts, call.args, call.kwargs)
            is_logged_outside = log.entry and any(
                outer.entry_frame == log.entry_frame for outer in outer_traces
            )
            if not log.ran:
                self._record_a_slow_cached_call(call)
            elif not is_logged_outside:
                self._record_a_trace(TracedCall(call, log, nested=nested), outcome, seconds)
        return outcome

    def _record_a_trace(self, traced: TracedCall, outcome: Any, seconds: float) -> None:
        function, log = traced.call.function, traced.log
        jaxpr, constants = jax_equations.traced_program(outcome) or (None, None)
        gradient = None
        if jaxpr is None:
            why = "This JAX does not show the programs that it traces."
            self.coverage.note("nan-gradient", why)
        elif not traced.nested:
            entry = log.entry or own_code(function)
            name = entry.co_name if entry else "a library's function"
            gradient = self._gradients.traced(jaxpr, name)
        if traced.code is None:
            return

        trace = traced.as_trace(jaxpr)
        live = self._functions.remember(function, traced.code)
        live.parts, live.gradient, live.keys = traced.call.parts, gradient, self._keys_of(traced)
        if trace.captures or trace.frozen:
            live.suspect(trace)

        history = self._syncs.latest = live.history
        history.has_unknown_past |= not history.traces and id(function) in self._traced_before
        history.add(trace)
        history.calls += 1
        history.trace_count += 1
        self._note_what_is_sampled(history, log, trace)
        self.compiles.spend(history, trace, "trace", seconds)
        if not traced.nested:
            self.compiles.expect(history, trace)

        self._found.note(bloat.unrolled_loop(log.loops))
        if constants is not None and history.defined_at:
            captured = [*trace.captures, *log.captures.arrays]
            self._found.note(bloat.large_constant(constants, captured, history.defined_at))

    def _keys_of(self, traced: TracedCall) -> list[StepKey]:
        """The random keys that a trace drew from, which later calls must not repeat."""
        keys = []
        if not traced.through:
            for name, value in traced.log.entry_arguments.items():
                drawn_at = self._keys.was_used(value)
                if drawn_at:
                    keys.append(StepKey(name, drawn_at))
        if not traced.nested and self._keys.constant_seeds:
            made_at, drawn_at = self._keys.constant_seeds[0]
            keys.append(StepKey(None, drawn_at, made_at))
        return keys

    def _note_what_is_sampled(self, history: CallHistory, log: TraceLog, trace: Trace) -> None:
        if log.captures.has_stopped:
            why = f"Only the first few thousand lines that `{history.name}` runs were followed."
            self.coverage.note("stale-capture", why)
        for capture in (each for each in trace.captures if each.is_sampled):
            why = f"`{capture.name}` is large, so a change to a small part of it may be missed."
            self.coverage.note("stale-capture", why)

    def _record_a_slow_cached_call(self, call: WatchedCall) -> None:
        """It may still compile, if its arguments are on other devices than before."""
        live = self._record_a_cached_call(call.function, call.key)
        if live and live.history.traces:
            history = live.history
            self.compiles.expect(history, history.traces[-1], call.moved_trace(history))

    def _fast_call(self, jitted: Any, args: Any, kwargs: Any, output: Any) -> None:
        def key() -> Signature:
            parts = compat.jit_parts(jitted)
            assert parts
            return WatchedCall(parts, args, kwargs).key()

        # This runs on every step of a program, where `coverage.guarding` would cost too much.
        try:
            function = compat.jitted_function(jitted)
            is_known = self._functions.get(function) is not None
            if not is_known and (hooks.is_unwatched() or belongs_to_jax(function)):
                return
            live = self._record_a_cached_call(function, key)
            if live:
                live.parts = live.parts or compat.jit_parts(jitted)
            if live and live.parts:
                self._examine(live, WatchedCall(live.parts, args, kwargs), output)
        except Exception as error:
            self.coverage.failed("all", "recording a cached call", error)

    def _examine(self, live: LiveFunction, call: WatchedCall, output: Any) -> None:
        """Look at the values of a call, which only the fast path has."""
        note_donations(call.parts, call.args, call.kwargs)
        if live.gradient:
            self._gradients.ran(live.gradient, call.traced_leaves, output)
        if live.keys and live.history.calls < _CALLS_FOR_KEYS:
            arguments = call.arguments()
            for key in live.keys:
                self._found.note(key.called(live.history.name, arguments, output))

    def _record_a_cached_call(
        self, function: Any, key: Callable[[], Signature]
    ) -> LiveFunction | None:
        """Returns None if the function is not the user's."""
        live = self._functions.get(function) or self._meet(function, key)
        if live is None:
            return None
        self._functions.mark_called(function)
        live.history.reused(function, key)
        self._syncs.latest = live.history
        if live.suspects:
            self._look_for_stale_values(live, key)
        return live

    def _meet(self, function: Any, key: Callable[[], Signature]) -> LiveFunction | None:
        """Begin to follow a function whose trace we did not see."""
        code = own_code(function)
        if code is None:
            code = code_behind_a_library()
            return self._functions.remember(function, code) if code else None
        signature = key()
        live = self._functions.remember(function, code)
        if not live.history.traces:
            live.history.add(Trace(function, signature, signature, current_place()))
            why = f"`{live.history.name}` was traced before watching began."
            self.coverage.note("stale-capture, key-reuse and nan-gradient", why)
        return live

    def _look_for_stale_values(self, live: LiveFunction, key: Callable[[], Signature]) -> None:
        with live.budget.spent() as has_time:
            if has_time:
                for found in live.stale_values(key):
                    self._found.note(found)
                return
            live.calls_skipped += 1
            why = (
                f"To save time, {count(live.calls_skipped, 'call')} of `{live.history.name}` went "
                "unexamined, so a brief change to what it reads may be missed."
            )
            self.coverage.note("stale-capture", why, live.history.name)
