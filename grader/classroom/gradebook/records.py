"""A table that an instructor types, as records under known headers."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from grader.classroom.gradebook.table import read_table
from grader.errors import RequestError

_ROWS_ABOVE_THE_HEADER = 12


def header_key(text: str) -> str:
    """Equal for "Student ID" and "student_id"."""
    return "_".join(re.findall(r"[^\W_]+", text.casefold()))


def student_id(record: Mapping[str, str]) -> str:
    # A spreadsheet writes 1001 as 1001.0, and grades.csv guards a formula with a quote.
    return re.sub(r"^(\d+)[.,]0{1,2}$", r"\1", record["student_id"].removeprefix("'"))


def read_records(
    path: Path, required: str, synonyms: Mapping[str, str]
) -> tuple[list[str], Iterator[tuple[int, dict[str, str]]]]:
    """The headers, and each row that holds anything, with its number."""
    rows = [(n, row) for n, row in enumerate(read_table(path).rows, 1) if any(row.cells)]
    for position, (_, header) in enumerate(rows[:_ROWS_ABOVE_THE_HEADER]):
        names = [synonyms.get(key, key) for key in map(header_key, header.cells)]
        if required in names:
            if twice := [name for name in names if name and names.count(name) > 1]:
                raise RequestError(f"{path} has two columns for {twice[0]}. Keep one.")
            below = [(n, row.cells) for n, row in rows[position + 1 :] if row.cells != header.cells]
            return names, (_record(path, number, names, cells) for number, cells in below)
    raise RequestError(f"{path} needs a row of headers, with a column called {required}.")


def _record(
    path: Path, number: int, names: list[str], cells: list[str]
) -> tuple[int, dict[str, str]]:
    if any(cells[len(names) :]):
        raise RequestError(
            f"{path}, row {number} has more cells than there are headers. Put quotes round a "
            "comment or a number that has a comma."
        )
    return number, dict(zip(names, [*cells, *[""] * len(names)], strict=False))
