"""The jitted functions that may be called again, and what to check on each of their calls."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import Any

from grader.debugger.findings import Finding
from grader.debugger.watching.history import CallHistory, Trace
from grader.debugger.watching.keys import StepKey
from grader.debugger.watching.nan_gradients import GradientProgram
from grader.debugger.watching.stale import stale_findings
from grader.debugger.watching.time_budget import TimeBudget
from grader.tracing import compat
from grader.tracing.places import Place, is_user_file
from grader.tracing.signature import Signature, changes

_MOST_FUNCTIONS, _MOST_SUSPECTS = 256, 8


@dataclass
class LiveFunction:
    """One function object. A `lambda` in a loop makes many, and they share one history."""

    function: Any
    history: CallHistory
    suspects: list[Trace] = field(default_factory=list)  # Its traces that could go stale.
    budget: TimeBudget = field(default_factory=TimeBudget)  # For looking at the suspects.
    calls_skipped: int = 0
    # The rest describe its latest trace.
    parts: compat.JitParts | None = None
    keys: list[StepKey] = field(default_factory=list)
    gradient: GradientProgram | None = None

    def suspect(self, trace: Trace) -> None:
        self.suspects = [*self.suspects, trace][-_MOST_SUSPECTS:]

    def stale_values(self, key: Callable[[], Signature]) -> list[Finding]:
        """What is out of date in the trace that a cached call has used. Each is given once.

        `key` gives the call's signature, which is slow to work out and seldom needed.
        """
        if not any(map(_may_be_stale, self.suspects)):
            return []
        signature = key()
        own = (each for each in reversed(self.history.traces) if each.function is self.function)
        used = next((each for each in own if not changes(each.key, signature)), None)
        if used is None:
            return []
        for capture in used.captures:
            capture.follow(signature.static_values)
        found = list(stale_findings(self.history.name, used))
        used.frozen = []
        used.captures = [capture for capture in used.captures if not capture.change()]
        return found


class LiveFunctions:
    """Holds only the most recently called, so that a long run does not grow."""

    def __init__(self) -> None:
        self.histories: dict[tuple[str, CodeType], CallHistory] = {}
        self._by_id: OrderedDict[int, LiveFunction] = OrderedDict()

    def __iter__(self) -> Iterator[LiveFunction]:
        return iter(self._by_id.values())

    def get(self, function: Any) -> LiveFunction | None:
        return self._by_id.get(id(function))

    def mark_called(self, function: Any) -> None:
        self._by_id.move_to_end(id(function))

    def remember(self, function: Any, code: CodeType) -> LiveFunction:
        if id(function) not in self._by_id:
            self._by_id[id(function)] = LiveFunction(function, self._history_of(code))
            if len(self._by_id) > _MOST_FUNCTIONS:
                self._by_id.popitem(last=False)
        return self._by_id[id(function)]

    def forget_functions(self) -> None:
        """Let go of the function objects. Their histories stay."""
        self._by_id.clear()

    def _history_of(self, code: CodeType) -> CallHistory:
        # Code objects compare equal across files, so the file is part of the key.
        identity = (code.co_filename, code)
        if identity not in self.histories:
            name = code.co_qualname.rpartition("<locals>.")[2]
            is_users = is_user_file(code.co_filename)
            place = Place(code.co_filename, code.co_firstlineno) if is_users else None
            self.histories[identity] = CallHistory(name, place)
        return self.histories[identity]


def _may_be_stale(trace: Trace) -> bool:
    return bool(trace.frozen) or any(each.argument or each.change() for each in trace.captures)
