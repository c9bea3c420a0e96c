"""Fill in a copy of the instructor's gradebook, and keep what was typed there by hand."""

import hashlib
import html
import re
from collections import Counter
from dataclasses import replace
from typing import Literal

from grader.classroom.grade.working import Grade
from grader.classroom.intake.names import squeezed
from grader.classroom.layout import digest
from grader.classroom.publish.feedback import feedback_comment
from grader.classroom.record import GradebookCell, Record
from grader.classroom.tables.gradebook import Gradebook
from grader.classroom.tables.gradebook_layout import Entry, number
from grader.classroom.tables.table import as_text, csv_text
from grader.words import count, plain_number

_NOT_TO_BE_GRADED = ("EX", "N/A")
# Beyond names, only what would run is touched: "- well done" and "-" are the instructor's own.
_FORMULA = re.compile(r'=(?!"[^"]*"$)|[-+@].*(?:\w\(|\|.*!)', re.S)

# Where the text in a cell came from. "older" means before any run filled the column.
_Author = Literal["nobody", "grader", "older", "instructor"]


def export_digest(path: str, data: bytes) -> str:
    return digest([path, hashlib.sha256(data).hexdigest()])


class GradebookFiller:
    def __init__(self, book: Gradebook, record: Record, points: float) -> None:
        self._book, self._record, self._points = book, record, points
        self._table, self._layout, self.system = book.table, book.layout, book.system
        self._entries = {entry.id: entry for entry in book.layout.entries}
        self._export = export_digest(record.tables["gradebook"].path, book.file.data)
        self._is_same_export = record.export in (self._export, export_digest("", book.file.data))
        self._is_first_fill, self._cells = not record.cells, dict(record.cells)
        self._is_new_column = not book.layout.header[book.layout.column]
        if self._is_new_column:
            self._add_column(points)
        self._mark, self._counts = self._decimal_mark(), Counter[str]()

    def fill(self, grade: Grade) -> None:
        """Put one grade in, and note on it what became of it."""
        entry = self._entries.get(grade.student.roster_id)
        if not (entry and grade.student.is_in_gradebook):
            return
        old, new = entry.row[self._layout.column], self._text_for(grade)
        before = self._cells.get(entry.id, GradebookCell())
        author = self._author(grade_key(old), new, before)
        self._cells[entry.id] = cell = replace(
            before,
            found=grade_key(old),
            is_by_hand=author == "instructor",
            was_ours=author == "grader",
        )
        if cell.is_by_hand or new is None:
            self._keep(grade, old, new, author)
            return
        cell.written = grade_key(new)
        self._table.set(entry.row, self._layout.column, new)
        self._set_comment(entry, feedback_comment(grade), cell)
        self._counts["filled"] += 1
        if grade.total is not None and self._scale != 1:
            grade.in_gradebook = (
                f"{self.system} counts this out of {plain_number(self._points * self._scale)}, so "
                f"it has {grade_key(new)}."
            )
        if grade_key(old) not in ("", cell.written):
            self._note_replacement(grade, old, new, author, before)

    def finish(self) -> list[str]:
        """Record the cells, and return what the instructor should know of the whole column."""
        self._record.cells, self._record.export = self._cells, self._export
        counts = self._counts
        notes = [f"Filled in {count(counts['filled'], 'grade')} under {self._book.column!r}."]
        if self._is_new_column:
            notes.append("That column is new, so Canvas will make an assignment of it.")
        if self._layout.is_guess:
            notes.append("It has another title, but is the only assignment there.")
        if self._scale != 1:
            notes.append(
                f"Scaled from {self._points:g} points to {self.system}'s {self._book.out_of:g}."
            )
        if counts["replaced"]:
            notes.append(f"Replaced {count(counts['replaced'], 'earlier grade')}.")
        if counts["by hand"]:
            notes.append(f"Kept {count(counts['by hand'], 'grade')} changed by hand.")
        if counts["excused"]:
            notes.append(f"Kept {count(counts['excused'], 'cell')} marked EX or N/A.")
        defused = self._defuse()
        if defused:
            notes.append(f"Put ' before {count(defused, 'cell')} that would run as a formula.")
        return notes

    @property
    def _scale(self) -> float:
        return (self._book.out_of or self._points) / self._points

    def _text_for(self, grade: Grade) -> str | None:
        """None if the cell is to be left alone."""
        if grade.status == "excused":
            return "EX" if self.system == "Canvas" else ""
        if grade.total is None:
            return None
        return plain_number(round(grade.total * self._scale, 2)).replace(".", self._mark)

    def _author(self, found: str, new: str | None, before: GradebookCell) -> _Author:
        """Only the last grade that a run wrote is the grader's. An older one may be typed back."""
        if not found:
            return "nobody"
        if before.is_by_hand and found == before.found:
            return "instructor"
        if self._is_same_export and found == before.found:
            return "grader" if before.was_ours else "older"
        if found == before.written or (new is not None and found == grade_key(new)):
            return "grader"
        is_replaced = self._is_first_fill and new is not None and found not in _NOT_TO_BE_GRADED
        return "older" if is_replaced else "instructor"

    def _keep(self, grade: Grade, old: str, new: str | None, author: _Author) -> None:
        if author == "nobody":
            return
        grade.in_gradebook = f"{self.system} has {old}, which is left as it is."
        if author != "instructor":
            grade.warnings.append(f"The gradebook still has {old}, and there is no total now.")
            return
        self._counts["excused" if old.upper() in _NOT_TO_BE_GRADED else "by hand"] += 1
        grade.in_gradebook = f"{self.system} has {old}, which your instructor entered there."
        choice = f" The grader gives {new or 'no grade'}: clear the cell to take that."
        grade.warnings.append(
            f"The gradebook has {old}, which is not what the last run wrote, so it is kept."
            + ("" if new is None else choice)
        )

    def _note_replacement(
        self, grade: Grade, old: str, new: str, author: _Author, before: GradebookCell
    ) -> None:
        self._counts["replaced"] += 1
        said = f"The gradebook had {old}, which is now {new or 'empty'}."
        if author == "older":
            grade.warnings.append(said)
        elif grade_key(old) != before.written:
            grade.student.reminders.append(
                f"{said} This export is the one that the last run had. If you have typed {old} "
                "back since then, set it in the adjustments."
            )

    def _set_comment(self, entry: Entry, comment: str, cell: GradebookCell) -> None:
        """Moodle reads it as HTML, and gives it back as wrapped text."""
        column = self._layout.comments_column
        if column is None or not comment:
            return
        if not entry.row[column] or _comment_key(entry.row[column]) in cell.comments:
            escaped = html.escape(comment, quote=False)
            self._table.set(entry.row, column, as_text(escaped))
            cell.comments = list(dict.fromkeys([*cell.comments, _comment_key(escaped)]))

    def to_bytes(self) -> bytes:
        return self._table.to_bytes()

    def standard_copy(self) -> str | None:
        """Return the gradebook as the LMS writes it, if a spreadsheet has changed its form."""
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
        self._table.set(layout.header, layout.column, as_text(self._book.column))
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
    value = number(cell)
    return cell.upper() if value is None else plain_number(value)


def _comment_key(cell: str) -> str:
    return hashlib.sha256(squeezed(html.unescape(cell)).encode()).hexdigest()[:16]
