"""The small JSON files under .grader/. docs/contributor/stored-files.md lists them."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from grader.formats import DamagedFile, read_stored, write_stored
from grader.judge.results import Counterexample

FORMAT = 1


@dataclass(frozen=True)
class BeforeReset:
    """What "Bring it back" restores: the version with this `number`, and what it had earned."""

    number: int
    status: str | None = None
    score: int | float | None = None
    version: int | None = None


@dataclass(frozen=True)
class CopiedAnswer:
    """The answer is a copy `of` another file, for as long as it has this `revision`."""

    of: str
    revision: str


@dataclass(frozen=True)
class ProgressRecord:
    """`progress/<id>.json`. Its status, score and version are those of the latest check."""

    status: str | None = None
    score: int | float | None = None
    version: int | None = None
    checked_at: str | None = None
    best_score: int | float = 0
    hints_shown: int = 0
    helpers: str = ""  # The folder of the modules that the answer imports.
    before_reset: BeforeReset | None = None
    copy: CopiedAnswer | None = None
    counterexample: Counterexample | None = None


@dataclass(frozen=True)
class VersionRecord:
    """`backups/<id>-<number>.json`, beside the version's text. `history.Version` explains it."""

    saved_at: str = ""
    source: str = "backup"
    folder: str = ""
    modules: dict[str, str] = field(default_factory=dict)
    verdict: dict[str, Any] | None = None
    deleted: int | None = None


_Record = TypeVar("_Record", ProgressRecord, VersionRecord)


def read_record(path: Path, kind: type[_Record]) -> _Record:
    """A missing or damaged record reads as an empty one, so that the answer can still be graded."""
    try:
        return read_stored(path, kind, FORMAT) if path.is_file() else kind()
    except DamagedFile:
        return kind()


def write_record(path: Path, record: ProgressRecord | VersionRecord) -> None:
    write_stored(path, record, FORMAT)


def timestamp(seconds: float | None = None) -> str:
    moment = datetime.now(UTC) if seconds is None else datetime.fromtimestamp(seconds, UTC)
    return moment.isoformat(timespec="seconds")
