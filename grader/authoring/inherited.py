"""Exercises that a copy of a course took over without their solutions."""

import json
from collections.abc import Iterable
from pathlib import Path

from grader.course.documents import read_text
from grader.course.fingerprint import fingerprint
from grader.course.tasks import Task
from grader.errors import CourseError

FORMAT = 1
RECORD = "solutions/inherited.json"


def inherited_record(tasks: Iterable[Task]) -> str:
    record = {"format": FORMAT, "exercises": {task.id: fingerprint(task) for task in tasks}}
    return json.dumps(record, indent=1) + "\n"


def is_inherited(root: Path, task: Task) -> bool:
    """Its tests are still those that were verified in the course that it came from."""
    path = root / RECORD
    if not path.exists():
        return False
    try:
        record = json.loads(read_text(path))
        if record["format"] == FORMAT:
            return bool(record["exercises"].get(task.id) == fingerprint(task))
    except (ValueError, LookupError, TypeError, AttributeError):
        pass
    raise CourseError(f"{path} is damaged, or from a newer grader. Restore it, or upgrade.")
