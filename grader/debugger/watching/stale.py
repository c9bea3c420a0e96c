"""Say why a value went stale."""

import inspect
import re
from collections.abc import Iterator
from typing import Any

import jax

from grader.debugger.evidence import value_of
from grader.debugger.findings import Finding, Remedy, finding
from grader.debugger.watching.captures import Capture
from grader.debugger.watching.history import Trace, root_of
from grader.tracing import jax_equations, jax_tracers, libraries, source
from grader.tracing.places import Place
from grader.tracing.signature import array_type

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


def _fix(capture: Capture) -> Remedy | str:
    if str(getattr(capture.value, "__module__", "")).startswith("optax."):
        return (
            "keep one optimiser. To change its rate, give it a schedule, or build it with "
            "`optax.inject_hyperparams`, which keeps the rate in its state."
        )
    if inspect.isroutine(capture.value):
        return "after redefining a function that a jitted one calls, run `jax.clear_caches()`."
    if libraries.nnx_state(capture.value):
        return (
            "pass the module as an argument of a function under `nnx.jit`, which reads its state "
            "on every call. Do not close over it, or make it static."
        )
    if capture.hides_parameter:
        return (
            f"the jitted function is passed its own `{root_of(capture.name)}`, but this line reads "
            "another of that name from outside. Hand the argument on to this function."
        )
    if capture.argument:
        return (
            f"`{root_of(capture.argument)}` is static, and its hash and `==` miss this change. "
            f"Pass `{capture.name}` as a traced argument of its own."
        )
    advice = f"pass `{capture.name}` to the jitted function as an argument."
    return Remedy(
        "pass-the-capture", advice, (capture.name,), value_of(capture.name, capture.value)
    )


def _most_precise(captures: list[Capture]) -> list[Capture]:
    """A changed parameter changes every module around it too."""
    modules = [each for each in captures if libraries.is_nnx_module(each.value)]
    variables = [each for each in captures if libraries.is_nnx_variable(each.value)]
    hidden = [*modules, *variables[1:]] if variables else modules[1:]
    return [each for each in captures if not any(each is other for other in hidden)]


def _lost_update(function: str, argument: str, place: Place) -> Finding:
    why = (
        f"`{function}` changes `{argument}` in place, but `jax.jit` hands it a copy, and the "
        f"copy is not returned. So your `{argument}` keeps its old state."
    )
    fix = (
        "use `nnx.jit` in place of `jax.jit`, which writes the changes back after each call. So "
        "do `nnx.grad` and `nnx.vmap`, if the module passes through those."
    )
    return finding("stale-capture", place, argument, why, fix)


def ignored_twins(
    arguments: dict[str, Any], captures: list[Capture], jaxpr: Any
) -> Iterator[tuple[str, Place]]:
    """Yield each part of an argument that a trace ignored, for a global of the same name."""
    outside = {each.name: each for each in captures if each.name.isidentifier()}
    for name, tree in arguments.items():
        for path, part in source.contents(tree, name, depth=1):
            capture = outside.get(re.findall(r"\w+", path)[-1]) if path != name else None
            if capture and _is_shaped_alike(part, capture.value):
                program = jax_equations.open_jaxpr(jaxpr)
                read = {id(v) for equation in program.eqns for v in equation.invars}
                read |= set(map(id, program.outvars))
                if read.isdisjoint(
                    id(jax_tracers.variable_of(leaf)) for leaf in jax.tree.leaves(part)
                ):
                    yield path, capture.place


def _is_shaped_alike(traced: Any, captured: Any) -> bool:
    leaves, others = jax.tree.leaves(traced), jax.tree.leaves(captured)
    are_traced = bool(leaves) and all(isinstance(leaf, jax.core.Tracer) for leaf in leaves)
    return are_traced and list(map(array_type, leaves)) == list(map(array_type, others))


def _wrong_twin(function: str, path: str, place: Place) -> Finding:
    name = re.findall(r"\w+", path)[-1]
    why = (
        f"`{function}` is given `{path}`, and never reads it. This line reads another `{name}` of "
        "the same shapes from outside, which stays as it was at the first call."
    )
    return finding("stale-capture", place, name, why, f"write `{path}` here.")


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
        for capture in _most_precise([each for each in trace.captures if each.change()])
        if (change := capture.change())
    ]
    for sort, text, place in trace.frozen:
        if sort == "update":
            found.append(_lost_update(name, text, place))
            continue
        if sort == "twin":
            found.append(_wrong_twin(name, text, place))
            continue
        does, fix = _FROZEN[sort]
        why = (
            f"`{text}` {does}, which happened once, when `{name}` was traced. A later call "
            "reused that trace, so it got the same value."
        )
        argument = text if sort == "counter" and text.startswith("self.") else None
        found.append(finding("stale-capture", place, argument, why, fix))
    return found
