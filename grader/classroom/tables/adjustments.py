"""The instructor's table of scores, comments, extensions and excusals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from grader.classroom.edits import Edit
from grader.classroom.layout import digest
from grader.classroom.record import ScoreContext
from grader.classroom.tables.gradebook_layout import number
from grader.classroom.tables.records import header_key, read_records, without_spreadsheet_marks
from grader.classroom.tables.table import TableFile
from grader.course.deadlines import parse_time
from grader.course.tasks import Task
from grader.errors import RequestError
from grader.words import listing, shorten

COLUMNS = ("exercise", "score", "due", "excused", "comment")
_SYNONYMS = {"studentid": "student_id", "comments": "comment", "due_date": "due"}
_FOR_THE_INSTRUCTOR = ("", "name", "note", "notes")  # columns that are not read
_YES = ("yes", "y", "true", "x", "1", "ex", "excused", "✓")
_NO = ("", "no", "n", "false", "0", "-")


@dataclass(frozen=True)
class Adjustment:
    row: int
    student_id: str
    exercise: str  # empty for the whole assignment
    score: float | None
    due: datetime | None
    excused: bool
    comment: str
    # Only one that was made in a browser has these. Its `row` is 0.
    edit: Edit | None = None
    context: ScoreContext | None = None

    @property
    def origin(self) -> str:
        return f"A change by {self.edit.by}" if self.edit else f"Row {self.row} of the adjustments"

    @property
    def key(self) -> str:
        """A name for this row, which survives a move, and changes if its score or comment is
        edited.
        """
        return digest([self.student_id.casefold(), self.exercise, self.score, self.comment])[:16]


def read_adjustments(file: TableFile, tasks: Sequence[Task]) -> list[Adjustment]:
    path = file.path
    headers, records = read_records(file, _SYNONYMS, lambda names: bool({*names} & {*COLUMNS}))
    known = ("student_id", *COLUMNS, *_FOR_THE_INSTRUCTOR)
    unknown = [header for header in headers if header not in known]
    if unknown:
        raise RequestError(
            f"{path} has a column called {shorten(unknown[0])!r}. Beside student_id it may have "
            f"{listing(COLUMNS)}, and name and note, which are not read."
        )
    if set(headers).isdisjoint(COLUMNS):
        raise RequestError(f"{path} needs one of the columns {listing(COLUMNS, 'or')}.")
    adjustments = []
    for row, record in records:
        try:
            adjustments.append(_adjustment(row, dict.fromkeys(COLUMNS, "") | record, tasks))
        except ValueError as error:
            raise RequestError(f"{path}, row {row}: {error}.") from None
    return adjustments


def _adjustment(row: int, record: dict[str, str], tasks: Sequence[Task]) -> Adjustment:
    id = without_spreadsheet_marks(record["student_id"])
    if not id:
        raise ValueError("it has no student_id")
    excused = record["excused"].casefold()
    if excused not in (*_YES, *_NO):
        raise ValueError(f"`excused` must be yes or no, not {shorten(record['excused'])!r}")
    score = parse_score(record["score"]) if record["score"] else None
    if score is not None and excused in _YES:
        raise ValueError("it both excuses and gives a score")
    due = parse_time(record["due"]) if record["due"] else None
    exercise = _exercise(record["exercise"], tasks) if record["exercise"] else ""
    return Adjustment(row, id, exercise, score, due, excused in _YES, record["comment"])


def parse_score(text: str) -> float:
    score = number(re.sub(r"^(?=[.,]\d)", "0", text))
    if score is None or score < 0 or re.fullmatch(r"[1-9]\d*[.,]\d{3}", text):
        raise ValueError(
            f"`score` must be the new number of points, such as 7 or 7.5, not {shorten(text)!r}"
        )
    return round(score, 2)


def _exercise(text: str, tasks: Sequence[Task]) -> str:
    key = header_key(text)
    fits = [task.id for task in tasks if key in map(header_key, (task.id, task.title))]
    if fits:
        return fits[0]
    ids = listing([task.id for task in tasks][:20])
    raise ValueError(f"{shorten(text)!r} is not in the assignment, which has {ids}")


def require_agreement(earlier: Sequence[Adjustment], new: Adjustment, path: Path) -> None:
    for old in (each for each in earlier if each.exercise == new.exercise):
        grades = {"excused" if a.excused else a.score for a in (old, new)} - {None}
        if len(grades) > 1 or len({old.due, new.due} - {None}) > 1:
            raise RequestError(
                f"{path}: rows {old.row} and {new.row} disagree about {new.student_id}. Keep one."
            )
