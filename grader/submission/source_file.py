"""One file of a submission, read only when it is needed."""

import json
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from grader.errors import RequestError
from grader.submission.slicing.document import Document, notebook_document, script_document
from grader.submission.syntax import decode_source
from grader.text import tidy

MEGABYTE = 2**20
SIZE_LIMITS = {".py": 2 * MEGABYTE, ".ipynb": 100 * MEGABYTE}
# Notepad and browsers add a suffix of their own. An LMS may then number the copy in between.
_ADDED_SUFFIX = re.compile(r"(.+)(\.py|\.ipynb)(-\d+| ?\(\d+\))?\.(?:txt|json)", re.IGNORECASE)


def without_added_suffix(path: PurePosixPath) -> PurePosixPath:
    """Undo a suffix that a download added: `hw.py.txt` is `hw.py`, `hw.ipynb-1.json` is
    `hw-1.ipynb`.
    """
    found = _ADDED_SUFFIX.fullmatch(path.name)
    return path.with_name(f"{found[1]}{found[3] or ''}{found[2]}") if found else path


@dataclass
class SourceFile:
    name: str  # as shown to the learner
    path: PurePosixPath  # within its bundle
    size: int
    modified: float
    read: Callable[[], bytes]
    on_disk: Path | None = None

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @cached_property
    def text(self) -> str:
        return decode_source(self.read_within(SIZE_LIMITS[self.suffix]))

    def read_within(self, limit: int) -> bytes:
        if self.size > limit:
            raise RequestError(f"{self.name} is larger than the limit of {limit // MEGABYTE} MB.")
        try:
            return self.read()
        except OSError as error:
            raise RequestError(f"Cannot read {self.name}: {error.strerror or error}.") from None

    @cached_property
    def document(self) -> Document:
        # Renaming a notebook is a common way to turn it into the script that was asked for.
        is_renamed_notebook = self.text.lstrip().startswith("{") and '"nbformat"' in self.text
        if self.suffix == ".py" and not is_renamed_notebook:
            return script_document(self.name, self.text)
        cells = _read_cells(self.name, self.text)
        code = [cell for cell in cells if cell.is_code]
        document = notebook_document(self.name, ((cell.number, cell.source) for cell in code))
        document.run_order = {i: c.ran for i, c in enumerate(code) if isinstance(c.ran, int)}
        document.prose = {cell.number: cell.source for cell in cells if not cell.is_code}
        return document


@dataclass(frozen=True)
class _Cell:
    number: int
    is_code: bool
    source: str
    ran: object  # Its execution count.


def _read_cells(name: str, text: str) -> list[_Cell]:
    try:
        cells = [
            _Cell(
                number,
                cell.get("cell_type") == "code",
                tidy("".join(cell.get("source") or "")),
                cell.get("execution_count"),
            )
            for number, cell in enumerate(_cells(text), 1)
        ]
    except Exception:  # nbformat raises many kinds for JSON that is not a notebook
        raise RequestError(
            f"{name} is not a notebook, or is damaged. Open it in Jupyter and save it again."
        ) from None
    if sum(len(cell.source) for cell in cells if cell.is_code) > SIZE_LIMITS[".py"]:
        raise RequestError(
            f"{name} has more code than the limit of {SIZE_LIMITS['.py'] // MEGABYTE} MB."
        )
    return cells


def _cells(text: str) -> Any:
    notebook = json.loads(text)
    if notebook["nbformat"] == 4:
        return notebook["cells"]
    import nbformat  # Beside Jupyter Server this takes seconds, so only old formats pay for it.

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return nbformat.convert(nbformat.reader.reads(text), 4).cells
