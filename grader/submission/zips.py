"""A zip's entries, as different systems write them. Nothing is ever extracted."""

import contextlib
import io
import re
import unicodedata
import zipfile
from datetime import datetime
from pathlib import Path, PurePosixPath

from grader.errors import RequestError
from grader.text import decode

_UTF8_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
# Python inflates other methods without bound, whatever size their entry claims.
_BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ENTRY_MARK = b"PK\x01\x02"
_DRIVE = re.compile(r"[A-Za-z]:")


def open_zip(source: Path | bytes, name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(source) if isinstance(source, bytes) else source)
    except Exception as error:  # zipfile raises many kinds
        raise RequestError(f"Cannot read {name} as a zip: {error}.") from None


def count_entries(data: bytes) -> int:
    """An upper bound, found without the memory that listing millions of them would take."""
    return data.count(_ENTRY_MARK)


def entry_path(entry: zipfile.ZipInfo) -> PurePosixPath:
    name = entry.filename
    if not entry.flag_bits & _UTF8_FLAG and not name.isascii():
        # macOS and Info-ZIP write UTF-8 without saying so. A newer Python may have found that out.
        with contextlib.suppress(UnicodeEncodeError):
            name = decode(name.encode("cp437"), ["cp437"])
    return PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/"))


def escapes(path: PurePosixPath) -> bool:
    """Whether unpacking would write it outside the folder that it belongs in."""
    return (
        path.is_absolute() or ".." in path.parts or bool(_DRIVE.fullmatch("".join(path.parts[:1])))
    )


def entry_time(entry: zipfile.ZipInfo) -> float:
    try:
        return datetime(*entry.date_time).timestamp()
    except (ValueError, OverflowError, OSError):
        return 0


def read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Read an entry, up to the size that it claims. This raises OSError, as reading a file does."""
    if entry.flag_bits & _ENCRYPTED_FLAG:
        raise OSError("it needs a password")
    if entry.compress_type not in _BOUNDED_METHODS:
        raise OSError("it is compressed in an unusual way, so zip it again with default settings")
    try:
        with archive.open(entry) as stream:
            return stream.read(entry.file_size)
    except Exception as error:  # zipfile and zlib raise many kinds
        raise OSError(f"the zip is damaged ({error})") from None
