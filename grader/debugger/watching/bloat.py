"""Programs that are bigger than they need to be: unrolled loops and embedded arrays."""

import ast
import math
from collections.abc import Iterable, Sequence
from typing import Any

import jax

from grader.debugger.evidence import value_of
from grader.debugger.findings import Finding, Remedy, finding
from grader.debugger.watching.captures import Capture
from grader.debugger.watching.trace_log import Loop
from grader.tracing import jax_settings, source
from grader.tracing.places import Place

# A loop over a model's layers stays below the first, and one that records little below the second.
_MANY_PASSES, _MANY_EQUATIONS = 50, 50
_LARGE_BYTES = 8_000_000


def unrolled_loop(loops: Sequence[Loop]) -> Finding | None:
    heavy = [
        loop
        for loop in loops
        if not loop.is_over_a_tree
        and loop.equations >= _MANY_EQUATIONS
        and _passes(loop, loops) >= _MANY_PASSES
    ]
    if not heavy:
        return None
    loop = max(heavy, key=lambda loop: loop.equations)
    statement = source.statement_at(loop.place)
    carries = any(
        isinstance(node, ast.Assign)
        and any(
            source.root_name(c) == source.root_name(node.targets[0])
            for c in source.chains(node.value)
        )
        and not any(isinstance(part, ast.Subscript) for part in ast.walk(node))
        for node in ast.walk(statement or ast.Pass())
    )
    whole_array = "one whole-array operation, or `jax.vmap` if the passes are independent"
    scan = "`lax.scan` or `lax.fori_loop`, which trace the body once"
    return finding(
        "unrolled-loop",
        loop.place,
        None,
        f"This Python loop runs while tracing, and every pass is recorded: {loop.equations:,} "
        "equations, all of which must be compiled.",
        f"use {scan}." if carries else f"use {whole_array}. If each needs the last, use {scan}.",
    )


def _passes(loop: Loop, loops: Sequence[Loop]) -> float:
    """Those of the loops written inside it count too."""
    if not loop.passes:  # Python's sum() over an array loops without running a line.
        return loop.equations / 3
    lines = range(loop.place.line + 1, loop.last_line + 1)
    inner = (o for o in loops if o.place.file == loop.place.file and o.place.line in lines)
    return loop.passes + sum(other.passes for other in inner)


def _bytes(value: Any) -> int:
    if isinstance(value, jax.core.Tracer) or not hasattr(type(value), "dtype"):
        return 0
    return math.prod(value.shape) * value.dtype.itemsize


def large_constant(
    constants: Iterable[Any], captures: Iterable[Capture], fallback: Place
) -> Finding | None:
    arrays = {id(constant): constant for constant in constants if _bytes(constant)}.values()
    embedded = [array for array in arrays if jax_settings.embeds_constant(_bytes(array))]
    total = sum(map(_bytes, embedded))
    if total < _LARGE_BYTES:
        return None
    largest = max(embedded, key=_bytes)
    holders = (
        (capture.name + path, capture.place, capture.argument and capture.argument + path)
        for capture in captures
        for path, part in source.contents(capture.value, depth=3)
        if _bytes(part) and part.size == largest.size
    )
    name, place, argument = next(holders, ("", fallback, None))
    subject = f"`{name}`" if name else f"An array of shape {largest.shape}"
    others = total - _bytes(largest)
    more = f", with {others / 1e6:,.0f} MB of others" if others >= 1e6 else ""
    return finding(
        "large-constant",
        place,
        argument,
        f"{subject} is not a traced argument, so its {_bytes(largest) / 1e6:,.0f} MB are copied "
        f"into the compiled program{more}. That makes compiling slow, and keeps a second copy in "
        "memory.",
        Remedy(
            "pass-the-capture" if name else "by-hand",
            "pass the array to the jitted function as an argument.",
            (name,),
            value_of(name, largest),
        ),
    )
