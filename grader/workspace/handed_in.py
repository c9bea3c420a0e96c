"""What each answer was when it was handed in on a hub, to tell whether it has changed since."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from grader.course.tasks import Task
from grader.formats import DamagedFile, read_stored, write_stored
from grader.workspace.answer_file import AnswerFile, revision
from grader.workspace.folder import Workspace

FORMAT = 1


@dataclass
class HandedIn:
    by_receipt: dict[str, dict[str, str]] = field(default_factory=dict)  # Each answer's revision.


def revisions(workspace: Workspace, tasks: Iterable[Task]) -> dict[str, str]:
    return {task.id: revision(AnswerFile(workspace, task).read()) for task in tasks}


def note_hand_in(workspace: Workspace, receipt: str, answers: dict[str, str]) -> None:
    with workspace.lock:
        record = _read(workspace)
        record.by_receipt[receipt] = answers
        write_stored(_path(workspace), record, FORMAT)


def changed_since(workspace: Workspace, receipt: str, tasks: Iterable[Task]) -> list[str] | None:
    """List the answers that have changed since a hand-in, or None if it was not made from here."""
    then = _read(workspace).by_receipt.get(receipt)
    if then is None:
        return None
    return [name for name, now in revisions(workspace, tasks).items() if then.get(name) != now]


def _path(workspace: Workspace) -> Path:
    return workspace.state / "handed-in.json"


def _read(workspace: Workspace) -> HandedIn:
    try:
        return read_stored(_path(workspace), HandedIn, FORMAT)
    except (FileNotFoundError, DamagedFile):
        return HandedIn()
