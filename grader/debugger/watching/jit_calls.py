"""Describe one call of a jitted function, both as jit sees it and as its author does."""

from dataclasses import dataclass, replace
from types import CodeType
from typing import Any

import jax

from grader.debugger.watching.history import CallHistory, Trace
from grader.debugger.watching.ownership import innermost, library_that_made, own_code
from grader.debugger.watching.placement import placements
from grader.debugger.watching.stale import ignored_twins
from grader.debugger.watching.trace_log import TraceLog
from grader.tracing import compat, libraries
from grader.tracing.places import current_place, current_stack
from grader.tracing.signature import (
    Signature,
    changes,
    named_arguments,
    signature_of,
    static_names,
)


@dataclass(frozen=True)
class WatchedCall:
    parts: compat.JitParts
    args: Any
    kwargs: Any

    @property
    def function(self) -> Any:
        return self.parts.function

    def arguments(self) -> dict[str, Any]:
        return named_arguments(self.function, self.args, self.kwargs)

    def key(self) -> Signature:
        """What jit looks the call up by."""
        return signature_of(self.arguments(), self._static_names(), self.kwargs)

    def traced_leaves(self) -> list[Any]:
        """The arrays that the compiled program takes, in its own order."""
        static = self._static_names()
        by_position = named_arguments(self.function, self.args, {})
        positional = [value for name, value in by_position.items() if name not in static]
        by_keyword = {name: value for name, value in self.kwargs.items() if name not in static}
        return jax.tree.leaves((positional, by_keyword))

    def moved_trace(self, history: CallHistory) -> Trace | None:
        """What to record if this call compiles although its trace was cached."""
        key = self.key()
        same = next((each for each in reversed(history.traces) if not changes(each.key, key)), None)
        if same is None or not same.placements:
            return None
        through = libraries.library_call(libraries.frames_inside_the_users_call())
        now = placements(through.arguments if through else self.arguments())
        if not now or now == same.placements:
            return None
        return replace(same, placements=now, called_at=current_place(), seconds=0.0)

    def _static_names(self) -> frozenset[str]:
        numbers, names = self.parts.static_argnums, self.parts.static_argnames
        return static_names(self.function, len(self.args), numbers, names)


class TracedCall:
    """A call that has just been traced. It reads the stack, so make it while the call is on it.

    Attributes:
        through: The library's wrapper that the user called, such as `eqx.filter_jit`'s, if any.
        made_by: The library that wrote the jitted function itself, if one did.
        code: The code that the user knows the function by. It is None if none of it is theirs.
    """

    def __init__(self, call: WatchedCall, log: TraceLog, *, nested: bool) -> None:
        self.call, self.log, self.nested = call, log, nested
        self.through = libraries.library_call(libraries.frames_inside_the_users_call())
        self.made_by: str | None = None
        self.code: CodeType | None = log.entry or own_code(call.function)
        if nested:
            return
        if self.through and self.code:
            self.code = getattr(self.through.function, "__code__", self.code)
        elif not self.through and not self.code:
            self.made_by = library_that_made(call.function)
            self.code = innermost(call.function).__code__ if self.made_by else None

    def as_trace(self, jaxpr: Any) -> Trace:
        """The record for the function's history. `jaxpr` is None if this JAX does not show it."""
        call, log, through = self.call, self.log, self.through
        key = call.key()
        is_wrapped = log.entry and own_code(call.function) is not log.entry
        signature = _as_the_user_sees_it(log.entry_arguments) if is_wrapped else key
        trace = Trace(
            call.function, key, signature, current_place(), self.nested, stack=current_stack()
        )
        trace.library = through.library if through else self.made_by or ""
        if through:
            trace.settings = libraries.settings_of(through.arguments or log.entry_arguments)
        if not self.nested:
            trace.placements = placements(through.arguments if through else call.arguments())
        trace.captures, trace.frozen = log.captures.finish(), log.captures.frozen
        if log.lost_updates and trace.called_at and not through and not self.nested:
            trace.frozen.append(("update", log.lost_updates[0], trace.called_at))
        if jaxpr is not None:
            for path, place in ignored_twins(log.entry_arguments, trace.captures, jaxpr):
                trace.frozen.append(("twin", path, place))
        return trace


def _as_the_user_sees_it(arguments: dict[str, Any]) -> Signature:
    static = [
        name
        for name, value in arguments.items()
        if not any(isinstance(leaf, jax.core.Tracer) for leaf in jax.tree.leaves(value))
    ]
    return signature_of(arguments, static)
