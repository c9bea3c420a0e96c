"""An exercise as its learner sees it: statement, hints and starter."""

import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.course.documents import parse_mapping, read_text
from grader.course.lessons import Lesson
from grader.course.myst import read_page
from grader.errors import CourseError
from grader.words import listing

FORMAT = 1
DIFFICULTIES = ("easy", "medium", "hard")
_KEYS = (
    "format",
    "title",
    "difficulty",
    "points",
    "requires",
    "libraries",
    "devices",
    "graded_further",
)
_MOST_DEVICES = 64
_HINT = re.compile(r"Hint\s*\d*")
# By pattern, since an import may stand in a page's text or code cells as well as in a module.
_GIVEN_IMPORT = re.compile(
    rb"grader\.given(?:\.(\w+)| +import *(\((?:#.*\n|[^#)])*\)|(?:[\w ,]|\\\r?\n)+))"
)
_NOT_IMPORTED = re.compile(rb"#.*|\bas +\w+")


@dataclass(frozen=True)
class Task:
    id: str
    title: str
    difficulty: str
    points: float
    requires: tuple[str, ...]  # names that an answer must define; the id comes first
    statement: str
    hints: tuple[str, ...]
    folder: Path
    lesson: Lesson | None
    libraries: tuple[str, ...] = ()  # modules that it cannot be graded without
    devices: int = 1
    graded_further: str = ""  # in a student copy: what the instructor checks beyond `check`

    @property
    def starter(self) -> str:
        return read_text(self.folder / "starter.py")

    def optional_source(self, name: str) -> str | None:
        path = self.folder / name
        return read_text(path) if path.exists() else None


def given_imports(source: bytes) -> set[str]:
    """The exercises whose given code this text imports."""
    named = b" ".join(map(b"".join, _GIVEN_IMPORT.findall(source)))
    return {name.decode() for name in re.findall(rb"\w+", _NOT_IMPORTED.sub(b"", named))}


def read_task(folder: Path, lesson: Lesson | None) -> Task:
    path = folder / "task.md"
    page = read_page(read_text(path))
    if not page.front_matter:
        raise CourseError(f"{path} must begin with `format:` and `title:` between `---` lines.")
    metadata: dict[str, Any] = {"difficulty": "medium", "points": 10, "devices": 1}
    metadata |= {"requires": [], "libraries": []}
    metadata |= parse_mapping(page.front_matter, path)
    fault = _fault(folder.name, metadata)
    if fault:
        raise CourseError(f"{path}: {fault}.")
    breaks = [h.lines for h in page.headings if h.level == 2 and _HINT.fullmatch(h.title)]
    starts, stops = [page.start, *(b.stop for b in breaks)], [*(b.start for b in breaks), None]
    statement, *hints = (page.text(*part).strip() for part in zip(starts, stops, strict=True))
    return Task(
        id=folder.name,
        title=str(metadata["title"]),
        difficulty=metadata["difficulty"],
        points=metadata["points"],
        requires=tuple(dict.fromkeys([folder.name, *metadata["requires"]])),
        statement=statement,
        hints=tuple(hints),
        folder=folder,
        lesson=lesson,
        libraries=tuple(metadata["libraries"]),
        devices=metadata["devices"],
        graded_further=str(metadata.get("graded_further") or ""),
    )


def _is_name(value: object) -> bool:
    return isinstance(value, str) and value.isidentifier()


def _is_module(value: object) -> bool:
    return isinstance(value, str) and all(map(_is_name, value.split(".")))


def _fault(name: str, metadata: dict[str, Any]) -> str | None:
    requires, libraries = metadata["requires"], metadata["libraries"]
    if not name.isidentifier():
        return "the folder's name is the function to write, so it must be a Python name"
    if metadata.get("format") != FORMAT:
        return f"this grader reads `format: {FORMAT}`; set that, or upgrade the grader"
    unknown = [str(key) for key in metadata if key not in _KEYS]
    if unknown:
        return f"unknown key {listing(unknown)}; the keys are {listing(_KEYS)}"
    if not metadata.get("title"):
        return "it needs a `title`"
    if metadata["difficulty"] not in DIFFICULTIES:
        return f"`difficulty` must be {listing(DIFFICULTIES, 'or')}"
    if type(metadata["points"]) not in (int, float) or not 0 < metadata["points"] < math.inf:
        return "`points` must be a positive number"
    if not isinstance(requires, list) or not all(map(_is_name, requires)):
        return "`requires` must be a list of Python names"
    if not isinstance(libraries, list) or not all(map(_is_module, libraries)):
        return "`libraries` must be a list of modules, such as [optax, flax.nnx]"
    if type(metadata["devices"]) is not int or not 1 <= metadata["devices"] <= _MOST_DEVICES:
        return f"`devices` must be a whole number from 1 to {_MOST_DEVICES}"
    return None
