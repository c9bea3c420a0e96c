"""Find the students and the grade column in a Canvas export or a Moodle worksheet.

Moodle translates its headers, so columns are recognised by their place and what they hold.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from grader.classroom.gradebook.table import Row, Table
from grader.errors import RequestError
from grader.words import listing

_NUMBER = re.compile(r"(-?\d+(?:[.,'’\s]\d{3})*?)(?:[.,](\d+))?([eE][-+]?\d\d?)?")
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_PARTICIPANT = re.compile(r"\D*[^\W\d]\D*?(\d+)")
_CANVAS_ID = re.compile(r"0*(\d+)(?:[.,]0{1,2})?")
_CANVAS_COLUMN = re.compile(r"(.*\S)\s*[(（]\d+[)）]", re.S)
_COMMENTS = re.compile(r"feedback|[ck]omm?ent|коммент", re.IGNORECASE)
_CANVAS_IDENTITIES = ("sis user id", "sis login id", "integration id")
# These stand before the grade, unless somebody has moved them.
_MOODLE_DETAILS = ("username", "id number", "email address", "status", "group")


@dataclass
class Entry:
    """A student's line of the gradebook."""

    row: Row
    id: str
    name: str
    aliases: list[str]  # logins, addresses and other numbers


@dataclass
class Layout:
    system: Literal["Canvas", "Moodle"]
    header: Row
    entries: list[Entry]
    name_columns: Sequence[int]
    column: int
    maximum: Row | None  # the row that holds what the column is out of
    maximum_column: int
    time_column: int | None = None  # when each handed in
    comments_column: int | None = None
    is_guess: bool = False  # the column has another title, but is the only assignment


def number(text: str) -> float | None:
    if not (found := _NUMBER.fullmatch(unicodedata.normalize("NFKC", text))):
        return None
    return float(re.sub(r"[^\d-]", "", found[1]) + "." + (found[2] or "0") + (found[3] or ""))


def out_of(layout: Layout) -> float | None:
    text = layout.maximum[layout.maximum_column] if layout.maximum else ""
    if _AMBIGUOUS.fullmatch(text) or (text and number(text) is None):
        raise RequestError(
            f"it is not clear what number the maximum grade {text!r} is. "
            "Write it without a thousands separator and with at most two decimals."
        )
    return number(text)


def find_layout(table: Table, titles: Sequence[str], column: str | None) -> Layout:
    """`titles` are what the assignment may be called; `column` is the header that was asked for."""
    rows = [row for row in table.rows if any(row.cells)]
    for position, header in enumerate(rows):
        if sum(map(bool, header.cells)) < 2:
            continue  # A title, or Excel's "sep=;".
        below = [row for row in rows[position + 1 :] if row.cells != header.cells]
        first = next(index for index, cell in enumerate(header.cells) if cell)
        if layout := _moodle(header, below, first, column) or _canvas(
            header, below, first, titles, column
        ):
            return layout
        if position > 10:
            break
    raise RequestError(
        "it is not a Canvas gradebook export (Student, ID, ...) or a Moodle grading worksheet "
        "(Identifier, Full name, ...), or it lists no students."
    )


def fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _headed(header: Row, *wanted: str) -> list[int]:
    return [index for index, cell in enumerate(header.cells) if fold(cell) in wanted]


def _moodle(header: Row, rows: list[Row], first: int, asked: str | None) -> Layout | None:
    identifier = (_headed(header, "identifier") or [first])[0]
    found = [(row, m[1]) for row in rows if (m := _PARTICIPANT.fullmatch(row[identifier]))]
    prefixes = {row[identifier].removesuffix(id).strip() for row, id in found}
    is_header = header[identifier] and not _PARTICIPANT.fullmatch(header[identifier])
    if len(prefixes) != 1 or rows[0] is not found[0][0] or not is_header:
        return None
    # "Student 1" beside an id is from Canvas.
    if rows[0][identifier + 1].isdigit() or set(_headed(header, "id")) - {identifier}:
        return None
    rows = [row for row, _ in found]
    column = _moodle_column(header, rows, asked)
    # Under blind marking there is no name, and the status stands in its place.
    has_name = column > identifier + 2 and 2 * len({row[identifier + 1] for row in rows}) > len(
        rows
    )
    names = _headed(header, "full name") or ([identifier + 1] if has_name else [])
    known = sorted({*range(column), *_headed(header, *_MOODLE_DETAILS)} - {identifier, *names})
    entries = [
        Entry(row, str(int(id)), "".join(row[i] for i in names), [row[i] for i in known])
        for row, id in found
    ]
    maximum = (_headed(header, "maximum grade") or [column + 1])[0]
    if not (stated := [row for row in rows if number(row[maximum]) is not None]):
        raise RequestError(_NO_POINTS)
    time = next(iter(_headed(header, "last modified (submission)")), None)
    after = reversed(range(column + 1, len(header.raw)))
    comments = next((index for index in after if _COMMENTS.search(header[index])), None)
    return Layout("Moodle", header, entries, names, column, stated[0], maximum, time, comments)


_NO_POINTS = (
    "this Moodle worksheet has no maximum grade beside a column of grades. "
    "Set the assignment's grade type to Point, and download the worksheet again."
)


def _moodle_column(header: Row, rows: list[Row], asked: str | None) -> int:
    def is_grade(index: int) -> bool:
        """Blanks and numbers, then the same maximum for all, then words."""
        maxima = {number(row[index + 1]) for row in rows} - {None}
        return (
            all(not row[index] or number(row[index]) is not None for row in rows)
            and len(maxima) == 1
            and not any(number(row[index + 2]) is not None for row in rows)
        )

    if asked is not None:
        if not (columns := _headed(header, fold(asked))):
            raise RequestError(f"it has no column called {asked!r}.")
        return columns[0]
    columns = _headed(header, "grade") or list(filter(is_grade, range(len(header.raw) - 1)))
    if len(columns) > 1:
        raise _which([header[index] for index in columns])
    if not columns:
        raise RequestError(_NO_POINTS)
    return columns[0]


def _canvas(
    header: Row, rows: list[Row], first: int, titles: Sequence[str], asked: str | None
) -> Layout | None:
    assignments = {
        i: m[1] for i, c in enumerate(header.cells) if (m := _CANVAS_COLUMN.fullmatch(c))
    }
    named = _headed(header, "id")
    # The name comes first, in one column or two. Then comes the id.
    placed = [
        i for i in (first + 1, first + 2) if assignments and any(row[i].isdigit() for row in rows)
    ]
    if not (identifier := (named or placed or [0])[0]) or not header[identifier]:
        return None
    names = _headed(header, "student", "lastname", "firstname") or list(range(first, identifier))
    known = _headed(header, *_CANVAS_IDENTITIES) or [identifier + 1, identifier + 2]
    entries = [
        Entry(
            row,
            found[1] if (found := _CANVAS_ID.fullmatch(row[identifier])) else row[identifier],
            ", ".join(filter(None, (row[i] for i in names))),
            [row[i] for i in known if i not in assignments],
        )
        for row in rows
        if row[identifier]
    ]
    if not names or not any(entry.id[0].isdigit() for entry in entries):
        return None
    above = rows[: next(i for i, row in enumerate(rows) if row is entries[0].row)]
    points = next((row for row in above if row[names[0]]), None)  # "Points Possible"
    # These include any that the instructor added, which has no id yet.
    theirs = [identifier, *_headed(header, "section", *_CANVAS_IDENTITIES)]
    writable = {
        index: header[index]
        for index in range(max(theirs) + 1, len(header.raw))
        if not (points and points[index] and number(points[index]) is None)  # "(read only)"
    }
    column = _canvas_column(header, assignments, writable, titles, asked)
    is_guess = asked is None and fold(assignments.get(column, titles[0])) not in map(fold, titles)
    return Layout("Canvas", header, entries, names, column, points, column, is_guess=is_guess)


def _canvas_column(
    header: Row,
    assignments: dict[int, str],
    writable: dict[int, str],
    titles: Sequence[str],
    asked: str | None,
) -> int:
    """One past the last column, if the export has no assignment in it."""
    for title in map(fold, titles if asked is None else [asked]):
        named = (*assignments.items(), *writable.items())
        if len(columns := sorted({i for i, name in named if fold(name) == title})) == 1:
            return columns[0]
        if columns:
            raise _which([header[index] for index in columns])
    if len(assignments) > 1 or (assignments and asked is not None):
        raise _which([header[index] for index in assignments], asked)
    return next(iter(assignments), len(header.raw))


def _which(headers: list[str], asked: str | None = None) -> RequestError:
    cause = (
        f"it has no column called {asked!r}" if asked else "several columns could hold the grade"
    )
    return RequestError(
        f"{cause}. Choose with --column: {listing(list(map(repr, headers)), 'or')}."
    )
