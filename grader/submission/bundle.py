"""The scripts and notebooks in a file, a folder or a zip."""

import os
import warnings
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path, PurePosixPath

from grader.errors import RequestError
from grader.submission.document import Document, notebook_document, script_document
from grader.submission.text import decode, tidy

MEGABYTE = 2**20
SIZE_LIMITS = {".py": 2 * MEGABYTE, ".ipynb": 100 * MEGABYTE}
MAX_ZIP_BYTES = 200 * MEGABYTE  # the archive, and also its scripts and notebooks once expanded
MAX_FILES = 5000
_LITTER = frozenset({"__MACOSX", "__pycache__", "node_modules", "site-packages", "_build"})
# Beside a _toc.yml, these hold a course's own starters and solutions, which are nobody's answers.
_COURSE_FOLDERS = ("exercises", "solutions", "tests", "book", "benchmarks", "grader")


@dataclass
class SourceFile:
    name: str  # as shown to the learner
    path: PurePosixPath  # within its bundle
    size: int
    modified: float
    read: Callable[[], bytes]

    @cached_property
    def text(self) -> str:
        limit = SIZE_LIMITS[self.path.suffix.lower()]
        if self.size > limit:
            raise RequestError(f"{self.name} is larger than the limit of {limit // MEGABYTE} MB.")
        try:
            return decode(self.read())
        except OSError as error:
            raise RequestError(f"Cannot read {self.name}: {error.strerror or error}.") from None

    @cached_property
    def document(self) -> Document:
        if self.path.suffix.lower() == ".py":
            return script_document(self.name, self.text)
        cells = _code_cells(self.name, self.text)
        document = notebook_document(self.name, ((number, source) for number, source, _ in cells))
        document.run_order = {i: ran for i, (_, _, ran) in enumerate(cells) if isinstance(ran, int)}
        return document


@dataclass
class Bundle:
    files: list[SourceFile]  # where answers may be
    sibling: Callable[[PurePosixPath], SourceFile | None]  # finds helper modules
    is_single_file: bool = False


def open_bundle(path: Path) -> Bundle:
    if not path.exists():
        raise RequestError(f"There is no file or folder called {path}.")
    if path.is_dir():
        files = [disk_file(path, relative) for relative in _walk(path)]
        return Bundle(list(filter(None, files)), partial(disk_file, path))
    if path.suffix.lower() == ".zip":
        return bundle_of(_zip_files(path))
    file = disk_file(path.parent, PurePosixPath(path.name))
    if file is None:
        raise RequestError(f"Cannot grade {path}: give a .py file, a notebook, a folder or a zip.")
    return Bundle([file], partial(disk_file, path.parent), is_single_file=True)


def bundle_of(files: list[SourceFile]) -> Bundle:
    return Bundle(files, {file.path: file for file in files}.get)


def text_file(name: str, text: str) -> SourceFile:
    # The mark outranks a `coding:` comment, which says nothing about text already decoded.
    data = tidy(text).encode("utf-8-sig")
    return SourceFile(name, PurePosixPath(name), len(text), 0, lambda: data)


def _is_litter(name: str) -> bool:
    return name.startswith(".") or name in _LITTER


def _walk(root: Path) -> Iterator[PurePosixPath]:
    seen = 0
    for folder, folders, names in os.walk(root):
        seen += len(names) + len(folders)
        if seen > MAX_FILES:
            raise RequestError(
                f"{root} holds more than {MAX_FILES:,} files. Give the folder with your answers."
            )
        here = Path(folder)
        theirs = _COURSE_FOLDERS if "_toc.yml" in names else ()
        folders[:] = sorted(
            name
            for name in folders
            if not (
                _is_litter(name) or name in theirs or os.path.exists(here / name / "pyvenv.cfg")
            )
        )
        for name in sorted(names):
            if not _is_litter(name):
                yield PurePosixPath((here / name).relative_to(root).as_posix())


def disk_file(root: Path, relative: PurePosixPath) -> SourceFile | None:
    path = root / relative
    if path.suffix.lower() not in SIZE_LIMITS or not os.path.isfile(path):
        return None
    status = path.stat()
    return SourceFile(shown_path(path), relative, status.st_size, status.st_mtime, path.read_bytes)


def shown_path(path: Path) -> str:
    """Relative to the current folder if it lies within it."""
    if path.is_absolute() and path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    return str(path).encode(errors="replace").decode()


def _zip_files(path: Path) -> list[SourceFile]:
    too_big = RequestError(
        f"{path} is past the limits for a zip: {MAX_ZIP_BYTES // MEGABYTE} MB, packed or "
        f"expanded, and {MAX_FILES:,} files."
    )
    if path.stat().st_size > MAX_ZIP_BYTES:
        raise too_big
    try:
        with zipfile.ZipFile(path) as archive:
            entries = _source_entries(archive.infolist())
            if len(entries) > MAX_FILES or sum(e.file_size for e in entries) > MAX_ZIP_BYTES:
                raise too_big
            # Nothing is extracted, so an entry's name cannot lead anywhere.
            return [_zip_file(path, archive, entry) for entry in entries]
    except RequestError:
        raise
    except Exception as error:  # zipfile and its decompressors raise many kinds
        raise RequestError(f"Cannot read {path} as a zip: {error}.") from None


def _source_entries(entries: list[zipfile.ZipInfo]) -> list[zipfile.ZipInfo]:
    paths = [_entry_path(entry) for entry in entries]
    theirs = {p.parent / name for p in paths if p.name == "_toc.yml" for name in _COURSE_FOLDERS}
    return [
        entry
        for entry, path in zip(entries, paths, strict=True)
        if _is_source(path) and theirs.isdisjoint(path.parents)
    ]


def _entry_path(entry: zipfile.ZipInfo) -> PurePosixPath:
    return PurePosixPath(entry.filename.replace("\\", "/"))


def _is_source(path: PurePosixPath) -> bool:
    return path.suffix.lower() in SIZE_LIMITS and not any(map(_is_litter, path.parts))


def _zip_file(path: Path, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> SourceFile:
    with archive.open(entry) as stream:
        data = stream.read(entry.file_size)
    try:
        modified = datetime(*entry.date_time).timestamp()
    except ValueError:
        modified = 0
    inner = _entry_path(entry)
    return SourceFile(f"{path.name}/{inner}", inner, len(data), modified, lambda: data)


def _code_cells(name: str, text: str) -> list[tuple[int, str, object]]:
    """Each one's number, source and execution count."""
    import nbformat  # Slow to import, and most answers are scripts.

    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            notebook = nbformat.reader.reads(text)
            cells = (notebook if notebook.nbformat == 4 else nbformat.convert(notebook, 4)).cells
        code = [
            (number, tidy("".join(cell.get("source") or "")), cell.get("execution_count"))
            for number, cell in enumerate(cells, 1)
            if cell.get("cell_type") == "code"
        ]
    except Exception:  # nbformat raises many kinds for JSON that is not a notebook
        raise RequestError(
            f"{name} is not a notebook, or is damaged. Open it in Jupyter and save it again."
        ) from None
    if sum(len(source) for _, source, _ in code) > SIZE_LIMITS[".py"]:
        raise RequestError(
            f"{name} has more code than the limit of {SIZE_LIMITS['.py'] // MEGABYTE} MB."
        )
    return code
