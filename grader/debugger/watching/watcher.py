"""Hook into JAX's two call paths, and keep a history for each jitted function."""

import contextlib
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from types import FrameType
from typing import Any, Literal

import jax

from grader.debugger.findings import KINDS, Finding
from grader.debugger.watching import bloat, retraces
from grader.debugger.watching.captures import Capture
from grader.debugger.watching.coverage import Coverage
from grader.debugger.watching.donations import note_donations
from grader.debugger.watching.eager_loops import LOOPS, LoopLog
from grader.debugger.watching.history import CallHistory, Trace
from grader.debugger.watching.keys import KeyLog, StepKey
from grader.debugger.watching.nan_gradients import GradientLog, GradientProgram
from grader.debugger.watching.ownership import (
    belongs_to_jax,
    code_behind_a_library,
    innermost,
    is_being_shown,
    library_that_made,
    own_code,
)
from grader.debugger.watching.placement import placements
from grader.debugger.watching.stale import ignored_twins, stale_findings
from grader.debugger.watching.syncs import HOT_CALLS, READS, SyncLog
from grader.debugger.watching.time_budget import TimeBudget
from grader.debugger.watching.trace_log import Guarded, TraceLog
from grader.tracing import compat, hooks, jax_equations, jax_frames, jax_settings, libraries, lines
from grader.tracing.places import (
    Place,
    current_place,
    current_stack,
    is_user_file,
)
from grader.tracing.signature import (
    Signature,
    changes,
    named_arguments,
    signature_of,
    static_names,
)
from grader.words import count

_LIVE_FUNCTIONS, _CALLS_FOR_KEYS, _MOST_EVENTS = 256, 50, 5000
# A few retraces may yet turn out to be a program that goes back and forth between cached traces.
_RETRACES_TO_ANNOUNCE = 4
_EAGER_CONTROL_FLOW = frozenset({"scan", "while", "cond"})


@dataclass
class _Live:
    """A function object that may be called again."""

    function: Any
    history: CallHistory
    suspects: list[Trace] = field(default_factory=list)  # its traces that could go stale
    allowance: TimeBudget = field(default_factory=TimeBudget)  # for looking at those
    calls_skipped: int = 0
    parts: compat.JitParts | None = None  # of its latest trace
    keys: list[StepKey] = field(default_factory=list)
    gradient: GradientProgram | None = None


@dataclass(frozen=True)
class Event:
    """One trace or compilation, for a timeline."""

    history: CallHistory
    activity: Literal["trace", "compile"]
    start: float  # In seconds since watching began.
    seconds: float
    reason: str  # Why it happened again, if it did.


class Watcher:
    def __init__(self, announce: Callable[[Finding], None] | None = None) -> None:
        """`announce` is called with each finding as soon as it is made."""
        self.histories: dict[Any, CallHistory] = {}
        self.coverage = Coverage()
        self.events: list[Event] = []
        self.sees_traces = False
        self.seconds = 0.0  # How long it watched.
        self._announce_to, self._announced = announce, set[tuple[str, str, int]]()
        self._renew_hook: Callable[[], None] = lambda: None
        self.other_compiles = 0  # of eager operations, and of libraries' own functions
        self._found: dict[tuple[str, str, int], Finding] = {}
        self._live: OrderedDict[int, _Live] = OrderedDict()
        self._traced_before: set[int] = set()
        self._eager: dict[Place, list[float]] = {}
        self._thread = threading.local()
        self._undo = contextlib.ExitStack()
        self._keys, self._gradients = KeyLog(self._note), GradientLog(self._note, self.coverage)
        self._syncs, self._loops = SyncLog(self._announce), LoopLog(self._note, self.coverage)

    def start(self) -> None:
        self._began, guarding = time.perf_counter(), self.coverage.guarding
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
        jax_settings.add_compile_listener(self._compiled)
        self._undo.callback(jax_settings.remove_compile_listener, self._compiled)

    def stop(self) -> None:
        self._undo.close()
        self._gradients.finish()
        self._live.clear()
        self.seconds = time.perf_counter() - self._began
        is_hot = any(history.calls >= HOT_CALLS for history in self.histories.values())
        if is_hot and jax.default_backend() == "cpu":
            why = "On a CPU, `np.asarray` reads an array without JAX, so that wait is not seen."
            self.coverage.note("host-sync", why)

    def findings(self) -> list[Finding]:
        found = [*self._found.values(), *self._retraces(), *self._syncs.findings()]
        heard = (each for each in found if not each.is_silenced)
        return sorted(heard, key=lambda each: KINDS.index(each.kind))

    def _retraces(self) -> Iterator[Finding]:
        for history in self.histories.values():
            with self.coverage.guarding("retrace", f"comparing the traces of `{history.name}`"):
                yield from list(retraces.retraces_of(history))
        for place, (times, seconds) in self._eager.items():
            if times >= 3:
                yield retraces.eager_recompiles(place, int(times), seconds)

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
            return self._follow(parts, args, kwargs, proceed)
        finally:
            self._renew_hook()

    def _follow(
        self, parts: compat.JitParts, args: Any, kwargs: Any, proceed: Callable[[], Any]
    ) -> Any:
        __tracebackhide__ = True
        state = vars(self._thread)
        active: list[TraceLog] = state.setdefault("active", [])
        if (
            not active
            and state.get("compiling")
            and not jax_frames.is_lowering(libraries.frames_inside_the_users_call())
        ):
            # Whatever compiles next belongs to this call.
            state["compiling"] = state["moved"] = None
        if belongs_to_jax(parts.function) or is_being_shown(parts.function):
            return proceed()
        if active and own_code(parts.function) is None:
            return proceed()  # A library's jit within a trace: the outer log sees what it runs.
        log, began = TraceLog(parts.function), time.perf_counter()
        if not active:
            self._keys.constant_seeds.clear()
        active.append(log)
        try:
            with (
                lines.following(Guarded(log, self.coverage)),
                hooks.untraced_primitives(lines.is_alone),
            ):
                outcome = proceed()
        finally:
            active.pop()
        seconds = time.perf_counter() - began
        with self.coverage.guarding("all", "recording a trace"):
            note_donations(parts, args, kwargs)
            if not log.ran:
                self._cached(parts.function, args, kwargs, parts)
            elif not any(log.entry and outer.entry_frame == log.entry_frame for outer in active):
                self._traced(parts, args, kwargs, log, outcome, seconds, nested=bool(active))
        return outcome

    def _fast_call(self, jitted: Any, args: Any, kwargs: Any, output: Any) -> None:
        try:
            function = compat.jitted_function(jitted)
            if id(function) in self._live or not (hooks.is_unwatched() or belongs_to_jax(function)):
                self._cached(function, args, kwargs, jitted)
                live = self._live.get(id(function))
                if live:
                    self._examine(live, jitted, args, kwargs, output)
        except Exception as error:
            self.coverage.failed("all", "recording a cached call", error)

    def _examine(self, live: _Live, jitted: Any, args: Any, kwargs: Any, output: Any) -> None:
        parts = live.parts = live.parts or compat.jit_parts(jitted)
        if parts is None:
            return
        note_donations(parts, args, kwargs)
        if live.gradient:
            self._gradients.ran(live.gradient, lambda: _traced_leaves(parts, args, kwargs), output)
        if live.keys and live.history.calls < _CALLS_FOR_KEYS:
            arguments = named_arguments(parts.function, args, kwargs)
            for key in live.keys:
                self._note(key.called(live.history.name, arguments, output))

    def _traced(
        self,
        parts: compat.JitParts,
        args: Any,
        kwargs: Any,
        log: TraceLog,
        outcome: Any,
        seconds: float,
        *,
        nested: bool,
    ) -> None:
        function, code = parts.function, log.entry or own_code(parts.function)
        program = jax_equations.traced_program(outcome)
        name = code.co_name if code else "a library's function"
        gradient = self._gradients.traced(program[0], name) if program and not nested else None
        if program is None:
            self.coverage.note(
                "nan-gradient", "This JAX does not show the programs that it traces."
            )
        through = libraries.library_call(libraries.frames_inside_the_users_call())
        if through and code and not nested:  # It goes by the name that the user called.
            code = getattr(through.function, "__code__", code)
        made_by = None if through or nested or code else library_that_made(function)
        if made_by:
            code = innermost(function).__code__
        if code is None:
            return
        key = signature = _signature(parts, args, kwargs)
        if log.entry and own_code(function) is not log.entry:
            signature = _as_the_user_sees_it(log.entry_arguments)
        live = self._remember(function, code)
        history, captures = live.history, log.captures.finish()
        live.parts, live.gradient, self._syncs.latest = parts, gradient, history
        live.keys = [
            StepKey(name, place)
            for name, value in log.entry_arguments.items()
            if not through and (place := self._keys.was_used(value))
        ]
        if not nested:
            live.keys += [
                StepKey(None, drawn, made) for made, drawn in self._keys.constant_seeds[:1]
            ]
        trace = Trace(function, key, signature, current_place(), nested, stack=current_stack())
        trace.library = made_by or ""
        if through:
            trace.library = through.library
            trace.settings = libraries.settings_of(through.arguments or log.entry_arguments)
        if not nested:
            given = through.arguments if through else named_arguments(function, args, kwargs)
            trace.placements = placements(given)
        trace.captures, trace.frozen = captures, log.captures.frozen
        if log.lost_updates and trace.called_at and not through and not nested:
            trace.frozen.append(("update", log.lost_updates[0], trace.called_at))
        for path, place in (
            ignored_twins(log.entry_arguments, captures, program[0]) if program else ()
        ):
            trace.frozen.append(("twin", path, place))
        self._note_what_is_sampled(history, log, captures)
        history.has_unknown_past |= not history.traces and id(function) in self._traced_before
        history.add(trace)
        history.calls += 1
        history.trace_count += 1
        self._spend(history, trace, "trace", seconds)
        if captures or trace.frozen:
            live.suspects = [*live.suspects[-7:], trace]
        if not nested:
            self._thread.compiling = history, trace
        self._note(bloat.unrolled_loop(log.loops))
        if program and history.defined_at:
            self._note(
                bloat.large_constant(
                    program[1], [*captures, *log.captures.arrays], history.defined_at
                )
            )

    def _note_what_is_sampled(
        self, history: CallHistory, log: TraceLog, captures: list[Capture]
    ) -> None:
        if log.captures.has_stopped:
            why = f"Only the first few thousand lines that `{history.name}` runs were followed."
            self.coverage.note("stale-capture", why)
        for capture in (each for each in captures if each.is_sampled):
            why = f"`{capture.name}` is large, so a change to a small part of it may be missed."
            self.coverage.note("stale-capture", why)

    def _spend(
        self,
        history: CallHistory,
        trace: Trace,
        activity: Literal["trace", "compile"],
        seconds: float,
    ) -> None:
        history.spend(trace, seconds)
        if len(self.events) < _MOST_EVENTS:
            start = time.perf_counter() - seconds - self._began
            reason = retraces.reason(trace) if trace.is_retrace else ""
            self.events.append(Event(history, activity, start, seconds, reason))
        else:
            why = f"A report's timeline stops after {_MOST_EVENTS:,} traces and compiles."
            self.coverage.note("retrace", why)

    def _remember(self, function: Any, code: Any) -> _Live:
        if id(function) not in self._live:
            identity = (code.co_filename, code)
            if identity not in self.histories:
                mine = is_user_file(code.co_filename)
                place = Place(code.co_filename, code.co_firstlineno) if mine else None
                self.histories[identity] = CallHistory(
                    code.co_qualname.rpartition("<locals>.")[2], place
                )
            self._live[id(function)] = _Live(function, self.histories[identity])
            if len(self._live) > _LIVE_FUNCTIONS:
                self._live.popitem(last=False)
        return self._live[id(function)]

    def _cached(self, function: Any, args: Any, kwargs: Any, jitted: Any) -> None:
        def key() -> Signature:
            parts = jitted if isinstance(jitted, compat.JitParts) else compat.jit_parts(jitted)
            assert parts
            return _signature(parts, args, kwargs)

        if id(function) in self._live:
            self._live.move_to_end(id(function))
        elif code := own_code(function):  # It was traced before we began.
            signature = key()
            history = self._remember(function, code).history
            if not history.traces:
                history.add(Trace(function, signature, signature, current_place()))
                why = f"`{history.name}` was traced before watching began."
                self.coverage.note("stale-capture, key-reuse and nan-gradient", why)
        elif code := code_behind_a_library():
            self._remember(function, code)
        else:
            return
        live = self._live[id(function)]
        live.history.reused(function, key)
        self._syncs.latest = live.history
        if isinstance(jitted, compat.JitParts) and live.history.traces:
            self._thread.compiling = live.history, live.history.traces[-1]
            self._thread.moved = _moved(live.history, key(), function, args, kwargs)
        if live.suspects:
            with live.allowance.spent() as may:
                if may:
                    self._look_for_stale_values(live, key)
                else:
                    self._skip_a_call(live)

    def _skip_a_call(self, live: _Live) -> None:
        live.calls_skipped += 1
        why = (
            f"To save time, {count(live.calls_skipped, 'call')} of `{live.history.name}` went "
            "unexamined, so a brief change to what it reads may be missed."
        )
        self.coverage.note("stale-capture", why, live.history.name)

    def _look_for_stale_values(self, live: _Live, key: Callable[[], Signature]) -> None:
        if not any(
            trace.frozen or any(each.argument or each.change() for each in trace.captures)
            for trace in live.suspects
        ):
            return
        signature = key()
        used = (t for t in reversed(live.history.traces) if t.function is live.function)
        trace = next((t for t in used if not changes(t.key, signature)), None)
        if trace:
            for capture in trace.captures:
                capture.follow(signature.static_values)
            for stale in stale_findings(live.history.name, trace):
                self._note(stale)
            trace.frozen, trace.captures = [], [c for c in trace.captures if not c.change()]

    def _compiled(self, seconds: float, function_name: str) -> None:
        if not hooks.is_unwatched():
            with self.coverage.guarding("retrace", "recording a compilation"):
                self._count_compilation(seconds, function_name)

    def _expect_a_backward_compilation(self, function_name: str) -> None:
        """An unjitted `grad` compiles each jit's backward pass long after that jit was called."""
        self._thread.compiling = self._thread.moved = None
        for live in self._live.values():
            if getattr(live.function, "__name__", "") == function_name and live.history.traces:
                self._thread.compiling = live.history, live.history.traces[-1]

    def _count_compilation(self, seconds: float, function_name: str) -> None:
        frames = libraries.frames_inside_the_users_call()
        eager = jax_frames.eager_operation(frames)
        if not eager and jax_frames.is_in_a_backward_pass(frames):
            self._expect_a_backward_compilation(function_name)
        if not eager and (compiling := getattr(self._thread, "compiling", None)):
            history, trace = compiling
            moved = vars(self._thread).pop("moved", None)
            if moved:
                history.add(trace := moved)
            history.compiles += 1
            self._spend(history, trace, "compile", seconds)
            self._announce_retraces(history)
            return
        self.other_compiles += 1
        is_solver = not eager and jax_frames.is_solving_ode(frames)
        is_loop = is_solver or eager in _EAGER_CONTROL_FLOW
        if is_loop and not libraries.is_in_a_numpyro_model() and (place := current_place()):
            tally = self._eager.setdefault(place, [0, 0.0])
            tally[0], tally[1] = tally[0] + 1, tally[1] + seconds
            if tally[0] == 3:
                self._announce(retraces.eager_recompiles(place, 3, tally[1]))

    def _note(self, found: Finding | None) -> None:
        if found:
            self._found.setdefault((found.kind, found.file, found.line), found)
            self._announce(found)

    def _announce_retraces(self, history: CallHistory) -> None:
        if self._announce_to and history.compiles >= _RETRACES_TO_ANNOUNCE:
            for found in retraces.retraces_of(history):
                self._announce(found)

    def _announce(self, found: Finding) -> None:
        identity = found.kind, found.file, found.line
        if self._announce_to and identity not in self._announced and not found.is_silenced:
            self._announced.add(identity)
            self._announce_to(found)


def _moved(
    history: CallHistory, key: Signature, function: Any, args: Any, kwargs: Any
) -> Trace | None:
    """What to record if this call compiles although its trace was cached."""
    same = next((t for t in reversed(history.traces) if not changes(t.key, key)), None)
    if same is None or not same.placements:
        return None
    through = libraries.library_call(libraries.frames_inside_the_users_call())
    now = placements(through.arguments if through else named_arguments(function, args, kwargs))
    if not now or now == same.placements:
        return None
    return replace(same, placements=now, called_at=current_place(), seconds=0.0)


def _traced_leaves(parts: compat.JitParts, args: Any, kwargs: Any) -> list[Any]:
    static = static_names(parts.function, len(args), parts.static_argnums, parts.static_argnames)
    by_position = named_arguments(parts.function, args, {})
    groups = [v for n, v in by_position.items() if n not in static]
    return jax.tree.leaves((groups, {n: v for n, v in kwargs.items() if n not in static}))


def _signature(parts: compat.JitParts, args: Any, kwargs: Any) -> Signature:
    static = static_names(parts.function, len(args), parts.static_argnums, parts.static_argnames)
    return signature_of(named_arguments(parts.function, args, kwargs), static, kwargs)


def _as_the_user_sees_it(arguments: dict[str, Any]) -> Signature:
    static = [
        name
        for name, value in arguments.items()
        if not any(isinstance(leaf, jax.core.Tracer) for leaf in jax.tree.leaves(value))
    ]
    return signature_of(arguments, static)
