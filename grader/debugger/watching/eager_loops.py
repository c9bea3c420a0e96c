"""A loop outside any jit keeps the trace of its body too, so that can go stale."""

import functools
import inspect
import weakref
from collections.abc import Callable
from typing import Any

from grader.debugger.findings import Finding
from grader.debugger.watching.coverage import Coverage
from grader.debugger.watching.history import Trace
from grader.debugger.watching.stale import stale_findings
from grader.debugger.watching.trace_log import Guarded, TraceLog
from grader.tracing import jax_tracers, lines
from grader.tracing.places import current_place, is_user_file
from grader.tracing.signature import Signature

# The position of each loop's body.
LOOPS = {"scan": 0, "while_loop": 1, "fori_loop": 2}


class LoopLog:
    def __init__(self, note: Callable[[Finding], None], coverage: Coverage) -> None:
        self._note, self._coverage = note, coverage
        self._traces: weakref.WeakKeyDictionary[Any, list[Trace]] = weakref.WeakKeyDictionary()

    def watched(self, loop: Any) -> Any:
        @functools.wraps(loop)
        def watching(*args: Any, **kwargs: Any) -> Any:
            __tracebackhide__ = True
            body = next(iter(args[LOOPS[loop.__name__] :]), None)
            is_theirs = inspect.isfunction(body) and is_user_file(body.__code__.co_filename)
            if not is_theirs or jax_tracers.open_recording() is not None:
                return loop(*args, **kwargs)
            log = TraceLog(body)
            with lines.following(Guarded(log, self._coverage)):
                result = loop(*args, **kwargs)
            with self._coverage.guarding("stale-capture", "looking at a loop outside jit"):
                self._ran(body, log)
            return result

        return watching

    def _ran(self, body: Any, log: TraceLog) -> None:
        if log.ran:
            unknown = Signature({}, frozenset())
            trace = Trace(None, unknown, unknown, current_place())
            trace.captures, trace.frozen = log.captures.finish(), log.captures.frozen
            self._traces[body] = [*self._traces.get(body, [])[:1], trace]
        elif len(traces := self._traces.get(body, [])) == 1:  # Of several, any may have been used.
            for found in stale_findings(body.__name__, traces[0]):
                fix = "pass it in the loop's carry, or as an argument of a jit around the loop."
                self._note(found.advising(fix))
