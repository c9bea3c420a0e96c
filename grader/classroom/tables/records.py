"""A table that an instructor types, as records under known headers."""

import itertools
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

from grader.classroom.tables.table import Table, TableFile, read_table
from grader.errors import RequestError

_ROWS_ABOVE_THE_HEADER = 12


def header_key(text: str) -> str:
    """Equal for "Student ID" and "student_id"."""
    return "_".join(re.findall(r"[^\W_]+", text.casefold()))


def without_spreadsheet_marks(id: str) -> str:
    """A spreadsheet writes 1001 as 1001.0, and grades.csv guards a formula with a quote."""
    return re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", id.removeprefix("'"))


def read_records(
    file: TableFile, synonyms: Mapping[str, str], could_be_meant: Callable[[list[str]], bool]
) -> tuple[list[str], Iterator[tuple[int, dict[str, str]]]]:
    """The headers, and each row that holds anything, with its number.

    Every such table has a column called student_id. `could_be_meant` is given a sheet's headers.
    """

    def header_of(table: Table) -> tuple[int, list[str]]:
        rows = ((number, row) for number, row in enumerate(table.rows, 1) if any(row.cells))
        for number, row in itertools.islice(rows, _ROWS_ABOVE_THE_HEADER):
            names = [synonyms.get(key, key) for key in map(header_key, row.cells)]
            if "student_id" in names:
                return number, names
        return 0, []

    table = read_table(file, lambda table: could_be_meant(header_of(table)[1]))
    start, names = header_of(table)
    if not start:
        raise RequestError(f"{file.path} needs a row of headers, with a column called student_id.")
    twice = [name for name in names if name and names.count(name) > 1]
    if twice:
        raise RequestError(f"{file.path} has two columns for {twice[0]}. Keep one.")
    header = table.rows[start - 1].cells
    below = enumerate((row.cells for row in table.rows[start:]), start + 1)
    rows = ((number, cells) for number, cells in below if any(cells) and cells != header)
    return names, (_record(file.path, number, names, cells) for number, cells in rows)


def _record(
    path: Path, number: int, names: list[str], cells: list[str]
) -> tuple[int, dict[str, str]]:
    if any(cells[len(names) :]):
        raise RequestError(
            f"{path}, row {number} has more cells than there are headers. Put quotes round a "
            "comment or a number that has a comma."
        )
    return number, dict(zip(names, [*cells, *[""] * len(names)], strict=False))
