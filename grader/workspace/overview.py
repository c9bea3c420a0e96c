"""Where a learner stands in the whole course."""

from typing import Any

from grader.course.catalog import Course
from grader.course.tasks import Task
from grader.workspace.answer_file import AnswerFile, Standing
from grader.workspace.folder import Workspace
from grader.workspace.progress import Progress


def standing_row(workspace: Workspace | None, task: Task) -> dict[str, Any]:
    standing = AnswerFile(workspace, task).standing() if workspace else Standing()
    return {
        "status": standing.status,
        "score": standing.score,
        "max_score": task.points,
        "edited": standing.edited,
    }


def history_rows(file: AnswerFile) -> list[dict[str, Any]]:
    keys = ("number", "saved_at", "source", "status", "score", "text")
    return [{key: getattr(version, key) for key in keys} for version in file.versions()]


def next_task(workspace: Workspace, course: Course, start: int = 0) -> Task | None:
    """The first that is not passed, going round from the one at `start`."""
    tasks = list(course.tasks.values())
    onward = tasks[start:] + tasks[:start]
    return next((t for t in onward if AnswerFile(workspace, t).standing().status != "passed"), None)


def task_to_resume(workspace: Workspace, course: Course) -> Task | None:
    """The one last checked, or the next after it if that passed. None before any check."""
    records = enumerate(Progress(workspace, name) for name in course.tasks)
    times = [
        (checked, progress.path.stat().st_mtime_ns, index)
        for index, progress in records
        if (checked := progress.read().checked_at)
    ]
    return next_task(workspace, course, max(times)[2]) if times else None
