"""Pack answers, and grade what was packed."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

from grader.course.catalog import Course
from grader.course.tasks import Task
from grader.errors import RequestError
from grader.judge.engine import Judge, fresh_seed
from grader.judge.results import Report, Result
from grader.runner.runner import Runner
from grader.submission.archive import read_archive, write_archive
from grader.submission.bundle import bundle_of, text_file
from grader.submission.finder import AnswerFinder
from grader.submission.scripts import as_script, module_files
from grader.workspace.answer_file import AnswerFile
from grader.workspace.attempts import Answers, draft_of, find_answers, is_own, offer
from grader.workspace.folder import Workspace
from grader.workspace.grading import record
from grader.workspace.history import Draft, Version

_NOTHING = "There is nothing to submit: no exercise is attempted yet."


def submit_answers(
    course: Course, answers: Answers, path: Path, workspace: Workspace | None = None
) -> Report:
    """Exactly these. Answers to other exercises in an earlier archive at `path` stay in it."""
    with _Packer(course, path) as packer:
        attempted = [(task, answer) for task, answer in answers if answer.attempted]
        if not attempted:
            raise RequestError(_NOTHING)
        for task, answer in attempted:
            text = answer.sources.get(answer.origin) or as_script(task, answer)
            result = packer.pack(task, Draft(text.encode(), modules=module_files(answer)))
            file = workspace and AnswerFile(workspace, task)
            if file and (answer.definition or is_own(file, answer)):
                draft = draft_of(file, answer)
                is_answer = is_own(file, answer) or offer(file, course, answer, draft)
                record(packer.judge, file, draft, result, packer.seed, is_answer=is_answer)
        return packer.write()


def submit_workspace(
    course: Course,
    workspace: Workspace,
    path: Path,
    in_kernel: Answers | None = None,
    *,
    only: Sequence[Task] | None = None,
    judge: Judge | None = None,
) -> Report:
    """Pack and grade each exercise's answer, or an earlier version of it that scores higher."""
    with _Packer(course, path, judge) as packer:
        for task, ran in in_kernel or []:
            if ran.attempted and ran.definition:
                offer(file := AnswerFile(workspace, task), course, ran, draft_of(file, ran))
        answers, notes = find_answers(workspace.root, course)
        current = {task.id: answer for task, answer in answers}
        for task in course.tasks.values() if only is None else only:
            file, answer = AnswerFile(workspace, task), current.get(task.id)
            archived = packer.archived(task)
            if archived:
                file.keep(archived)
            is_usable = answer and (answer.definition or is_own(file, answer))
            _pack_the_best(packer, file, draft_of(file, answer) if answer and is_usable else None)
        report = packer.write()
    report.notes += notes
    return report


def _pack_the_best(packer: "_Packer", file: AnswerFile, current: Draft | None) -> None:
    task, judge, seed = file.task, packer.judge, packer.seed
    now = packer.pack(task, current) if current else None
    best = now
    if current and now:
        record(judge, file, current, now, seed, is_answer=True)
    for rival in _rivals(file, current):
        if best and best.score >= (task.points if rival.score is None else rival.score):
            continue
        result = packer.grade(task, rival)
        if result.status != "not_attempted":
            number = record(judge, file, rival, result, seed, is_answer=False)
            if result.score > (best.score if best else 0) or (not best and packer.archived(task)):
                best = packer.pack(task, rival, result)
                instead = f"scores {now.score:g}" if now else "is the starter"
                result.notes.append(
                    f"Packed version {number}, which scores {result.score:g}: your current answer "
                    f"{instead}. `grader restore {task.id} {number}` makes it the answer again."
                )


def _rivals(file: AnswerFile, current: Draft | None) -> Iterator[Version]:
    """Versions that have scored, best first, and attempts from elsewhere that were never graded."""
    versions = file.history.versions()[::-1]
    # Format 1 kept a best score, but not which text had earned it.
    unclaimed = file.progress.read().best_score > max(
        (version.score or 0 for version in versions), default=0
    )
    for version in sorted(versions, key=lambda version: -(version.score or 0)):
        is_current = current and (version.text, version.modules) == (current.text, current.modules)
        is_attempt = version.verdict or version.source in ("notebook", "archive") or unclaimed
        if is_attempt and not is_current:
            yield version


class _Packer:
    def __init__(self, course: Course, path: Path, judge: Judge | None = None) -> None:
        if path.suffix != ".zip" or os.path.isdir(path):
            raise RequestError(f"A submission is a .zip file, and {path} is not one.")
        self._course, self._path, self._files = course, path, read_archive(path)
        self._results: dict[str, Result] = {}
        self._stack, self.seed = contextlib.ExitStack(), fresh_seed()
        self.judge = judge or Judge(course, self._stack.enter_context(Runner()))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def archived(self, task: Task) -> Draft | None:
        inside = f"{task.id}/"
        files = {n.removeprefix(inside): t for n, t in self._files.items() if n.startswith(inside)}
        text = files.pop(f"{task.id}.py", None)
        return None if text is None else Draft(text.encode(), "archive", files)

    def grade(self, task: Task, draft: Draft) -> Result:
        """Grade a text as whoever receives the archive will."""
        bundle = bundle_of([text_file(*entry) for entry in _entries(task, draft).items()])
        answer = AnswerFinder(bundle, self._course).answer(task, asked_for=True)
        return self.judge.grade(answer, task, self.seed)

    def pack(self, task: Task, draft: Draft, result: Result | None = None) -> Result:
        others = {n: text for n, text in self._files.items() if n.split("/")[0] != task.id}
        self._files = others | _entries(task, draft)
        self._results[task.id] = result or self.grade(task, draft)
        return self._results[task.id]

    def write(self) -> Report:
        results = [
            self._results.get(task.id) or self.grade(task, draft)
            for task in self._course.tasks.values()
            if (draft := self.archived(task))
        ]
        if not results:
            raise RequestError(_NOTHING)
        report = self.judge.report(self.seed, results)
        verdicts = {r.task.id: {"status": r.status, "score": r.score} for r in results}
        receipt = {"jax": report.jax, "seed": self.seed, "exercises": verdicts}
        write_archive(self._path, self._files, receipt)
        return report


def _entries(task: Task, draft: Draft) -> dict[str, str]:
    files = {f"{task.id}.py": draft.text} | draft.modules
    return {f"{task.id}/{name}": text for name, text in files.items()}
