"""Read and write a dataclass as JSON that states its format's version.

Each stored format is a dataclass and a version number, kept beside the code that uses it.
"""

import functools
import json
from collections.abc import Hashable
from pathlib import Path
from typing import Any, TypeVar, cast

from grader.errors import RequestError
from grader.files import shown_path, write_atomically

Stored = TypeVar("Stored")


class DamagedFile(RequestError):
    """A stored file is not what its format says."""


def read_stored(path: Path, kind: type[Stored], version: int) -> Stored:
    """Raises `DamagedFile`, or a plain `RequestError` for a file from a newer grader."""
    return parse_stored(path.read_bytes(), kind, version, path)


def parse_stored(text: str | bytes, kind: type[Stored], version: int, path: Path) -> Stored:
    """Do as `read_stored` does, with JSON that is only a part of the file at `path`."""
    try:
        data = json.loads(text)
        if data["format"] > version:
            raise RequestError(f"{shown_path(path)} is from a newer grader. Upgrade to read it.")
        if data["format"] == version:
            return _adapter(cast(Hashable, kind)).validate_python(data)
    except (ValueError, LookupError, TypeError):
        pass
    raise DamagedFile(f"{shown_path(path)} is damaged.")


def write_stored(path: Path, value: Any, version: int) -> None:
    write_atomically(path, stored_json(value, version))


def stored_json(value: Any, version: int, *, indent: int | None = 1) -> str:
    data = _adapter(cast(Hashable, type(value))).dump_python(value)
    return json.dumps({"format": version, **data}, indent=indent, default=str) + "\n"


@functools.cache
def _adapter(kind: Any) -> Any:
    import pydantic  # It is slow to import, and some commands need none of it.

    return pydantic.TypeAdapter(kind)
