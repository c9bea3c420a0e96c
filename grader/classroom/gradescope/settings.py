"""An assignment as the autograder keeps it: data only, with the private cases already drawn."""

import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from grader.course.catalog import Course
from grader.course.lessons import Lesson
from grader.course.tasks import Task
from grader.errors import RequestError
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


def settings_text(course: Course, assignment: Assignment) -> str:
    """Drawn now, because private cases may come from files that only the instructor has."""
    seed = fresh_seed() if assignment.seed is None else assignment.seed
    exercises = [
        {
            "id": task.id,
            "points": task.points,
            "private": [
                wire.encode((case.args, case.kwargs))
                for case in assignment.private_cases(task, seed)
            ],
        }
        for task in assignment.tasks
    ]
    stated = {
        "format": FORMAT,
        "title": assignment.title,
        "seed": assignment.seed,
        "exercises": exercises,
        "lessons": [asdict(lesson) | {"path": lesson.page} for lesson in course.lessons],
    }
    return json.dumps(stated, indent=1)


def read_settings(source: Path) -> Settings:
    stated = json.loads((source / FILE).read_bytes())
    if stated["format"] != FORMAT:
        raise RequestError(f"{source / FILE} is from another grader. Write the zip again.")
    course = Course(source / "course")
    # Feedback cites the lessons, whose pages are not here.
    course.lessons = [Lesson(**each | {"path": Path(each["path"])}) for each in stated["lessons"]]
    tasks, private = [], {}
    for each in stated["exercises"]:
        tasks.append(replace(course.task(each["id"]), points=each["points"]))
        drawn = map(wire.decode, each["private"])
        private[each["id"]] = [Case(*args, **kwargs) for args, kwargs in drawn]
    return Settings(stated["title"], course, tasks, stated["seed"], private)
