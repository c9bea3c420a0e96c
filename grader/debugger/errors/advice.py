"""Fixes that remove a tracer altogether, whatever it was wanted for."""

import itertools
from collections.abc import Sequence
from types import FrameType

from grader.debugger.errors.blame import Blame
from grader.debugger.errors.failure import Failure
from grader.debugger.findings import Finding, Remedy, finding
from grader.tracing import jax_frames, source
from grader.tracing.places import is_jax_frame, is_user_frame, outward, package_of
from grader.tracing.signature import positional_names, static_names
from grader.words import listing


def report(failure: Failure, kind: str, cause: Blame, why: str, *fixes: Remedy | str) -> Finding:
    """Make the finding for an error about a tracer.

    `fixes` apply if the value has to stay traced.
    """
    place = failure.site.place
    if cause.made_at:
        if cause.made_at != place:
            why += f" The error itself is raised on line {place.line}."
        advice = (
            "compute it from plain Python numbers, with `math` or NumPy in place of jnp. "
            "Convert a constant JAX array with `.tolist()` before jit sees it."
        )
        fixes = (Remedy("sizes-in-python", advice),)
    elif cause.settings:
        advice = f"{_make_static(failure, cause)}; each value then compiles once."
        fixes = (Remedy("make-static", advice, cause.settings), *fixes)
    return finding(kind, cause.made_at or place, cause.argument, why, *fixes)


def misplaced_static(failure: Failure, name: str | None) -> str | None:
    """Advise on a jit that has static arguments already, but does not have this one among them."""
    for parts, args in reversed(jax_frames.jit_calls_in(failure.all_frames) or []):
        names = positional_names(parts.function, len(args))
        static = static_names(
            parts.function, len(args), parts.static_argnums, parts.static_argnames
        )
        if name in names and static and name not in static:
            listed = listing([f"`{each}`" for each in sorted(static)])
            return (
                f"the jit makes {listed} static, but not `{name}`, which is at position "
                f"{names.index(name)}, counting from 0. List that one."
            )
    return None


def _at(failure: Failure, names: Sequence[str]) -> str:
    """Their positions in a checkpointed function. Only linen's `remat` counts `self`."""
    for user in reversed(failure.user_frames):
        parameters = source.parameters(user.frame.f_code)
        callers = list(itertools.takewhile(_is_a_librarys, outward(user.frame.f_back)))
        if any(map(is_jax_frame, callers)) and set(names) <= set(parameters):
            is_linen = any(package_of(f) == "flax" for f in callers) and failure.is_inside(
                "flax.core.lift"
            )
            is_method = parameters[0] == "self"
            positions = [parameters.index(name) - (is_method and not is_linen) for name in names]
            counted = " (`self` is 0)" if is_method and is_linen else ""
            return f", as {listing(list(map(str, positions)))}{counted}"
    return ""


def _is_a_librarys(frame: FrameType) -> bool:
    return not is_user_frame(frame)


def _make_static(failure: Failure, cause: Blame) -> str:
    names, one = cause.settings, len(cause.settings) == 1
    subject = listing([f"`{name}`" for name in names])
    opening = f"if {subject} {'takes' if one else 'take'} only a few values,"
    them = "it" if one else "them"
    if not all(map(str.isidentifier, names)):
        return (
            f"{opening} take {them} out of the traced tree, into a static argument or a "
            "registered class's metadata"
        )
    if any(package_of(frame) == "numpyro" for frame in failure.all_frames):
        return f"{opening} bind {them} to the model with `functools.partial`, and not through `run`"
    if cause.under != "jit":
        return f"{opening} list {them} in the checkpoint's `static_argnums`{_at(failure, names)}"
    if one and (misplaced := misplaced_static(failure, names[0])):
        return f"{opening} make it static: {misplaced.removesuffix('.')}"
    option = repr(names[0] if one else names).replace("'", '"')
    return f"{opening} make {them} static with `static_argnames={option}`"
