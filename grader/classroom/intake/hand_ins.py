"""A hand-in: the files that one student or group sent at one time, kept as one zip."""

import hashlib
import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from grader.classroom import layout
from grader.classroom.intake.download import Item
from grader.classroom.intake.names import Label, Upload, printable
from grader.errors import RequestError
from grader.files import write_atomically
from grader.formats import parse_stored, stored_json
from grader.submission import bundle, zips
from grader.submission.source_file import MEGABYTE, SIZE_LIMITS, SourceFile, without_added_suffix
from grader.words import shorten

FORMAT = 2
_INDEX = "uploads.json"


@dataclass(frozen=True)
class HandIn:
    key: str  # The same files with the same labels always get the same key.
    labels: tuple[Label, ...]  # One for each upload.
    names: tuple[str, ...]  # Of the uploads, as they were in the download.
    contents: str  # A digest of its files alone.
    time: datetime | None
    is_marked_late: bool

    @property
    def label(self) -> Label:
        """That of its latest upload."""
        return max(self.labels, key=lambda label: label.revision)

    @property
    def is_dated(self) -> bool:
        return bool(self.time or self.label.revision)

    def path(self, folder: Path) -> Path:
        return folder / f"{self.key}.zip"


@dataclass(frozen=True)
class _PackedFile:
    path: str
    size: int
    entry: str = ""  # Its name in the zip, if it was kept.
    sha256: str = ""
    error: str | None = None  # Why it was not.


@dataclass(frozen=True)
class _PackedUpload:
    label: Label
    name: str
    files: list[_PackedFile] = field(default_factory=list)
    refused: str | None = None  # Why it could not be opened.


@dataclass(frozen=True)
class _Index:
    uploads: list[_PackedUpload]


def store_hand_ins(uploads: Iterable[Upload], folder: Path) -> list[HandIn]:
    """Sort uploads into hand-ins, and write each to `folder`."""
    together: dict[object, list[Upload]] = {}
    for label, item in uploads:
        # Loose files are not known to have come together.
        loose_name = item.name if label.is_loose else ""
        occasion = (label.source, label.id, label.time, label.late, loose_name)
        together.setdefault(occasion, []).append((label, item))
    stored = []
    for each in together.values():
        data = pack(each)
        hand_in = _described(_read_index(data, FORMAT))
        write_atomically(hand_in.path(folder), data)
        stored.append(hand_in)
    return stored


def read_hand_in(path: Path) -> HandIn:
    """Raises ValueError if it is damaged or has another format."""
    hand_in = _described(_read_index(path, FORMAT))
    if hand_in.key != path.stem:
        raise ValueError("it was renamed or changed")
    return hand_in


def _described(index: list[_PackedUpload]) -> HandIn:
    labels, identity, contents = [upload.label for upload in index], [], []
    for upload in index:
        for file in upload.files or [_PackedFile("", 0, error=upload.refused)]:
            content = [str(PurePosixPath(upload.label.file, file.path)), file.sha256]
            contents.append(content)
            identity.append(repr([*content, file.error, upload.label.revision]))
    label = max(labels, key=lambda each: each.revision)
    who = [label.source, label.id, label.name, label.late]
    # In ASCII and without dots, so that the key is the same on every machine.
    stem = layout.safe_name(label.id.replace(".", "_"), re.ASCII)
    key = f"{stem}-{layout.digest([who, sorted(identity)])[:16]}"
    names = tuple(upload.name for upload in index)
    digest = layout.digest(sorted(contents))
    return HandIn(key, tuple(labels), names, digest, label.time, label.late)


def pack(uploads: Sequence[Upload]) -> bytes:
    """Zip some uploads as one hand-in.

    Of a file that is never graded, only the name is kept. No file's time is kept.
    """
    limits = SIZE_LIMITS | {".zip": bundle.MAX_ZIP_BYTES}
    room, index = 2 * bundle.MAX_ZIP_BYTES, []
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:

        def packed(file: SourceFile, label: Label) -> _PackedFile:
            nonlocal room
            described = partial(_PackedFile, str(file.path), file.size)
            suffix = without_added_suffix(PurePosixPath(label.file) / file.path).suffix.lower()
            if file.size > limits.get(suffix, -1):
                return described(error="it was not kept")
            room -= file.size
            if room < 0:
                most = 2 * bundle.MAX_ZIP_BYTES // MEGABYTE
                return described(error=f"the submission is larger than {most} MB")
            try:
                data = file.read()
            except OSError as error:
                return described(error=str(error.strerror or error))
            # It is numbered, since a student's own name for it may not be safe to unpack.
            entry = f"{len(archive.filelist) + 1}{suffix}"
            _add(archive, entry, data)
            return described(entry=entry, sha256=hashlib.sha256(data).hexdigest())

        for label, item in sorted(uploads, key=lambda each: (each[0].revision, each[1].name)):
            try:
                files = [packed(file, label) for file in item.files()]
                index.append(_PackedUpload(label, item.name, files))
            except (RequestError, OSError) as error:
                index.append(_PackedUpload(label, item.name, refused=str(error)))
        _add(archive, _INDEX, stored_json(_Index(index), FORMAT).encode())
    return buffer.getvalue()


def _add(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=1)


def unpack(source: Path | bytes, version: int = FORMAT) -> list[Upload]:
    """Raises ValueError if it is damaged or has another format. Files are read on demand."""
    return [
        (upload.label, Item(upload.name, False, partial(_files, upload, source), list))
        for upload in _read_index(source, version)
    ]


def files_of(uploads: Iterable[Upload]) -> list[SourceFile]:
    """All that is in some uploads, under the names that the student gave."""
    files = []
    for label, item in uploads:
        for file in item.files():
            if zips.escapes(file.path):
                entry = shorten(file.name)
                raise RequestError(f"Refused: the zip entry {entry} escapes its folder.")
            file.path = PurePosixPath(label.file) / file.path
            file.name, file.modified = printable(str(file.path)), 0
            files.append(file)
    return files


def _read_index(source: Path | bytes, version: int) -> list[_PackedUpload]:
    try:
        return parse_stored(_read(source, _INDEX), _Index, version, Path(_INDEX)).uploads
    except (OSError, RequestError) as error:
        raise ValueError(error) from None


def _read(source: Path | bytes, entry: str) -> bytes:
    opened: Path | IO[bytes] = io.BytesIO(source) if isinstance(source, bytes) else source
    try:
        with zipfile.ZipFile(opened) as archive:
            return archive.read(entry)
    except Exception as error:  # zipfile and zlib raise many kinds.
        raise OSError(f"the kept copy is damaged ({error})") from None


def _files(upload: _PackedUpload, source: Path | bytes) -> list[SourceFile]:
    if upload.refused is not None:
        raise RequestError(upload.refused)
    files = []
    for each in upload.files:
        read = partial(_read, source, each.entry) if each.entry else partial(_fail, str(each.error))
        files.append(SourceFile(each.path, PurePosixPath(each.path), each.size, 0, read))
    return files


def _fail(reason: str) -> bytes:
    raise OSError(reason)
