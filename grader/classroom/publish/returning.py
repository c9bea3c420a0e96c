"""The zip of feedback that an LMS or a hub takes back: what each file is called, and its form."""

import io
import json
import re
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path, PurePosixPath
from typing import IO

from grader.classroom.intake.lms import hub_stem
from grader.classroom.intake.names import Label
from grader.classroom.roster.students import Student


def name_in_zip(student: Student, system: str | None) -> str | None:
    """None for someone whom the LMS could not find, or to whom it could give nothing readable.

    `system` is the gradebook's.
    """
    downloaded = [each for each in student.hand_ins if not each.label.is_loose]
    if not downloaded:
        is_moodles = system == "Moodle" and student.is_in_gradebook and not student.group
        return _moodle_name(student.name, student.roster_id) if is_moodles else None
    latest = max(downloaded, key=lambda each: each.label.revision)
    label = latest.label
    if label.source == "JupyterHub":
        return hub_feedback_name(label.id)
    if label.source == "Moodle":  # For a group, Moodle takes the number that it gave the folder.
        return _moodle_name(label.name, label.id) if label.id.isdigit() else None
    if label.source in ("Canvas", "anonymous Canvas"):
        return _canvas_name(latest.labels)
    return None  # The others take no zip of feedback.


def hub_feedback_name(user: str) -> str:
    return f"{hub_stem(user)}.html"


def _moodle_name(name: str, id: str) -> str:
    plain = re.sub(r"[^\w ]|_", " ", name).strip() or "Participant"
    return f"{plain}_{id}_assignsubmission_file_/feedback.html"


def _canvas_name(labels: Iterable[Label]) -> str | None:
    """Canvas gives a file back under the name of the student's own, so it must be of that kind."""
    usable = [each for each in labels if each.revision and _suffix(each.file) in _FORMS]
    if not usable:
        return None
    label = max(usable, key=lambda each: each.revision)
    # Canvas takes the first two numbers for the user's and the attachment's.
    name = re.sub(r"[\W_]", "", label.name)
    name = f"x{name}" if name.isdigit() else name
    return f"{name}_{label.id}_{label.revision}_feedback{_suffix(label.file)}"


def feedback_file(name: str, page: str, lines: list[str]) -> bytes:
    """The feedback in the form that `name` promises, from its page or from its lines of text."""
    return _FORMS[_suffix(name)](page, lines)


def write_zip(target: Path | IO[bytes], files: Iterable[tuple[str, bytes]]) -> None:
    with zipfile.ZipFile(target, "w") as archive:
        for name, data in files:
            entry = zipfile.ZipInfo(name)  # It has a fixed date, so that reruns are alike.
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")  # An answer can print half of a surrogate pair.


def _as_page(page: str, lines: list[str]) -> bytes:
    return _encoded(page)


def _as_text(page: str, lines: list[str]) -> bytes:
    return _encoded("".join(f"{line}\n" for line in lines))


def _as_script(page: str, lines: list[str]) -> bytes:
    # Python reads "coding:" in the first two lines as the file's encoding.
    lines = ["This is your feedback, and not your code.", "", *lines]
    return _as_text(page, [f"# {line}".rstrip() for line in lines])


def _as_notebook(page: str, lines: list[str]) -> bytes:
    # The indent keeps a student's text from being read as Markdown or HTML.
    cell = {"cell_type": "markdown", "metadata": {}, "source": [f"    {line}\n" for line in lines]}
    return _encoded(
        json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]})
    )


def _as_zip(page: str, lines: list[str]) -> bytes:
    buffer = io.BytesIO()
    write_zip(buffer, [("feedback.html", _encoded(page))])
    return buffer.getvalue()


_FORMS: dict[str, Callable[[str, list[str]], bytes]] = {
    ".html": _as_page,
    ".txt": _as_text,
    ".py": _as_script,
    ".ipynb": _as_notebook,
    ".json": _as_notebook,
    ".zip": _as_zip,
}
