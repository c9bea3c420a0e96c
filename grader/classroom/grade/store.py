"""Verdicts, stored as they come, so that a later run grades only what has changed.

Nothing is lost with this file, since every verdict can be had again from the record.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from grader.classroom import layout
from grader.classroom.layout import digest
from grader.errors import RequestError
from grader.submission.answer import Answer

FORMAT = 2
# The lock is held until the process ends, however it ends. The table `results` is format 1's, whose
# verdicts are those of another version of the judge.
_OPEN = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
BEGIN EXCLUSIVE;
DROP TABLE IF EXISTS results;
CREATE TABLE IF NOT EXISTS verdicts (
    hand_in TEXT, exercise TEXT, answer TEXT, conditions TEXT, timeout REAL, verdict TEXT,
    PRIMARY KEY (hand_in, exercise, answer)
);
COMMIT;
"""


class FolderBusy(RequestError):
    """Another process holds the results folder's lock."""


@dataclass(frozen=True)
class VerdictKey:
    hand_in: str
    exercise: str
    answer: str  # From `answer_digest`.
    conditions: str  # A digest of all else that decides a verdict, such as the spec and the seed.
    timeout: float


def answer_digest(answer: Answer) -> str:
    """Hash an answer's code, and where that code stands, since a verdict cites files and lines."""
    pieces = [asdict(piece) for piece in (*answer.pieces, *answer.modules.values())]
    return digest([answer.origin, pieces, answer.problem and asdict(answer.problem)])


class Store:
    """Opening it locks the results folder against a second run."""

    def __init__(self, folder: Path) -> None:
        self._path = path = folder / layout.STORE
        try:
            self._database = sqlite3.connect(path, timeout=0.2, isolation_level=None)
        except sqlite3.Error as error:
            raise RequestError(f"Cannot write {path}: {error}.") from None
        try:
            with self._naming_damage():
                if self._database.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                    raise RequestError(
                        f"{path} is from a newer grader. Upgrade, or use another --out."
                    )
                self._database.executescript(f"{_OPEN} PRAGMA user_version = {FORMAT};")
                if self._database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                    raise sqlite3.DatabaseError("it is damaged")
        except RequestError:
            self.close()
            raise

    @contextmanager
    def _naming_damage(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                busy = f"Another `grader grade` is writing to {self._path.parent}."
                raise FolderBusy(busy) from None
            raise RequestError(
                f"Cannot use {self._path}: {error}. Delete it to grade afresh. No hand-in or "
                "adjustment is lost with it."
            ) from None

    def get(self, key: VerdictKey) -> dict[str, Any] | None:
        with self._naming_damage():
            row = self._database.execute(
                "SELECT timeout, CAST(verdict AS BLOB) FROM verdicts WHERE hand_in = :hand_in "
                "AND exercise = :exercise AND answer = :answer AND conditions = :conditions",
                asdict(key),
            ).fetchone()
        try:
            allowed, sealed = float(row[0]), json.loads(row[1])
            verdict = sealed["verdict"]
            if sealed["digest"] != digest(verdict):
                return None
        except (ValueError, LookupError, TypeError):  # There is none, or it is damaged.
            return None
        # More time changes nothing for an answer that did not run out of it.
        is_unaffected = key.timeout > allowed and verdict["status"] != "timeout"
        return verdict if key.timeout == allowed or is_unaffected else None

    def put(self, key: VerdictKey, verdict: dict[str, Any]) -> None:
        sealed = json.dumps({"verdict": verdict, "digest": digest(verdict)})
        with self._naming_damage():
            self._database.execute(
                "INSERT OR REPLACE INTO verdicts "
                "VALUES (:hand_in, :exercise, :answer, :conditions, :timeout, :verdict)",
                asdict(key) | {"verdict": sealed},
            )

    def close(self) -> None:
        self._database.close()
