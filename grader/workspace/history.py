"""The versions of one exercise's answer. See docs/learner/answers.md for what is kept."""

import time
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from grader.files import write_atomically
from grader.submission.syntax import decode_source
from grader.workspace.history_index import HistoryIndex
from grader.workspace.records import VersionRecord, read_record, timestamp, write_record

# An autosave absorbs later ones for this long, and until they have deleted this much.
_SPELL_SECONDS, _SPELL_DELETIONS = 300, 80


@dataclass(frozen=True)
class Draft:
    data: bytes
    source: str = "backup"  # where it was written: page, notebook, file or archive
    modules: dict[str, str] = field(default_factory=dict)  # the learner's own that it imports
    folder: str = ""  # where those lie, within the workspace

    @cached_property
    def text(self) -> str:
        return decode_source(self.data)


@dataclass(frozen=True)
class Version(Draft):
    number: int = 0
    saved_at: str = ""
    verdict: dict[str, Any] | None = None
    deleted: int | None = None  # set while it is an autosave that may absorb the next

    @property
    def status(self) -> str | None:
        return self.verdict.get("status") if self.verdict else None

    @property
    def score(self) -> float | None:
        return self.verdict.get("score") if self.verdict else None


class History:
    """One answer's versions.

    Only `versions` reads them all. A save happens at every pause in typing, so it must not.
    """

    def __init__(self, folder: Path, exercise: str) -> None:
        self._folder, self._exercise = folder, exercise
        self._index = HistoryIndex(folder / "index" / exercise)

    def path(self, number: int) -> Path:
        return self._folder / f"{self._exercise}-{number}.py"

    def version(self, number: int) -> Version | None:
        return self._read(number) if self.path(number).is_file() else None

    def versions(self) -> list[Version]:
        """Read every version, oldest first."""
        ends = (p.stem.rpartition("-")[2] for p in self._folder.glob(f"{self._exercise}-*.py"))
        numbers = sorted({int(end) for end in ends if end.isdecimal()})
        return list(filter(None, map(self.version, numbers)))

    def with_text(self, text: str) -> list[Version]:
        """Find the versions that have this text, oldest first."""
        if self._indexed_up_to() is None:
            candidates = self.versions()
        else:
            candidates = list(filter(None, map(self.version, self._index.numbers_of(text))))
        return [version for version in candidates if version.text == text]

    def keep(self, draft: Draft, saved_at: str | None = None) -> Version:
        """Keep a text for good, so that no later autosave changes it. It is never added twice."""
        same = self.with_text(draft.text)
        if not same:
            return self._add(draft, saved_at=saved_at or timestamp())
        is_open = same[-1].deleted is not None
        return self._write(replace(same[-1], deleted=None)) if is_open else same[-1]

    def autosave(self, draft: Draft, before: str) -> None:
        """Keep a text that was typed over `before`, as a new version or in place of a recent
        autosave.
        """
        last = self.version(self._last_number())
        if self.with_text(draft.text):
            return
        if last and last.deleted is not None and last.text == before:
            deleted = last.deleted + _deletions(before, draft.text)
            is_recent = last.saved_at >= timestamp(time.time() - _SPELL_SECONDS)
            if is_recent and deleted <= min(_SPELL_DELETIONS, len(before) // 2):
                self._write(replace(last, data=draft.data, deleted=deleted))
                self._index.remove(before, last.number)
                return
        self._add(draft, saved_at=timestamp(), deleted=0)

    def grade(self, draft: Draft, verdict: dict[str, Any]) -> Version:
        """A text gets a second version only if its helpers or its score have changed."""
        outcome = (draft.modules, verdict["status"], verdict["score"])
        for old in self.with_text(draft.text)[-1:]:
            if old.verdict is None or (old.modules, old.status, old.score) == outcome:
                helpers: dict[str, Any] = {"modules": draft.modules, "folder": draft.folder}
                return self._write(replace(old, verdict=verdict, deleted=None, **helpers))
        return self._add(draft, saved_at=timestamp(), verdict=verdict)

    def _add(self, draft: Draft, **details: Any) -> Version:
        number = self._last_number() + 1
        parts = (draft.data, draft.source, draft.modules, draft.folder)
        version = self._write(Version(*parts, number=number, **details))
        self._index.set_last_number(number)
        return version

    def _indexed_up_to(self) -> int | None:
        """None if there is no index, or if a version was added without it, as by a crash."""
        last = self._index.last_number()
        return None if last is None or self.path(last + 1).exists() else last

    def _last_number(self) -> int:
        """Only for a writer, who holds the workspace's lock: this mends the index if need be."""
        last = self._indexed_up_to()
        if last is None:
            versions = self.versions()
            for version in versions:
                self._index.add(version.text, version.number)
            last = versions[-1].number if versions else 0
            self._index.set_last_number(last)
        return last

    def _read(self, number: int) -> Version:
        path = self.path(number)
        record = read_record(path.with_suffix(".json"), VersionRecord)
        version = Version(path.read_bytes(), number=number, **vars(record))
        return replace(version, saved_at=record.saved_at or timestamp(path.stat().st_mtime))

    def _write(self, version: Version) -> Version:
        # The text comes last, since it is what makes a version exist.
        path = self.path(version.number)
        self._index.add(version.text, version.number)
        details = {each.name: getattr(version, each.name) for each in fields(VersionRecord)}
        write_record(path.with_suffix(".json"), VersionRecord(**details))
        write_atomically(path, version.data)
        return version


def _deletions(before: str, after: str) -> int:
    """How many characters of `before` lie between the first change and the last."""
    start = _shared_start(before, after)
    return len(before) - start - _shared_start(before[start:][::-1], after[start:][::-1])


def _shared_start(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))
