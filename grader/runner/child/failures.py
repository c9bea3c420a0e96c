"""Describe an exception from an answer, without the frames of JAX or the grader."""

from grader.runner.messages import Raised
from grader.tracing.errors.diagnose import diagnose
from grader.tracing.places import COURSE_CODE, Place, first_user_place, traceback_places
from grader.words import shorten


def describe(error: BaseException) -> Raised:
    places = traceback_places(error.__traceback__)
    place = first_user_place(places)
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        place = Place(error.filename, error.lineno)
    in_course_code = place is None and bool(places) and places[0].file.startswith(COURSE_CODE)
    blame_course = in_course_code and isinstance(error, (NameError, ImportError))
    return Raised(
        type(error).__name__, _first_paragraph(error), place, blame_course, diagnose(error)
    )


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
