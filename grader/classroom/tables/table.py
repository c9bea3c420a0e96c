"""A CSV file that can be edited cell by cell, leaving every other byte as it was."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.classroom.intake.names import squeezed
from grader.classroom.tables.workbook import read_sheets
from grader.errors import RequestError
from grader.text import encodings_of
from grader.words import listing

_SEPARATORS = (",", ";", "\t", "|")
# What Excel saves "CSV" in, by region. The first is the guess when nothing speaks for another.
_CODE_PAGES = (
    *("cp1252", "mac_roman", "cp850", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255"),
    *("cp1256", "cp1257", "cp932", "gbk", "cp949", "cp950"),
)
_WORKBOOK_MARK, _OLD_WORKBOOK_MARK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MAX_BYTES = 50 * 2**20
_QUOTED = re.compile(r' *"(?:[^"]++|"")*+"')
_LINE_END = re.compile(r"\r*\n|\r|\Z")


@dataclass
class Row:
    raw: list[str]  # each cell as written, with its quotes
    end: str

    def __getitem__(self, column: int) -> str:
        return _unquote(self.raw[column]).strip() if column < len(self.raw) else ""

    @property
    def cells(self) -> list[str]:
        return [self[column] for column in range(len(self.raw))]


_Reading = tuple[str, list[Row]]  # a separator, and the rows that it gives


@dataclass
class Table:
    rows: list[Row]
    separator: str
    encoding: str
    mark: str  # of the byte order, if the file has one

    def set(self, row: Row, column: int, value: str) -> None:
        row.raw += [""] * (column + 1 - len(row.raw))
        if row.raw[column].lstrip().startswith('"') or set(value) & {self.separator, *'"\r\n'}:
            value = '"' + value.replace('"', '""') + '"'
        row.raw[column] = value

    def to_bytes(self) -> bytes:
        text = "".join(self.separator.join(row.raw) + row.end for row in self.rows)
        # What the file's code page could not have held is new text, such as a column's title.
        return (self.mark + text).encode(self.encoding, "replace")


@dataclass
class TableFile:
    """A CSV file or a workbook, with what tells which of a workbook's sheets is meant."""

    path: Path
    sheets: Sequence[str] = ()  # Those that --sheet named.
    titles: Sequence[str] = ()  # What the assignment is called.

    @cached_property
    def data(self) -> bytes:
        """The file's bytes. They are read once, so that the copy which is kept is what was used."""
        if self.path.stat().st_size > _MAX_BYTES:
            raise RequestError(f"{self.path} is too large to be a table of one class.")
        return self.path.read_bytes()


def read_table(
    file: TableFile, could_be_meant: Callable[[Table], bool], names: Collection[str] = ()
) -> Table:
    """`could_be_meant` says whether a sheet is of the kind that the caller reads.

    `names` are likely to occur in the table, which tells one old code page from another.
    """
    path, data = file.path, file.data
    if data.startswith(_OLD_WORKBOOK_MARK):
        raise RequestError(f"{path} is an old or a locked workbook. Save it as .xlsx or CSV.")
    if data.startswith(_WORKBOOK_MARK):
        return _chosen_sheet(file, could_be_meant)
    encodings = encodings_of(data, _CODE_PAGES)
    if not encodings:
        raise RequestError(f"{path} is damaged, or is not a CSV file.")
    encoding = _likeliest(data, encodings, names)
    text = data.decode(encoding)
    mark, text = "\ufeff" if text.startswith("\ufeff") else "", text.removeprefix("\ufeff")
    readings = _readings(text)
    separator, rows = max(readings, key=_regularity)
    if any(map(_is_whole_line, rows)):
        unwrapped = (r for outer, rows in readings for r in _unwrapped(outer, rows))
        separator, rows = max([*readings, *unwrapped], key=_regularity)
    return Table(rows, separator, encoding, mark)


def _chosen_sheet(file: TableFile, could_be_meant: Callable[[Table], bool]) -> Table:
    """The sheet that was asked for, else the one named after the assignment, else the only one."""
    sheets = read_sheets(file.path, file.data)
    tables = {
        name: Table(_rows(csv_text(sheet.rows), ","), ",", "utf_8", "")
        for name, sheet in sheets.items()
    }

    def called(wanted: Sequence[str]) -> list[str]:
        return [name for name in tables if squeezed(name) in {*map(squeezed, wanted)} - {""}]

    possible = [name for name, table in tables.items() if could_be_meant(table)]
    # If none could be meant, the caller says what the fullest lacks.
    possible = possible or [max(tables, key=lambda name: len(tables[name].rows))]
    asked = called(file.sheets)
    chosen = [name for name in asked if name in possible]
    if not chosen and not (file.sheets and len(possible) > 1):
        chosen = called(file.titles) if len(tables) > 1 else []
    chosen = chosen or possible
    if len(chosen) > 1:
        raise RequestError(
            f"{file.path} has several sheets that could be meant. Choose with --sheet: "
            f"{listing([repr(name) for name in chosen], 'or')}."
        )
    cell = sheets[chosen[0]].formula_without_value
    if cell:
        raise RequestError(
            f"{file.path}: the formula in {cell} has no stored value. Open the workbook in a "
            "spreadsheet and save it again."
        )
    return tables[chosen[0]]


def _likeliest(data: bytes, encodings: Sequence[str], names: Collection[str]) -> str:
    if encodings[0] == "utf_8":
        return "utf_8"
    if encodings[0] in ("utf_16", "utf_32"):  # These would write this machine's byte order.
        return encodings[0] + ("_le" if data.startswith(codecs.BOM_UTF16_LE) else "_be")
    foreign = {word for name in names for word in name.casefold().split() if not word.isascii()}

    def evidence(page: str) -> tuple[int, bool]:
        text = data.decode(page)
        words = set(re.findall(r"\w+", text.casefold()))
        found = len(foreign & words) + len({*map(squeezed, names)} & {*map(squeezed, words)})
        return found, text.encode(page, "replace") == data

    return max(encodings, key=evidence)


def _readings(text: str) -> list[_Reading]:
    return [(separator, _rows(text, separator)) for separator in _SEPARATORS]


def _regularity(reading: _Reading) -> int:
    widths = Counter(len(row.raw) for row in reading[1])
    return max((rows * (width - 1) for width, rows in widths.items()), default=0)


def _is_whole_line(row: Row) -> bool:
    """Where Excel expects another separator, a line lands in one cell and is saved so."""
    return sum(map(bool, row.cells)) < 3 and max(map(row[0].count, _SEPARATORS)) > 1


def _unwrapped(outer: str, rows: list[Row]) -> list[_Reading]:
    text = "".join(outer.join(map(_unquote, row.raw)).rstrip(outer) + row.end for row in rows)
    return [reading for reading in _readings(text) if reading[0] != outer]


def _rows(text: str, separator: str) -> list[Row]:
    """The csv module would lose each cell's quoting and each line's ending."""
    cell = re.compile(rf"(?:{_QUOTED.pattern})?[^{re.escape(separator)}\r\n]*")
    rows: list[Row] = []
    raw: list[str] = []
    position = 0
    while position < len(text) or raw:
        found = cell.match(text, position)
        assert found
        raw.append(found[0])
        end = _LINE_END.match(text, found.end())
        if end:
            rows.append(Row(raw, end[0]))
            raw, position = [], end.end()
        else:
            position = found.end() + 1
    return rows


def _unquote(raw: str) -> str:
    return raw.strip()[1:-1].replace('""', '"') if _QUOTED.fullmatch(raw.rstrip()) else raw


def as_text(value: str) -> str:
    """A spreadsheet shows it, and does not run it as a formula."""
    return f"'{value}" if re.match(r"[\t\r]|\s*[=+\-@＝＋－＠]", value) else value


def csv_text(rows: Iterable[Sequence[str]]) -> str:
    csv.writer(text := io.StringIO()).writerows(rows)
    return text.getvalue()
