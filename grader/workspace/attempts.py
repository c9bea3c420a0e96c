"""Attempts that were written outside an answer's file, and when one becomes the answer."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path

from grader.course.catalog import Course
from grader.course.tasks import Task
from grader.files import shown_path
from grader.submission.answer import Answer
from grader.submission.bundle import Bundle, open_bundle
from grader.submission.finder import AnswerFinder
from grader.submission.scripts import as_script, module_files
from grader.workspace.answer_file import AnswerFile, revision
from grader.workspace.folder import Workspace, enclosing_workspace
from grader.workspace.history import Draft
from grader.workspace.records import CopiedAnswer

Answers = list[tuple[Task, Answer]]


def is_own(file: AnswerFile, answer: Answer) -> bool:
    return answer.path is not None and os.path.abspath(answer.path) == os.path.abspath(file.path)


def draft_of(file: AnswerFile, answer: Answer) -> Draft:
    modules, whole = module_files(answer), answer.sources.get(answer.origin)
    if is_own(file, answer):
        return Draft((whole or "").encode(), "file", modules, file.read().folder)
    source = "notebook" if whole is None else "file" if answer.path else "archive"
    is_named = Path(answer.origin).stem == file.task.id
    text = whole if whole and is_named else as_script(file.task, answer)
    folder = _within(file.workspace, answer.path.parent) if answer.path and modules else ""
    return Draft(text.encode(), source, modules, folder)


def take_over(file: AnswerFile, answer: Answer, draft: Draft) -> list[str]:
    """Make it the answer. Returns a note if that replaces work from somewhere else."""
    assert answer.path
    with file.workspace.lock:
        is_news = file.read().text != draft.text and not _copied_from(file)
        copy = CopiedAnswer(_within(file.workspace, answer.path), revision(draft))
        old = file.replace(draft, copy=copy)
    if not (old and is_news):
        return []
    return [
        f"This is now your answer in {shown_path(file.path)}. What was there is kept: "
        f"`grader restore {file.task.id} {old.number}` brings it back."
    ]


def offer(file: AnswerFile, course: Course, answer: Answer, draft: Draft) -> bool:
    """Keep an attempt, and make it the answer if that displaces no work. Returns whether it is."""
    with file.workspace.lock:
        if file.read().text == draft.text:
            return True
        if answer.path and _supersedes(file, course, answer.path, draft):
            take_over(file, answer, draft)
            return True
        file.keep(draft)
    return False


def _supersedes(file: AnswerFile, course: Course, path: Path, draft: Draft) -> bool:
    copied_from, is_saved = _copied_from(file), path.exists()
    if is_saved and copied_from == _within(file.workspace, path):
        return True
    if file.history.with_text(draft.text):  # The learner has moved on from it, as by a reset.
        return False
    if copied_from:
        return not is_saved or path.stat().st_mtime >= file.path.stat().st_mtime
    return not file.answer(course).attempted


def _copied_from(file: AnswerFile) -> str | None:
    """The file that the answer is a copy of, unless it has been edited since."""
    copy = file.progress.read().copy
    return copy.of if copy and copy.revision == revision(file.read()) else None


def _within(workspace: Workspace, path: Path) -> str:
    return Path(os.path.relpath(path, workspace.root)).as_posix()


def workspace_at(path: Path) -> Workspace | None:
    """Return the workspace whose own folder is `path`, if there is one."""
    workspace = enclosing_workspace(path)
    return workspace if workspace and workspace.root == Path(os.path.abspath(path)) else None


def find_answers(
    path: Path, course: Course, tasks: Sequence[Task] = (), bundle: Bundle | None = None
) -> tuple[Answers, list[str]]:
    """Find the answers at `path` to `tasks`, or else all that are attempted.

    Notes on any unreadable files are returned beside them.
    """
    finder = AnswerFinder(bundle or open_bundle(path), course)
    if workspace_at(path):
        files = (AnswerFile(Workspace(path), task) for task in tasks or course.tasks.values())
        found = [(file.task, _the_answer(file, course, finder)) for file in files]
        wanted = [(task, answer) for task, answer in found if tasks or answer.attempted]
        return wanted, finder.notes()
    answers = finder.answers(tasks)
    workspace = enclosing_workspace(path)
    if workspace:
        files = (AnswerFile(workspace, task) for task, _ in answers)
        answers = [
            (task, file.answer(course) if is_own(file, answer) and file.read().folder else answer)
            for file, (task, answer) in zip(files, answers, strict=True)
        ]
    return answers, finder.notes()


def _the_answer(file: AnswerFile, course: Course, finder: AnswerFinder) -> Answer:
    """From where it was written, so that feedback names the lines that the learner sees."""
    other = finder.answer(file.task, besides=file.path.name)
    if not other.attempted:
        return file.answer(course)
    if other.definition:
        with contextlib.suppress(OSError):  # A read-only workspace can still be graded.
            draft = draft_of(file, other)
            is_new = not file.history.with_text(draft.text)
            if offer(file, course, other, draft):
                return other
            own = file.answer(course)
            if is_new and own.attempted:
                own.notes.append(f"Graded {own.origin}. There is also an answer in {other.origin}.")
            return own
    own = file.answer(course)
    return own if own.attempted else other
