"""Describe an exception from an answer, without the frames of JAX or the grader."""

import contextlib

from grader.debugger.errors.diagnose import diagnose
from grader.debugger.errors.refusals import refusal
from grader.debugger.findings import Finding
from grader.runner.messages import Raised
from grader.tracing.jit_recorder import call_that_raised
from grader.tracing.places import COURSE_CODE, Place, first_user_place, traceback_places
from grader.tracing.signature import named_arguments
from grader.words import shorten


def describe(error: BaseException) -> Raised:
    places = traceback_places(error.__traceback__)
    place = first_user_place(places)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        place = Place(error.filename, error.lineno)
    in_course_code = place is None and bool(places) and places[0].file.startswith(COURSE_CODE)
    blame_course = in_course_code and isinstance(error, (NameError, ImportError))
    finding = diagnose(error) or (None if place else _refused_arguments(error))
    return Raised(type(error).__name__, _first_paragraph(error), place, blame_course, finding)


def _refused_arguments(error: BaseException) -> Finding | None:
    """When the answer is itself the jitted function, none of its lines is in the traceback."""
    call = call_that_raised(error)
    if not (call and call.jitted.made_at and isinstance(error, (TypeError, ValueError))):
        return None
    with contextlib.suppress(Exception):  # A diagnosis must never replace the error.
        arguments = named_arguments(call.jitted.function, call.args, call.kwargs)
        return refusal(arguments, call.jitted.static(len(call.args)), call.jitted.made_at)
    return None


def _first_paragraph(error: BaseException) -> str:
    try:
        lines = str(error).strip().splitlines()
    except Exception:
        return ""
    if any("CpuCallback error" in line or "callback failed" in line for line in lines[:2]):
        # The text holds the traceback of a host callback, whose last line is the cause.
        cause = next(line for line in reversed(lines) if line.strip())
        return shorten(f"a host callback failed: {cause.strip()}", 400)
    return shorten(lines[0] if lines else "", 400)
