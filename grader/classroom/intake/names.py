"""The label that says whose a file is, and the spelling of names. `lms.py` reads an LMS's."""

import os
import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, Literal

from grader.text import decode

if TYPE_CHECKING:
    from grader.classroom.intake.download import Item

# "folder" is a loose file with its student's id as its name, and "named" one given with --student.
# "earlier" is a result from a release that kept no hand-ins.
Source = Literal[
    "Canvas", "anonymous Canvas", "Moodle", "Blackboard", "JupyterHub", "folder", "named", "earlier"
]

_LATE = re.compile(r"(?<=.)_late$", re.IGNORECASE)
_COPY = re.compile(r"(?<=.)(?:-(\d{1,3})| ?\((\d{1,3})\))$")
# A dot in a name such as "a.student" or "St. John" does not start an extension.
_EXTENSION = re.compile(r"(?<=.)(?:\.(?:py|ipynb|tar))?\.\w{1,5}$", re.IGNORECASE)


@dataclass(frozen=True)
class Label:
    source: Source
    id: str
    name: str
    file: str  # as the student called it; empty for the student's folder
    late: bool = False
    revision: int = 0  # Canvas's id for the attachment, or a number that grows with the time
    time: datetime | None = None

    @property
    def is_loose(self) -> bool:
        """Whether a person named it, and not an LMS or a hub."""
        return self.source in ("folder", "named")


Upload = tuple[Label, "Item"]


def plain_label(name: str, *, is_folder: bool) -> Label:
    stem = name if is_folder else _EXTENSION.sub("", name)
    student = _LATE.sub("", stem)
    return Label("folder", student, student, "" if is_folder else name, student != stem)


def original(path: PurePosixPath) -> tuple[PurePosixPath, int]:
    """Return a path without the `-2` or ` (2)` that a later copy gets, and that number."""
    found = _COPY.search(path.stem)
    if not found:
        return path, 0
    return path.with_name(path.stem[: found.start()] + path.suffix), int(found[1] or found[2])


def printable(name: str) -> str:
    """One spelling for each accent, and nothing that UTF-8 or a terminal cannot take."""
    if re.search(r"[\ud800-\udfff]", name):  # Bytes on disk that the locale could not decode.
        name = decode(os.fsencode(name))
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", unicodedata.normalize("NFC", name))


def _bare(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return "".join(c for c in letters if not unicodedata.combining(c)).casefold()


def name_words(name: str) -> list[str]:
    """Split a name into words, without accents, case or punctuation."""
    return re.findall(r"[^\W_]+", _bare(name))


def squeezed(name: str) -> str:
    """Write a name as Canvas does in a file's name: in lower case, with no spaces."""
    return "".join(name_words(name))


def natural_order(text: str) -> list[str]:
    """Student 9 before Student 10."""
    return [
        part.rjust(20, "0") if part.isdigit() else part for part in re.split(r"(\d+)", _bare(text))
    ]
