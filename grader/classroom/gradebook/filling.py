"""Fill in the instructor's own gradebook."""

import hashlib
import html
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.classroom.gradebook.layouts import Entry, find_layout, number, out_of
from grader.classroom.gradebook.matching import Matcher
from grader.classroom.gradebook.table import as_text, csv_text, read_table
from grader.classroom.intake.names import squeezed
from grader.classroom.intake.students import Student
from grader.errors import RequestError
from grader.report.class_results import plain_number
from grader.words import count

_NOT_TO_BE_GRADED = ("EX", "N/A")
# Beyond names, only what would run is touched: "- well done" and "-" are the instructor's own.
_FORMULA = re.compile(r'=(?!"[^"]*"$)|[-+@].*(?:\w\(|\|.*!)', re.S)
# For each id in the gradebook: what its cells have held that a run may replace.
Known = dict[str, list[str]]


@dataclass(frozen=True)
class Mark:
    total: float | None  # None for one who is excused
    comment: str = ""


class Gradebook:
    def __init__(
        self,
        path: Path,
        students: Sequence[Student],
        titles: Sequence[str],
        column: str | None = None,
        groups: Mapping[str, str] | None = None,
    ) -> None:
        """The column to fill is `column`, or else the one that has one of `titles`."""
        self._table = read_table(path, [student.name for student in students])
        try:
            self._layout = find_layout(self._table, titles, column)
            self._out_of = out_of(self._layout)
        except RequestError as error:
            raise RequestError(f"Cannot fill in {path}: {error}") from None
        self.system = self._layout.system
        self.column = self._layout.header[self._layout.column] or column or titles[0]
        matcher = Matcher(self._layout, groups or {})
        self.everyone, self.stray_members = matcher.everyone(students), matcher.stray_members
        self.unmatched = [student for student in self.everyone if not student.book_id]
        handed_in = (each for each in self.everyone if each.uploads or each in students)
        if students and not any(student.book_id for student in handed_in):
            raise RequestError(self._mismatch(path, students[0]))

    def _mismatch(self, path: Path, example: Student) -> str:
        if example.source == "anonymous Canvas":
            return (
                f"This download is anonymous, so its ids are not those of {path}. Grade it without "
                "--gradebook, and download it again into the same --out once Canvas shows names."
            )
        return (
            f"No submission matches a student in {path}. It is from {self.system}, with ids "
            f"such as {self._layout.entries[0].id!r}; the submissions have ids such as "
            f"{example.id!r} ({example.source}). "
            + (example.doubts[0] if example.doubts else "Download both from one assignment.")
        )

    @property
    def may_be_another_assignment(self) -> bool:
        """The column has another title, and grades in it."""
        return self._layout.is_guess and any(map(number, self.cells().values()))

    def cells(self) -> dict[str, str]:
        return {entry.id: entry.row[self._layout.column] for entry in self._layout.entries}

    def fill(self, marks: Mapping[Student, Mark], points: float, known: Known) -> list[str]:
        """Returns what the instructor should know, and adds to `known` and to students' doubts.

        Once a run has filled the column, a cell that none wrote was changed by hand, and stays.
        """
        layout, is_first = self._layout, not known
        if is_new := not layout.header[layout.column]:
            self._add_column(points)
        entries = {entry.id: entry for entry in layout.entries}
        scale, decimal_mark = (self._out_of or points) / points, self._decimal_mark()
        outcomes = Counter[str]()
        for student, mark in marks.items():
            if entry := entries.get(student.book_id):
                ours = known.setdefault(entry.id, [])
                if mark.total is None:
                    grade = "EX" if self.system == "Canvas" else ""
                else:
                    grade = plain_number(round(mark.total * scale, 2)).replace(".", decimal_mark)
                outcome = self._set_grade(student, entry, grade, ours, is_first)
                outcomes[outcome] += 1
                if outcome in ("filled", "replaced"):
                    self._set_comment(entry, mark.comment, ours)
        filled = count(outcomes["filled"] + outcomes["replaced"], "grade")
        notes = [f"Filled in {filled} under {self.column!r}."]
        if is_new:
            notes.append("That column is new, so Canvas will make an assignment of it.")
        if layout.is_guess:
            notes.append("It has another title, but is the only assignment there.")
        if scale != 1:
            notes.append(f"Scaled from {points:g} points to {self.system}'s {self._out_of:g}.")
        if outcomes["replaced"]:
            notes.append(f"Replaced {count(outcomes['replaced'], 'earlier grade')}.")
        if outcomes["by hand"]:
            notes.append(f"Kept {count(outcomes['by hand'], 'grade')} changed by hand.")
        if outcomes["excused"]:
            notes.append(f"Kept {count(outcomes['excused'], 'cell')} marked EX or N/A.")
        if defused := self._defuse():
            notes.append(f"Put ' before {count(defused, 'cell')} that would run as a formula.")
        return notes

    def _set_grade(
        self, student: Student, entry: Entry, grade: str, ours: list[str], is_first: bool
    ) -> str:
        old = entry.row[self._layout.column]
        is_ours, differs = grade_key(old) in ours, grade_key(old) not in ("", grade_key(grade))
        if differs and not is_ours:
            if old.upper() in _NOT_TO_BE_GRADED:
                return "excused"
            if not is_first:
                student.doubts.append(
                    f"The gradebook has {old}, which no run here wrote, so it is kept. The grader "
                    f"gives {grade or 'no grade'}: clear the cell to take that."
                )
                return "by hand"
            student.doubts.append(f"The gradebook had {old}, which is now {grade or 'empty'}.")
        ours += [key for key in dict.fromkeys(map(grade_key, (old, grade))) if key not in ours]
        self._table.set(entry.row, self._layout.column, grade)
        return "replaced" if differs else "filled"

    def _set_comment(self, entry: Entry, comment: str, ours: list[str]) -> None:
        """Moodle reads it as HTML, and gives it back as wrapped text."""
        if (column := self._layout.comments_column) is None or not comment:
            return
        if not entry.row[column] or _comment_key(entry.row[column]) in ours:
            self._table.set(entry.row, column, as_text(escaped := html.escape(comment, False)))
            ours += [key for key in [_comment_key(escaped)] if key not in ours]

    def to_bytes(self) -> bytes:
        return self._table.to_bytes()

    def standard_copy(self) -> str | None:
        """As the LMS writes it, if a spreadsheet has changed the file's form."""
        table, header = self._table, self._layout.header
        separators = ",;" if self.system == "Canvas" else ","
        in_place = table.rows[0] is header and header[0]
        if table.encoding == "utf_8" and table.separator in separators and in_place:
            return None
        start = next(index for index, row in enumerate(table.rows) if row is header)
        first = next(index for index, cell in enumerate(header.cells) if cell)
        rows = [row.cells[first:] for row in table.rows[start:] if any(row.cells)]
        # Canvas reads a decimal comma only between semicolons, and Moodle only in some languages.
        for row in rows:
            for index, cell in enumerate(row):
                if self.system == "Canvas" or index + first == self._layout.column:
                    row[index] = re.sub(r"^(-?\d+),(\d+)$", r"\1.\2", cell)
        return csv_text(rows).encode(errors="replace").decode()

    def _add_column(self, points: float) -> None:
        """Canvas makes a new assignment from a title that it does not know."""
        layout = self._layout
        self._table.set(layout.header, layout.column, as_text(self.column))
        for entry in layout.entries:
            self._table.set(entry.row, layout.column, "")
        if layout.maximum:
            maximum = plain_number(points).replace(".", self._decimal_mark())
            self._table.set(layout.maximum, layout.column, maximum)

    def _decimal_mark(self) -> str:
        layout = self._layout
        cells = [layout.maximum[layout.maximum_column]] if layout.maximum else []
        cells += [entry.row[layout.column] for entry in layout.entries]
        for cell in cells:
            if number(cell) is not None and (found := re.search(r"([.,])\d+$", cell)):
                return found[1]
        return "," if self._table.separator == ";" else "."

    def _defuse(self) -> int:
        defused = 0
        for row in (entry.row for entry in self._layout.entries):
            for index, cell in enumerate(row.cells):
                is_name = index in self._layout.name_columns and len(cell) > 1
                if _FORMULA.match(cell) or (is_name and cell[0] in "+-@"):
                    self._table.set(row, index, as_text(cell))
                    defused += 1
        return defused


def grade_key(cell: str) -> str:
    """Equal for 7.5 and "7,50"."""
    return cell.upper() if (value := number(cell)) is None else plain_number(value)


def _comment_key(cell: str) -> str:
    return hashlib.sha256(squeezed(html.unescape(cell)).encode()).hexdigest()[:16]
