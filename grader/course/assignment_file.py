"""Read an assignment's YAML. See docs/instructor/assignments.md for the format."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, tzinfo
from pathlib import Path
from typing import NoReturn

import yaml

from grader.course.catalog import Course
from grader.course.deadlines import LatePenalty, in_zone, parse_time, parse_zone
from grader.course.documents import read_text
from grader.errors import CourseError, RequestError
from grader.words import listing, shorten

FORMAT = 1
_KEYS = (
    "format",
    "title",
    "exercises",
    "seed",
    "private_cases",
    "private_oracles",
    "public",
    "due",
    "timezone",
    "late_penalty",
)


@dataclass(frozen=True)
class AssignmentFile:
    title: str
    points: dict[str, float]  # by exercise, in the file's order
    seed: int | None
    private_cases: Path | None
    private_oracles: frozenset[str]
    due: datetime | None
    late_penalty: LatePenalty | None
    zone: tzinfo | None  # Its `timezone`, or else the zone that `due` is written in.
    is_public: bool  # Its seed, private cases and oracles are no longer secret.


def read_assignment_file(path: Path, course: Course) -> AssignmentFile:
    return _Reader(path, course).read()


class _Reader:
    """Works on YAML's nodes: a plain load drops a repeated key and reads `seed: 010` as 8."""

    def __init__(self, path: Path, course: Course) -> None:
        self._path, self._course = path, course

    def read(self) -> AssignmentFile:
        fields = self._fields()
        if "format" not in fields or self._text(fields["format"], "format") != str(FORMAT):
            self._fail(
                fields.get("format"),
                f"this grader reads `format: {FORMAT}`; set that, or upgrade the grader",
            )
        for key in ("title", "exercises"):
            if key not in fields:
                self._fail(None, f"it needs `{key}`")
        if "late_penalty" in fields and "due" not in fields:
            self._fail(fields["late_penalty"], "`late_penalty` needs a `due` date")
        due = self._due(fields["due"]) if "due" in fields else None
        zone = self._zone(fields["timezone"]) if "timezone" in fields else None
        zone = zone or (due.tzinfo if due else None)
        return AssignmentFile(
            self._text(fields["title"], "title"),
            points := self._points(fields["exercises"]),
            self._seed(fields["seed"]) if "seed" in fields else None,
            self._cases_path(fields["private_cases"]) if "private_cases" in fields else None,
            self._oracles(fields.get("private_oracles"), points),
            due and in_zone(due, zone),
            self._penalty(fields["late_penalty"]) if "late_penalty" in fields else None,
            zone,
            "public" in fields and self._is_public(fields["public"]),
        )

    def _fields(self) -> dict[str, yaml.Node]:
        try:
            # Pasted text may have no-break spaces, which YAML takes for letters.
            root = yaml.compose(read_text(self._path).replace("\xa0", " "), yaml.SafeLoader)
        except CourseError as error:
            raise RequestError(str(error)) from None
        except yaml.YAMLError as error:
            mark = getattr(error, "problem_mark", None)
            raise RequestError(
                f"{self._path}{f', line {mark.line + 1}' if mark else ''}: invalid YAML: "
                f"{getattr(error, 'problem', None) or str(error).splitlines()[0]}. Write "
                "`key: value` lines, indent with spaces, and put quotes round a title with a colon."
            ) from None
        if not isinstance(root, yaml.MappingNode):
            self._fail(None, f"an assignment is `key: value` lines for {listing(_KEYS)}")
        fields: dict[str, yaml.Node] = {}
        for key, value in root.value:
            name = self._text(key, "key")
            if name in self._course.tasks:
                self._fail(key, f"indent {name}, so that it stands under `exercises:`")
            if name not in _KEYS:
                self._fail(key, f"unknown key {shorten(name)!r}; the keys are {listing(_KEYS)}")
            if name in fields:
                self._fail(key, f"`{name}` is given twice")
            fields[name] = value
        return fields

    def _points(self, node: yaml.Node) -> dict[str, float]:
        entries: list[tuple[yaml.Node, yaml.Node | None]] = []
        for item in node.value if isinstance(node, yaml.SequenceNode) else [node]:
            entries += item.value if isinstance(item, yaml.MappingNode) else [(item, None)]
        if not entries or entries[0][0].value == "":
            self._fail(node, "`exercises` is empty. Put one `id: points` line under it for each")
        points: dict[str, float] = {}
        for key, value in entries:
            name = self._text(key, "exercises")
            if re.search(r"[:\s]", name):
                self._fail(key, "write each exercise as `id: points`, with a space after the colon")
            try:
                task = self._course.task(name)
            except RequestError as error:
                self._fail(key, str(error))
            if name in points:
                self._fail(key, f"{name} is listed twice")
            points[name] = self._number(value, name) if value and value.value != "" else task.points
        return points

    def _number(self, node: yaml.Node, exercise: str) -> float:
        text = self._text(node, exercise)
        if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,2})?|\.[0-9]{1,2}", text) or not float(text):
            self._fail(
                node,
                f"the points of {exercise} must be a positive number such as 10 or 2.5, with at "
                f"most two decimals, not {shorten(text)!r}",
            )
        return float(text) if float(text) % 1 else int(float(text))

    def _seed(self, node: yaml.Node) -> int:
        text = self._text(node, "seed")
        if not re.fullmatch(r"[0-9]{1,40}", text):
            self._fail(
                node, "`seed` must be a whole number of at most 40 digits, with no sign or spaces"
            )
        return int(text)

    def _oracles(self, node: yaml.Node | None, assigned: Collection[str]) -> frozenset[str]:
        items = node.value if isinstance(node, yaml.SequenceNode) else filter(None, [node])
        names = frozenset(self._text(item, "private_oracles") for item in items)
        others = sorted(names.difference(assigned))
        if others:
            self._fail(node, f"`private_oracles` names {others[0]}, which is not in `exercises`")
        return names

    def _due(self, node: yaml.Node) -> datetime:
        try:
            return parse_time(self._text(node, "due"))
        except ValueError as error:
            self._fail(node, f"`due`: {error}")

    def _zone(self, node: yaml.Node) -> tzinfo:
        try:
            return parse_zone(self._text(node, "timezone"))
        except ValueError as error:
            self._fail(node, f"`timezone`: {error}")

    def _is_public(self, node: yaml.Node) -> bool:
        answer = self._text(node, "public").lower()
        if answer not in ("true", "yes", "false", "no"):
            self._fail(node, "`public` is true or false")
        return answer in ("true", "yes")

    def _penalty(self, node: yaml.Node) -> LatePenalty:
        if isinstance(node, yaml.MappingNode) and len(node.value) == 1:
            kind, amount = (self._text(each, "late_penalty") for each in node.value[0])
            found = re.fullmatch(r"(\d{1,3}(?:\.\d+)?) ?%?", amount, re.ASCII)
            if kind in ("per_day", "flat") and found and float(found[1]) <= 100:
                return LatePenalty(float(found[1]), per_day=kind == "per_day")
        self._fail(node, "`late_penalty` is a percentage, as in {per_day: 10} or {flat: 20}")

    def _cases_path(self, node: yaml.Node) -> Path:
        path = self._path.parent / self._text(node, "private_cases")
        if path.suffix != ".py" or not path.is_file():
            self._fail(node, f"`private_cases` must name a Python file, and {path} is not one")
        return path

    def _text(self, node: yaml.Node, key: str) -> str:
        if not isinstance(node, yaml.ScalarNode):
            self._fail(node, f"`{key}` takes a single value")
        if not node.value.strip():
            self._fail(node, f"`{key}` has no value")
        return " ".join(node.value.split())

    def _fail(self, node: yaml.Node | None, fault: str) -> NoReturn:
        line = f", line {node.start_mark.line + 1}" if node else ""
        raise RequestError(f"{self._path}{line}: {fault}{'' if fault[-1] in '.?' else '.'}")
