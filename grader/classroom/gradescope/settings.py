"""An assignment as the autograder keeps it: data only, with the private cases already drawn."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from grader.course.catalog import Course
from grader.course.lessons import Lesson
from grader.course.tasks import Task
from grader.formats import read_stored, stored_json
from grader.judge.assignment import Assignment
from grader.judge.cases import Case
from grader.judge.engine import fresh_seed
from grader.runner import wire

FORMAT = 1
FILE = "assignment.json"


@dataclass(frozen=True)
class Settings:
    title: str
    course: Course
    tasks: list[Task]
    seed: int | None
    private: dict[str, list[Case]]


@dataclass(frozen=True)
class _StoredExercise:
    id: str
    points: int | float
    private: list[Any]  # Each case's arguments, as `wire` encodes them.


@dataclass(frozen=True)
class _StoredSettings:
    title: str
    seed: int | None
    exercises: list[_StoredExercise]
    lessons: list[Lesson]


def settings_text(course: Course, assignment: Assignment) -> str:
    """Drawn now, because private cases may come from files that only the instructor has."""
    seed = fresh_seed() if assignment.seed is None else assignment.seed
    exercises = []
    for task in assignment.tasks:
        cases = assignment.private_cases(task, seed)
        private = [wire.encode((case.args, case.kwargs)) for case in cases]
        exercises.append(_StoredExercise(task.id, task.points, private))
    lessons = [replace(lesson, path=Path(lesson.page)) for lesson in course.lessons]
    stored = _StoredSettings(assignment.title, assignment.seed, exercises, lessons)
    return stored_json(stored, FORMAT)


def read_settings(source: Path) -> Settings:
    stored = read_stored(source / FILE, _StoredSettings, FORMAT)
    course = Course(source / "course")
    course.lessons = stored.lessons  # Feedback cites the lessons, whose pages are not here.
    tasks, private = [], {}
    for each in stored.exercises:
        tasks.append(replace(course.task(each.id), points=each.points))
        drawn = map(wire.decode, each.private)
        private[each.id] = [Case(*args, **kwargs) for args, kwargs in drawn]
    return Settings(stored.title, course, tasks, stored.seed, private)
