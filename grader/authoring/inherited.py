"""Exercises that a copy of a course took over without their solutions."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from grader.course.documents import read_text
from grader.course.fingerprint import fingerprint
from grader.course.tasks import Task
from grader.formats import parse_stored, stored_json

FORMAT = 1
RECORD = "solutions/inherited.json"


@dataclass(frozen=True)
class InheritedExercises:
    exercises: dict[str, str]  # The fingerprint of each exercise's tests, by its id.


def inherited_record(tasks: Iterable[Task]) -> str:
    return stored_json(InheritedExercises({task.id: fingerprint(task) for task in tasks}), FORMAT)


def is_inherited(root: Path, task: Task) -> bool:
    """Whether its tests are still those that were verified in the course it came from."""
    path = root / RECORD
    if not path.exists():
        return False
    record = parse_stored(read_text(path), InheritedExercises, FORMAT, path)
    return record.exercises.get(task.id) == fingerprint(task)
