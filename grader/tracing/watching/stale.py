"""Say why a value went stale."""

import inspect

from grader.tracing.findings import Finding, finding
from grader.tracing.watching.captures import Capture
from grader.tracing.watching.history import Trace

# For each sort of thing that a trace freezes: what it does, and the fix.
_FROZEN = {
    "clock": ("uses the clock", "read the time outside the jitted function, and pass it in."),
    "random": (
        "uses host randomness",
        "pass in a `jax.random` key, split anew for each call, and draw from that.",
    ),
    "iterator": (
        "advances a Python iterator",
        "take the next item outside the jitted function, and pass it in.",
    ),
    "counter": (
        "is updated by Python",
        "pass it in as an argument, and return the updated value.",
    ),
}


def _fix(capture: Capture) -> str:
    if inspect.isroutine(capture.value):
        return "after redefining a function that a jitted one calls, run `jax.clear_caches()`."
    other = ", or register its class as a pytree" if capture.argument else ""
    return f"pass `{capture.name}` to the jitted function as an argument{other}."


def stale_findings(name: str, trace: Trace) -> list[Finding]:
    found = [
        finding(
            "stale-capture",
            capture.place,
            capture.argument,
            f"`{capture.name}` was read once, when `{name}` was traced, and has since {change}. "
            "A later call reused that trace, so it still used the old value.",
            _fix(capture),
        )
        for capture in trace.captures
        if (change := capture.change())
    ]
    for sort, text, place in trace.frozen:
        does, fix = _FROZEN[sort]
        why = (
            f"`{text}` {does}, which happened once, when `{name}` was traced. A later call "
            "reused that trace, so it got the same value."
        )
        argument = text if sort == "counter" and text.startswith("self.") else None
        found.append(finding("stale-capture", place, argument, why, fix))
    return found
