"""The archive that `submit` writes: a folder of plain Python for each exercise, and a manifest."""

import io
import json
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.errors import RequestError
from grader.files import write_atomically
from grader.formats import DamagedFile, parse_stored
from grader.text import decode

FORMAT = 1
DEFAULT_NAME = "submission.zip"
MANIFEST = "submission.json"


@dataclass(frozen=True)
class ArchiveManifest:
    """Only its version is read. Its verdicts are a receipt, and no grader takes them on trust."""


def read_archive(path: Path) -> dict[str, str]:
    """The answer files of an earlier archive. Anything else at `path` must not be overwritten."""
    if not path.exists():
        return {}
    try:
        with zipfile.ZipFile(path) as archive:
            parse_stored(archive.read(MANIFEST), ArchiveManifest, FORMAT, path)
            names = (name for name in archive.namelist() if name != MANIFEST)
            return {name: decode(archive.read(name)) for name in names}
    except (zipfile.BadZipFile, KeyError, DamagedFile):
        raise RequestError(f"{path} exists and is not a submission. Choose another name.") from None


def write_archive(path: Path, files: Mapping[str, str], verdicts: Mapping[str, Any]) -> None:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(MANIFEST, json.dumps({"format": FORMAT, **verdicts}, indent=1))
        for name in sorted(files):
            archive.writestr(name, files[name])
    write_atomically(path, buffer.getvalue())
