"""The scripts and notebooks in a file, a folder or a zip."""

import os
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath

from grader.errors import RequestError
from grader.files import shown_path
from grader.submission import zips
from grader.submission.folders import COURSE_FOLDERS, MAX_FILES, file_at, is_litter, walk
from grader.submission.source_file import MEGABYTE, SIZE_LIMITS, SourceFile, without_added_suffix
from grader.text import tidy
from grader.words import shorten

MAX_ZIP_BYTES = 200 * MEGABYTE  # a submission's zips, packed and also once expanded
_MAX_ENTRIES = 100_000  # litter included
_MAX_NESTING = 4


@dataclass
class Bundle:
    files: list[SourceFile]  # where answers may be
    sibling: Callable[[PurePosixPath], SourceFile | None]  # finds helper modules
    is_single_file: bool = False
    skipped: list[str] = field(default_factory=list)  # why some files could not be opened


def open_bundle(path: Path) -> Bundle:
    if not path.exists():
        raise RequestError(f"There is no file or folder called {path}.")
    if path.is_dir():
        files = [disk_file(path, relative) for relative in walk(path)]
        return Bundle(list(filter(None, files)), partial(disk_file, path))
    if path.suffix.lower() == ".zip":
        packed = SourceFile(path.name, PurePosixPath(), path.stat().st_size, 0, path.read_bytes)
        unpacker = _Unpacker()
        return unpacker.bundle(unpacker.contents(packed), depth=2)
    file = disk_file(path.parent, PurePosixPath(path.name))
    if file is None:
        raise RequestError(f"Cannot grade {path}: give a .py file, a notebook, a folder or a zip.")
    return Bundle([file], partial(disk_file, path.parent), is_single_file=True)


def bundle_of(files: list[SourceFile]) -> Bundle:
    return Bundle(files, {file.path: file for file in files}.get)


def unpack(files: Iterable[SourceFile]) -> Bundle:
    """Files of any kind. Zips among them are opened, and one that is refused spoils no other."""
    return _Unpacker().bundle(files)


def text_file(name: str, text: str) -> SourceFile:
    data = tidy(text).encode()
    return SourceFile(name, PurePosixPath(name), len(text), 0, lambda: data)


def disk_file(root: Path, relative: PurePosixPath) -> SourceFile | None:
    """Return the file at a path, if that is a script or a notebook."""
    path = root / relative
    is_source = path.suffix.lower() in SIZE_LIMITS and os.path.isfile(path)
    return file_at(path, relative, shown_path(path)) if is_source else None


def zip_members(archive: zipfile.ZipFile) -> list[SourceFile]:
    """Every file in it but litter. One whose name escapes is kept, for the caller to refuse."""
    entries = [(entry, zips.entry_path(entry)) for entry in archive.infolist()]
    theirs = {p.parent / n for _, p in entries if p.name == "_toc.yml" for n in COURSE_FOLDERS}
    theirs |= {path.parent for _, path in entries if path.name == "pyvenv.cfg" and path.parent.name}

    def is_wanted(entry: zipfile.ZipInfo, path: PurePosixPath) -> bool:
        is_file = path.name and not entry.filename.endswith(("/", "\\"))
        return (
            bool(is_file)
            and not any(map(is_litter, path.parts))
            and theirs.isdisjoint(path.parents)
        )

    return [
        SourceFile(
            str(path), path, e.file_size, zips.entry_time(e), partial(zips.read_entry, archive, e)
        )
        for e, path in entries
        if zips.escapes(path) or is_wanted(e, path)
    ]


class _Unpacker:
    """All the zips of one submission share one allowance, however they are nested."""

    def __init__(self) -> None:
        self._bytes_left, self._files_left = MAX_ZIP_BYTES, MAX_FILES
        self._skipped: list[str] = []

    def bundle(self, files: Iterable[SourceFile], depth: int = 1) -> Bundle:
        bundle = bundle_of(list(self._sources(files, depth)))
        bundle.skipped = self._skipped
        return bundle

    def contents(self, packed: SourceFile) -> list[SourceFile]:
        too_big = RequestError(
            f"{packed.name} is past the limits for a zip: {MAX_ZIP_BYTES // MEGABYTE} MB, packed "
            f"or expanded, and {MAX_FILES:,} files."
        )
        if packed.size > self._bytes_left:
            raise too_big
        data = packed.read_within(MAX_ZIP_BYTES)
        if zips.count_entries(data) > _MAX_ENTRIES:
            raise too_big
        files = zip_members(zips.open_zip(data, packed.name))
        outside = next((file for file in files if zips.escapes(file.path)), None)
        if outside:
            raise RequestError(
                f"{packed.name} is refused: its entry {shorten(outside.name)} escapes its folder."
            )
        size = max(sum(file.size for file in files), packed.size)
        if size > self._bytes_left or len(files) > self._files_left:
            raise too_big
        self._bytes_left -= size
        self._files_left -= len(files)
        for file in files:
            file.name, file.path = f"{packed.name}/{file.path}", packed.path / file.path
        return files

    def _sources(self, files: Iterable[SourceFile], depth: int) -> Iterator[SourceFile]:
        for file in files:
            file.path = without_added_suffix(file.path)
            if file.suffix in SIZE_LIMITS:
                yield file
            elif file.suffix == ".zip" and depth > _MAX_NESTING:
                self._skipped.append(f"{file.name} lies inside too many other zips.")
            elif file.suffix == ".zip":
                try:
                    yield from self._sources(self.contents(file), depth + 1)
                except RequestError as error:
                    self._skipped.append(str(error))
