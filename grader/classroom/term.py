"""Join the results of several assignments: each student's scores, and where they are heading."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.classroom import layout
from grader.classroom.intake.names import natural_order
from grader.classroom.migration import peek_at_record
from grader.classroom.record import PublishedGrade, Record
from grader.classroom.roster.across_weeks import people_across
from grader.classroom.roster.people import Person
from grader.classroom.tables.roster_file import read_roster
from grader.classroom.tables.table import TableFile, as_text, csv_text
from grader.errors import RequestError
from grader.files import write_atomically
from grader.rendering.html import render
from grader.words import plain_number

TABLE, PAGE = "term.csv", "term.html"
_PENDING = ("grader_fault", "not_graded")
_NOTABLE = 10  # percentage points from the first assignment to the last, along the fitted line


@dataclass(frozen=True)
class Column:
    title: str
    points: float
    weight: float  # what it adds to a full total


@dataclass
class TermLine:
    id: str
    name: str
    scores: list[float | None] = field(default_factory=list)
    excused: set[int] = field(default_factory=set)  # by column
    total: float | None = None
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Term:
    columns: list[Column]
    lines: list[TermLine]
    is_weighted: bool

    def percentages(self, line: TermLine) -> dict[int, float]:
        """Return a student's percentage in each column where they have a score."""
        scored = ((i, score) for i, score in enumerate(line.scores) if score is not None)
        return {index: 100 * score / self.columns[index].points for index, score in scored}

    def trend(self, line: TermLine) -> str:
        points = self.percentages(line)
        if len(points) < 2:
            return ""
        slope = statistics.linear_regression(list(points), list(points.values())).slope
        change = slope * (max(points) - min(points))
        return "rising" if change >= _NOTABLE else "falling" if change <= -_NOTABLE else "steady"


def join_term(
    folders: Sequence[Path], weights: Sequence[float] | None, roster: Path | None = None
) -> Term:
    """Totals are in points, or with `weights`, in per cent."""
    if len({folder.resolve() for folder in folders}) < len(folders):
        raise RequestError("A folder is named twice.")
    if weights and len(weights) != len(folders):
        raise RequestError(f"Give one weight for each folder: {len(folders)}, not {len(weights)}.")
    records = list(map(_finished_record, folders))
    titles = Counter([*(record.title for record in records), "", "student_id", "name", "total"])
    columns = []
    for index, (folder, record) in enumerate(zip(folders, records, strict=True)):
        points = sum(record.published.points.values())
        weight = 100 * weights[index] / sum(weights) if weights else points
        columns.append(
            Column(record.title if titles[record.title] == 1 else str(folder), points, weight)
        )
    listed = read_roster(TableFile(roster)) if roster else []
    people = people_across([record.published.grades for record in records], listed)
    lines = [_line(person, grades, columns) for person, grades in people.items()]
    return Term(columns, sorted(lines, key=lambda x: (natural_order(x.name), x.id)), bool(weights))


def _finished_record(folder: Path) -> Record:
    if not layout.has_results(folder):
        raise RequestError(f"{folder} holds no results. Name a folder that was --out of `grade`.")
    record = peek_at_record(folder)
    if (folder / layout.UNFINISHED).exists() or not record.published.grades:
        raise RequestError(f"The last run in {folder} did not finish. Run `grader grade` again.")
    return record


def _line(person: Person, grades: dict[int, PublishedGrade], columns: Sequence[Column]) -> TermLine:
    """Work that is missing counts as 0. The others stand in for an assignment that is excused."""
    line = TermLine(person.id, person.name)
    earned = weight = 0.0
    is_pending = False
    for index, column in enumerate(columns):
        grade = grades.get(index)
        line.scores.append(grade.total if grade else None)
        if grade is None:
            line.warnings.append(f"Not in {column.title}, which counts as 0.")
        elif grade.status == "excused":
            line.excused.add(index)
            continue
        elif grade.status in _PENDING:
            line.warnings.append(f"{column.title} is not graded yet, so there is no total.")
            is_pending = True
        earned += (line.scores[-1] or 0) / column.points * column.weight
        weight += column.weight
    if weight and not is_pending:
        line.total = round(earned * sum(column.weight for column in columns) / weight, 2)
    return line


def write_term(term: Term, out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise RequestError(f"{out} is a file. Give --out a folder.")
    rows = [["student_id", "name", *(as_text(column.title) for column in term.columns), "total"]]
    for line in term.lines:
        scores = ["" if each is None else plain_number(each) for each in (*line.scores, line.total)]
        cells = ("EX" if index in line.excused else score for index, score in enumerate(scores))
        rows.append([as_text(line.id), as_text(line.name), *cells])
    write_atomically(out / TABLE, csv_text(rows))
    most = sum(column.weight for column in term.columns)
    page = render("classroom/term.html", term=term, most=most, number=plain_number)
    write_atomically(out / PAGE, page)
