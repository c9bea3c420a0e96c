"""An exercise's one answer, `<id>.py`. Whatever replaces it first keeps it in the history."""

import contextlib
import hashlib
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any

from grader.course.catalog import Course
from grader.course.tasks import Task
from grader.errors import RequestError
from grader.files import shown_path, write_atomically
from grader.submission.answer import Answer
from grader.submission.bundle import Bundle, disk_file, text_file
from grader.submission.finder import AnswerFinder
from grader.submission.problem import Problem
from grader.submission.source_file import SourceFile
from grader.text import tidy
from grader.workspace.folder import Workspace
from grader.workspace.history import Draft, History, Version
from grader.workspace.progress import Progress
from grader.workspace.records import BeforeReset, ProgressRecord, timestamp


@dataclass(frozen=True)
class Standing:
    status: str = "not_attempted"
    score: float = 0
    graded: Version | None = None  # whose verdict this is, unless it is older than the history
    edited: bool = False  # since that verdict


class AnswerFile:
    def __init__(self, workspace: Workspace, task: Task) -> None:
        self.workspace, self.task, self.path = workspace, task, workspace.answer_path(task)
        self.history = History(workspace.state / "backups", task.id)
        self.progress = Progress(workspace, task.id)

    @property
    def leads_outside(self) -> bool:
        return not self.path.resolve().is_relative_to(self.workspace.root.resolve())

    def read(self) -> Draft:
        """A file that was deleted reads as the starter."""
        data = self.path.read_bytes() if self.path.exists() else self.task.starter.encode()
        return Draft(data, "file", folder=self.progress.read().helpers)

    def answer(self, course: Course, *, starter_counts: bool = False) -> Answer:
        name = shown_path(self.path)
        file = disk_file(self.path.parent, PurePosixPath(self.path.name))
        bundle = Bundle([file or text_file(name, self.task.starter)], self._helper, True)
        try:
            finder = AnswerFinder(bundle, course, starter_counts=starter_counts)
        except RequestError as error:
            return Answer(name, problem=Problem(str(error)))
        return finder.answer(self.task, asked_for=True)

    def standing(self) -> Standing:
        record = self.progress.read()
        text = self.read().text if self.path.is_file() else self.task.starter
        if record == ProgressRecord() and text == self.task.starter:
            return Standing()
        for version in reversed(self.history.with_text(text)):
            if version.verdict and not self.changed_helpers(version):
                return Standing(version.status or "error", version.score or 0, version)
        last = self.history.version(record.version) if record.version else None
        last = last if last and last.verdict else None
        if record.status is None or (last and text == self.task.starter):
            return Standing()
        return Standing(record.status, record.score or 0, last, edited=bool(last))

    def changed_helpers(self, version: Version) -> list[str]:
        files = {name: self._helper(PurePosixPath(name)) for name in version.modules}
        return [n for n, file in files.items() if (file.text if file else "") != version.modules[n]]

    def versions(self) -> list[Version]:
        """List the versions, after adding the answer as it is now, if that is more than the
        starter.
        """
        with contextlib.suppress(OSError), self.workspace.lock:  # A workspace may be read-only.
            self._keep_current(for_good=False)
        return self.history.versions()

    def keep(self, draft: Draft) -> Version | None:
        """Keep a text in the history, without making it the answer."""
        with self.workspace.lock:
            return self.history.keep(draft) if self._is_work(draft) else None

    def save(self, text: str, base: str) -> bool:
        """Save from an editor that last saw the `base` revision, and return whether that worked.

        If the file has changed since, the text only goes into the history.
        """
        draft = Draft(tidy(text).encode(), "page")
        with self.workspace.lock:
            current = self.read()
            if self.path.exists() and current.text == draft.text:
                return True
            if self.path.exists() and revision(current) != base:
                self.keep(draft)
                return False
            self._keep_current(for_good=False)
            if self._is_work(draft):
                self.history.autosave(draft, current.text)
            self._write(draft)
        return True

    def replace(self, draft: Draft, **progress: Any) -> Version | None:
        """Returns the version that holds the old text, unless that was only the starter."""
        with self.workspace.lock:
            old = self._keep_current()
            self.keep(draft)
            self._write(draft)
            self.progress.update(**{"helpers": draft.folder, "copy": None} | progress)
        return old

    def reset(self) -> Version | None:
        with self.workspace.lock:
            standing, record = self.standing(), self.progress.read()
            old = self._keep_current()
            if old:
                graded = standing.graded.number if standing.graded else None
                before = BeforeReset(old.number, standing.status, standing.score, graded)
                self.progress.update(before_reset=before)
            self.replace(Draft(self.task.starter.encode()))
            if old or record.status:
                self.progress.update(status="not_attempted", score=0, version=None)
        return old

    def restore(self, number: int) -> Version | None:
        """Make a version the answer, with its progress.

        Returns the version that holds the old text.
        """
        with self.workspace.lock:
            version = next((v for v in self.versions() if v.number == number), None)
            if not version:
                raise RequestError(
                    f"{self.task.id} has no version {number}. "
                    f"`grader history {self.task.id}` lists those that it has."
                )
            before = self.progress.read().before_reset
            progress: dict[str, Any] = {}
            if before and before.number == number:
                progress = {
                    "status": before.status,
                    "score": before.score,
                    "version": before.version,
                }
                progress["before_reset"] = None
            if version.verdict:
                progress |= {"status": version.status, "score": version.score, "version": number}
            return self.replace(version, **progress)

    def record(self, draft: Draft, verdict: dict[str, Any], *, is_answer: bool) -> Version:
        with self.workspace.lock:
            version = self.history.grade(draft, verdict)
            best = max(verdict["score"], self.progress.read().best_score)
            latest = {"status": version.status, "score": version.score, "version": version.number}
            latest["checked_at"] = timestamp()
            self.progress.update(best_score=best, **latest if is_answer else {})
        return version

    def _is_work(self, draft: Draft) -> bool:
        return draft.text.strip() not in ("", self.task.starter.strip())

    def _keep_current(self, *, for_good: bool = True) -> Version | None:
        current = self.read()
        if not self._is_work(current) or (not for_good and self.history.with_text(current.text)):
            return None
        return self.history.keep(current, timestamp(self.path.stat().st_mtime))

    def _write(self, draft: Draft) -> None:
        write_atomically(self.path if self.leads_outside else self.path.resolve(), draft.data)

    def _helper(self, name: PurePosixPath) -> SourceFile | None:
        """An answer from a notebook goes on importing what lies beside that notebook."""
        root = self.workspace.root
        return disk_file(root / self.progress.read().helpers, name) or disk_file(root, name)


def revision(draft: Draft) -> str:
    """Hash a file's bytes. Its time would be too coarse to tell two saves apart."""
    return hashlib.sha256(draft.data).hexdigest()
