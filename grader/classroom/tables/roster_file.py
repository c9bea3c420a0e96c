"""A list or a table of the class, for those who have no LMS."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grader.classroom.tables.records import header_key, without_spreadsheet_marks
from grader.classroom.tables.table import Table, TableFile, read_table
from grader.errors import RequestError

# In the order in which they serve as a student's id.
_IDENTIFIERS = (
    *("student_id", "studentid", "id", "student_number", "id_number", "sis_user_id", "number"),
    *("login", "username", "user_name", "user", "sis_login_id"),
    *("email", "e_mail", "email_address", "e_mail_address"),
)
_FULL_NAMES = ("name", "full_name", "student", "student_name")
_NAME_PARTS = (
    *("first_name", "firstname", "first", "given_name", "forename"),
    *("last_name", "lastname", "last", "family_name", "surname"),
)
_HEADERS = {*_IDENTIFIERS, *_FULL_NAMES, *_NAME_PARTS}
_NAME_AND_ADDRESS = re.compile(r'"?(.*?)"?\s*<(\S+@\S+)>')
_ROWS_ABOVE_THE_HEADER = 12


@dataclass(frozen=True)
class RosterLine:
    identifiers: list[str]
    name: str
    group: str = ""


def read_roster(file: TableFile) -> list[RosterLine]:
    table = read_table(file, lambda table: bool(_rows(table)))
    rows = _rows(table)
    for position, cells in enumerate(rows[:_ROWS_ABOVE_THE_HEADER]):
        headers = [header_key(cell) for cell in cells]
        if not _HEADERS.isdisjoint(headers):
            lines = list(_under_headers(headers, [r for r in rows[position:] if r != cells]))
            break
    else:
        lines = [_without_headers(file, table, cells) for cells in rows]
    lines = [line for line in lines if line.identifiers or line.name]
    if not lines:
        raise RequestError(f"{file.path} lists no students.")
    return lines


def _rows(table: Table) -> list[list[str]]:
    return [row.cells for row in table.rows if any(row.cells)]


def _under_headers(headers: list[str], rows: list[list[str]]) -> Iterator[RosterLine]:
    for cells in rows:
        row = {key: cell for key, cell in zip(headers, cells, strict=False) if cell}
        identifiers = [without_spreadsheet_marks(row[key]) for key in _IDENTIFIERS if key in row]
        parts = " ".join(row[key] for key in _NAME_PARTS if key in row)
        name = next((row[key] for key in _FULL_NAMES if key in row), parts)
        yield RosterLine(identifiers, name, row.get("group") or row.get("group_name", ""))


def _without_headers(file: TableFile, table: Table, cells: list[str]) -> RosterLine:
    """A cell with a space is a name, and any other is an id, a login or an address."""
    cells = [without_spreadsheet_marks(cell) for cell in cells if cell]
    both = _NAME_AND_ADDRESS.fullmatch(f"{table.separator} ".join(cells))
    if both:
        return RosterLine([both[2]], both[1])
    names = [cell for cell in cells if " " in cell]
    # Two plain words could be a surname and a first name, or a login and a name.
    words = [cell for cell in cells if re.fullmatch(r"[^\d@_. ]+", cell)]
    if len(names) > 1 or len(words) > 1:
        raise RequestError(
            f"{file.path}: it is not clear what the parts of {', '.join(cells)!r} are. Add a row "
            "of headers, from student_id, login, email, name, first_name and last_name."
        )
    return RosterLine([cell for cell in cells if " " not in cell], "".join(names))
