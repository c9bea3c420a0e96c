"""Every trace of one piece of the user's code."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from grader.debugger.watching.captures import Capture
from grader.debugger.watching.placement import Placement, placement_changes
from grader.tracing.places import Place
from grader.tracing.signature import Change, Signature, changes, setting_changes

_KEPT, CALLS_COMPARED = 64, 8
_IN_A_TREE = ("structure", "metadata", "identity")


@dataclass
class Trace:
    function: Any  # the object that jit wraps, which is part of the cache key
    key: Signature  # as jit sees the call
    signature: Signature  # as the user's function does, which differs behind a library's wrapper
    called_at: Place | None
    nested: bool = False  # traced inside another trace, so not compiled on its own
    seconds: float = 0.0
    is_retrace: bool = False
    new_function: bool = False
    changes: list[Change] = field(default_factory=list)
    captures: list[Capture] = field(default_factory=list)
    frozen: list[tuple[str, str, Place]] = field(default_factory=list)
    stack: tuple[Place, ...] = ()
    library: str = ""  # whose jit it was, if not JAX's own
    settings: dict[str, Any] = field(default_factory=dict)  # what that library treats as static
    placements: dict[str, Placement] = field(default_factory=dict)


@dataclass
class CallHistory:
    name: str
    defined_at: Place | None
    has_unknown_past: bool = False  # it may have been traced before watching began
    alternates: bool = False  # an earlier trace was used again after a later one was made
    calls_to_compare: int = 0  # how many more cached calls may be examined to find that out
    calls: int = 0
    trace_count: int = 0
    compiles: int = 0
    seconds: float = 0.0
    retrace_seconds: float = 0.0
    traces: deque[Trace] = field(default_factory=lambda: deque(maxlen=_KEPT))

    def add(self, trace: Trace) -> None:
        """Note a trace, and how it differs from the nearest earlier one."""
        same = [earlier for earlier in self.traces if earlier.function == trace.function]
        earlier = reversed(same or self.traces)
        trace.is_retrace = bool(self.traces)
        trace.new_function = trace.is_retrace and not same
        trace.changes = min((_changes(old, trace) for old in earlier), key=len, default=[])
        self.traces.append(trace)
        self.alternates, self.calls_to_compare = False, CALLS_COMPARED * trace.is_retrace

    def reused(self, function: Any, key: Callable[[], Signature]) -> None:
        """Note a cached call."""
        self.calls += 1
        if self.calls_to_compare and not self.alternates:
            self.calls_to_compare -= 1
            latest = self.traces[-1]
            self.alternates = latest.function != function or bool(changes(latest.key, key()))

    def spend(self, trace: Trace, seconds: float) -> None:
        trace.seconds += seconds
        self.seconds += seconds
        self.retrace_seconds += seconds * trace.is_retrace


def _changes(old: Trace, new: Trace) -> list[Change]:
    found = changes(old.signature, new.signature)
    settings = setting_changes(old.settings, new.settings)
    if settings:
        # These name the user's own attribute, where the tree's metadata is the library's.
        in_a_tree = {root_of(c.path) for c in found if c.aspect in _IN_A_TREE or c.of_nnx_module}
        found = [c for c in found if c.aspect in ("shape", "dtype", "weak type")]
        for change in settings:
            is_metadata = change.aspect == "static value" and root_of(change.path) in in_a_tree
            found.append(replace(change, aspect="metadata") if is_metadata else change)
    return found or placement_changes(old.placements, new.placements)


def root_of(path: str) -> str:
    return re.split(r"[.\[]|'s attribute", path)[0]
