"""The patches that follow a finding's remedies, each with what is left for a person to check."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace

import libcst as cst

from grader.debugger.findings import ERROR_KINDS, Action, Finding, Remedy
from grader.debugger.patches import (
    arrays,
    branches,
    closures,
    functions,
    guards,
    jit_options,
    masks,
    starting_values,
)
from grader.debugger.patches.analysis import effect_in
from grader.debugger.patches.patch import CandidatePatch
from grader.debugger.patches.probes import probe
from grader.debugger.patches.syntax import Source
from grader.words import shorten

Patcher = Callable[[Source, Finding, Remedy], Iterator[CandidatePatch]]

PATCHERS: dict[Action, tuple[Patcher, ...]] = {
    "by-hand": (),
    "make-static": (jit_options.make_static,),
    "make-traced": (jit_options.make_traced,),
    "pass-an-array": (jit_options.pass_an_array,),
    "use-a-tuple": (jit_options.use_a_tuple,),
    "freeze-the-dataclass": (jit_options.freeze_the_dataclass,),
    "sizes-in-python": (functions.sizes_in_python,),
    "use-jnp": (functions.use_jnp,),
    "drop-the-conversion": (functions.drop_the_conversion,),
    "choose": (branches.choose,),
    "stage-the-loop": (branches.stage_the_loop,),
    "index-an-array": (arrays.index_an_array,),
    "dynamic-slice": (arrays.use_dynamic_slice,),
    "update-with-at": (arrays.update_with_at,),
    "copy-before-donating": (arrays.copy_before_donating,),
    "mask": (masks.reduce_with_a_mask, masks.update_with_a_mask),
    "start-the-carry": (starting_values.start_the_carry,),
    "name-the-dtype": (starting_values.name_the_dtype,),
    "pass-the-capture": (closures.pass_the_capture,),
    "hoist-the-jit": (closures.hoist_the_jit,),
    "guard-the-operation": (guards.guard_the_operation,),
}
_NOT_COMPARED = "the new lines mean the same as the old, since they could not be run on their own"


def candidates(text: str, finding: Finding, *, is_script: bool = True) -> list[CandidatePatch]:
    """List the patches that follow a finding's remedies.

    Those with no condition come first. One that a probe shows to be wrong is left out.
    """
    found: dict[str, CandidatePatch] = {}
    # Code in a form that a patcher does not expect gets no patch from it.
    unexpected = (
        cst.ParserSyntaxError,
        cst.CSTValidationError,
        SyntaxError,
        ValueError,
        IndexError,
    )
    for remedy in finding.remedies:
        for patcher in PATCHERS[remedy.action]:
            with contextlib.suppress(*unexpected):
                source = Source(text, is_script=is_script)
                for proposed in patcher(source, finding, remedy):
                    if proposed.text == text or proposed.text in found:
                        continue
                    checked = _checked(proposed, source, finding)
                    if checked:
                        found[checked.text] = checked
                    if checked and checked.rewrite and checked.condition is None:
                        break  # The patcher's other forms are for when this one is wrong.
    return sorted(found.values(), key=lambda each: each.condition is not None)


def _checked(candidate: CandidatePatch, source: Source, finding: Finding) -> CandidatePatch | None:
    if candidate.condition:
        return candidate
    if candidate.rewrite:
        outcome = probe(Source(candidate.text), candidate.rewrite, finding.values)
        if outcome != "same":
            return None if outcome == "different" else replace(candidate, condition=_NOT_COMPARED)
    return replace(candidate, condition=_effect_condition(source, finding))


def _effect_condition(source: Source, finding: Finding) -> str | None:
    """Once an error is mended the function is traced, and what it stores or prints is a tracer."""
    around = source.on_line(finding.line, cst.FunctionDef)
    is_in_a_trace = finding.kind in ERROR_KINDS and any(v.kind == "traced" for v in finding.values)
    effect = effect_in(source, around[-1]) if around and is_in_a_trace else None
    return effect and f"`{shorten(effect, 60)}` may happen only while tracing, with traced values"
