"""The systems whose downloads are understood. To add one, write its reader, and list it below.

Add its name to `Source` in `names.py` too. If it takes feedback back as a zip, see
`publish/returning.py`. Only Canvas's and Moodle's gradebooks can be filled in, by `tables/`.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal
from urllib.parse import quote, unquote

from grader.classroom.intake.names import Label, Source, printable

_UPLOAD = r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?P<typed>(?:text|link)\.html))"
_CANVAS = re.compile(rf"(?P<name>.*?)(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*){_UPLOAD}", re.S)
_CANVAS_ANONYMOUS = re.compile(
    rf"(?P<late>LATE_|late_)?(?P<name>anon)_(?P<id>[^\W_]+){_UPLOAD}", re.S
)
# The default group has no number.
_MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d*))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?", re.S
)
_BLACKBOARD = re.compile(
    r"(?P<head>.+_.+)_attempt_(?P<time>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)", re.S
)
_HUB = re.compile(r"(?P<user>.+)_handed-in_(?P<time>\d{8}T\d{6}\.\d{3}Z)\.zip")
BLACKBOARD_RECEIPT = "receipt.txt"


def canvas_label(name: str) -> Label | None:
    found = _CANVAS_ANONYMOUS.fullmatch(name) or _CANVAS.fullmatch(name)
    if not found:
        return None
    file, revision = found["file"] or found["typed"], int(found["attachment"] or 0)
    source: Source = "anonymous Canvas" if found.re is _CANVAS_ANONYMOUS else "Canvas"
    return Label(source, found["id"], found["name"], file, bool(found["late"]), revision)


def moodle_label(name: str) -> Label | None:
    found = _MOODLE.fullmatch(name)
    if not found:
        return None
    return Label("Moodle", found["id"] or found["name"], found["name"], found["file"] or "")


def blackboard_label(name: str) -> Label | None:
    """Read the name of a file from Blackboard.

    The id still begins with the assignment's title. `blackboard.py` takes that off, once it has
    seen the whole class.
    """
    found = _BLACKBOARD.fullmatch(name)
    if not found:
        return None
    try:
        time = datetime.strptime(found["time"], "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None
    file, revision = found["file"] or BLACKBOARD_RECEIPT, int(found["time"].replace("-", ""))
    return Label("Blackboard", found["head"], found["head"], file, revision=revision, time=time)


def hub_stem(user: str) -> str:
    """A user's name as a file's, from which it can be read back. A leading dot would hide it."""
    return re.sub(r"^\.", "%2E", quote(user, safe="@"))


def hub_name(user: str, time: datetime) -> str:
    stamp = time.astimezone(UTC).strftime("%Y%m%dT%H%M%S.%f")[:-3]
    return f"{hub_stem(user)}_handed-in_{stamp}Z.zip"


def hub_label(name: str) -> Label | None:
    found = _HUB.fullmatch(name)
    if not found:
        return None
    try:
        user, time = printable(unquote(found["user"])), datetime.fromisoformat(found["time"])
    except ValueError:
        return None
    revision = round(1000 * time.timestamp())
    return Label("JupyterHub", user, user, "submission.zip", revision=revision, time=time)


@dataclass(frozen=True)
class Lms:
    source: Source
    read: Callable[[str], Label | None]  # Reads whose a file or a folder is, from its name.
    # What finds the student on a roster. A "login" is also good in another system's gradebook.
    matched_by: Literal["login", "id or name", "name", "nothing"]
    has_a_folder_for_each: bool = False  # So such a folder, given alone, is one student's.
    has_unmistakable_names: bool = True  # No student would call a file so by chance.


# A download is taken for the first of these that fits it.
SYSTEMS = (
    Lms("JupyterHub", hub_label, "login"),
    # Moodle numbers its participants anew in each assignment.
    Lms("Moodle", moodle_label, "name", has_a_folder_for_each=True),
    Lms("Blackboard", blackboard_label, "login"),
    Lms("Canvas", canvas_label, "id or name", has_unmistakable_names=False),
    # Canvas's reader tells these from its other names.
    Lms("anonymous Canvas", canvas_label, "nothing", has_unmistakable_names=False),
)


def lms_of(label: Label) -> Lms | None:
    """Return the system that a label came from, or None if a person named the file."""
    return next((lms for lms in SYSTEMS if lms.source == label.source), None)


def recognise(names: Sequence[str]) -> Lms | None:
    """Decided for the class as a whole: one `essay_2025_10_final.py` does not make it Canvas."""
    for lms in SYSTEMS:
        labels = list(filter(None, map(lms.read, names)))
        ids_are_personal = 2 * len({x.id for x in labels}) > len({x.name for x in labels})
        fits_most = 2 * len(labels) >= len(names) and ids_are_personal
        if labels and (lms.has_unmistakable_names or fits_most):
            return lms
    return None


def is_one_students_folder(name: str) -> bool:
    return any(lms.has_a_folder_for_each and lms.read(name) for lms in SYSTEMS)
