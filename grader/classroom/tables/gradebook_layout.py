"""Find the students and the grade column in a Canvas export or a Moodle worksheet.

Moodle translates its headers, so columns are recognised by their place and what they hold.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from grader.classroom.tables.table import Row, Table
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
_MOODLE_IDENTITIES = ("username", "id number", "email address")
_MOODLE_DETAILS = (*_MOODLE_IDENTITIES, "status", "group")


@dataclass
class Entry:
    """A student's line of the gradebook."""

    row: Row
    id: str
    name: str
    aliases: list[str]  # logins, addresses and other numbers
    details: Sequence[str] = ()  # In Moodle, all that describes them, such as status and group.


@dataclass
class GradebookLayout:
    system: Literal["Canvas", "Moodle"]
    header: Row
    entries: list[Entry]
    name_columns: Sequence[int]
    column: int
    maximum: Row | None  # the row that holds what the column is out of
    maximum_column: int
    comments_column: int | None = None
    is_guess: bool = False  # the column has another title, but is the only assignment


def number(text: str) -> float | None:
    found = _NUMBER.fullmatch(unicodedata.normalize("NFKC", text))
    if not found:
        return None
    return float(re.sub(r"[^\d-]", "", found[1]) + "." + (found[2] or "0") + (found[3] or ""))


def out_of(layout: GradebookLayout) -> float | None:
    text = layout.maximum[layout.maximum_column] if layout.maximum else ""
    if _AMBIGUOUS.fullmatch(text) or (text and number(text) is None):
        raise RequestError(
            f"it is not clear what number the maximum grade {text!r} is. "
            "Write it without a thousands separator and with at most two decimals."
        )
    return number(text)


def has_students(table: Table) -> bool:
    """Whether it is a gradebook at all, whichever of its columns is meant."""
    try:
        find_layout(table, [""], None)
    except RequestError as error:
        return not isinstance(error, _NotAGradebook)
    return True


class _NotAGradebook(RequestError):
    pass


def find_layout(
    table: Table, titles: Sequence[str], column: str | None, last_column: str = ""
) -> GradebookLayout:
    """`titles` are what the assignment may be called, and `column` is the header asked for.

    Without one, a column whose header is `last_column` is taken, if there is one.
    """
    rows = [row for row in table.rows if any(row.cells)]
    for position, header in enumerate(rows):
        if sum(map(bool, header.cells)) < 2:
            continue  # A title, or Excel's "sep=;".
        below = [row for row in rows[position + 1 :] if row.cells != header.cells]
        first = next(index for index, cell in enumerate(header.cells) if cell)
        is_remembered = column is None and last_column and headed(header, fold(last_column))
        asked = last_column if is_remembered else column
        layout = _moodle(header, below, first, asked) or _canvas(
            header, below, first, titles, asked
        )
        if layout:
            return layout
        if position > 10:
            break
    raise _NotAGradebook(
        "it is not a Canvas gradebook export (Student, ID, ...) or a Moodle grading worksheet "
        "(Identifier, Full name, ...), or it lists no students."
    )


def fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def headed(header: Row, *wanted: str) -> list[int]:
    return [index for index, cell in enumerate(header.cells) if fold(cell) in wanted]


def _moodle(header: Row, rows: list[Row], first: int, asked: str | None) -> GradebookLayout | None:
    identifier = (headed(header, "identifier") or [first])[0]
    found = [(row, m[1]) for row in rows if (m := _PARTICIPANT.fullmatch(row[identifier]))]
    prefixes = {row[identifier].removesuffix(id).strip() for row, id in found}
    is_header = header[identifier] and not _PARTICIPANT.fullmatch(header[identifier])
    if len(prefixes) != 1 or rows[0] is not found[0][0] or not is_header:
        return None
    # "Student 1" beside an id is from Canvas.
    if rows[0][identifier + 1].isdigit() or set(headed(header, "id")) - {identifier}:
        return None
    rows = [row for row, _ in found]
    column = _moodle_column(header, rows, asked)
    # Under blind marking there is no name, and the status stands in its place.
    has_name = column > identifier + 2 and 2 * len({row[identifier + 1] for row in rows}) > len(
        rows
    )
    names = headed(header, "full name") or ([identifier + 1] if has_name else [])
    known = sorted({*range(column), *headed(header, *_MOODLE_DETAILS)} - {identifier, *names})
    identities = [index for index in known if _holds_identifiers(header, rows, index)]
    entries = [
        Entry(
            row,
            str(int(id)),
            "".join(row[index] for index in names),
            [row[index] for index in identities if row[index]],
            [row[index] for index in known],
        )
        for row, id in found
    ]
    maximum = (headed(header, "maximum grade") or [column + 1])[0]
    stated = [row for row in rows if number(row[maximum]) is not None]
    if not stated:
        raise RequestError(_NO_POINTS)
    after = reversed(range(column + 1, len(header.raw)))
    comments = next((index for index in after if _COMMENTS.search(header[index])), None)
    return GradebookLayout("Moodle", header, entries, names, column, stated[0], maximum, comments)


def _holds_identifiers(header: Row, rows: list[Row], index: int) -> bool:
    """Under a translated header, such a column has one word for each student, and no two alike."""
    if fold(header[index]) in _MOODLE_DETAILS:
        return fold(header[index]) in _MOODLE_IDENTITIES
    cells = [row[index] for row in rows if row[index]]
    is_plausible = len(cells) > 2 or all("@" in cell for cell in cells)
    return is_plausible and len(set(cells)) == len(cells) and not any(" " in c for c in cells)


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
        columns = headed(header, fold(asked))
        if not columns:
            raise RequestError(f"it has no column called {asked!r}.")
        return columns[0]
    columns = headed(header, "grade") or list(filter(is_grade, range(len(header.raw) - 1)))
    if len(columns) > 1:
        raise _which([header[index] for index in columns])
    if not columns:
        raise RequestError(_NO_POINTS)
    return columns[0]


def _canvas(
    header: Row, rows: list[Row], first: int, titles: Sequence[str], asked: str | None
) -> GradebookLayout | None:
    assignments = {
        i: m[1] for i, c in enumerate(header.cells) if (m := _CANVAS_COLUMN.fullmatch(c))
    }
    named = headed(header, "id")
    # The name comes first, in one column or two. Then comes the id.
    placed = [
        i for i in (first + 1, first + 2) if assignments and any(row[i].isdigit() for row in rows)
    ]
    identifier = (named or placed or [0])[0]
    if not identifier or not header[identifier]:
        return None
    names = headed(header, "student", "lastname", "firstname") or list(range(first, identifier))
    following = {identifier + 1, identifier + 2}.difference(headed(header, "section"))
    known = headed(header, *_CANVAS_IDENTITIES) or sorted(following)
    entries = [
        Entry(
            row,
            found[1] if (found := _CANVAS_ID.fullmatch(row[identifier])) else row[identifier],
            ", ".join(filter(None, (row[i] for i in names))),
            [row[i] for i in known if i not in assignments and row[i] and " " not in row[i]],
        )
        for row in rows
        if row[identifier]
    ]
    if not names or not any(entry.id[0].isdigit() for entry in entries):
        return None
    above = rows[: next(i for i, row in enumerate(rows) if row is entries[0].row)]
    points = next((row for row in above if row[names[0]]), None)  # "Points Possible"
    # These include any that the instructor added, which has no id yet.
    theirs = [identifier, *headed(header, "section", *_CANVAS_IDENTITIES)]
    writable = {
        index: header[index]
        for index in range(max(theirs) + 1, len(header.raw))
        if not (points and points[index] and number(points[index]) is None)  # "(read only)"
    }
    column = _canvas_column(header, assignments, writable, titles, asked)
    is_guess = asked is None and fold(assignments.get(column, titles[0])) not in map(fold, titles)
    return GradebookLayout(
        "Canvas", header, entries, names, column, points, column, is_guess=is_guess
    )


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
        columns = sorted({i for i, name in named if fold(name) == title})
        if len(columns) == 1:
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
