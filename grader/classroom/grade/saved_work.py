"""The verdicts of the last finished run, so that grades can be worked out without running code.

The file has a line of JSON for each set of hand-ins. The next run writes it afresh.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader.classroom import layout
from grader.classroom.grade.marking import GradedAnswer, Work
from grader.classroom.roster.students import Student
from grader.course.tasks import Task
from grader.errors import RequestError
from grader.formats import DamagedFile, parse_stored, stored_json
from grader.judge.results import Result
from grader.runner.messages import Piece

FORMAT = 1

WorkKey = tuple[str, ...]


@dataclass(frozen=True)
class _SavedAnswer:
    result: dict[str, Any]  # As `Result.as_data` gives it.
    origin: str
    hand_ins: list[str]
    pieces: list[Piece]
    private_case: dict[str, Any] | None


@dataclass(frozen=True)
class _SavedWork:
    key: WorkKey
    answers: dict[str, list[_SavedAnswer]]
    faults: dict[str, str]
    reason: str
    notes: list[str]


def work_key(student: Student) -> WorkKey:
    return tuple(sorted(each.key for each in student.hand_ins))


def work_line(student: Student, work: Work) -> str:
    answers = {name: list(map(_saved, each)) for name, each in work.answers.items()}
    saved = _SavedWork(work_key(student), answers, work.faults, work.reason, work.notes)
    return stored_json(saved, FORMAT, indent=None)


def _saved(answer: GradedAnswer) -> _SavedAnswer:
    result, pieces = answer.result, list(answer.pieces)
    return _SavedAnswer(
        result.as_data(), result.origin, answer.hand_ins, pieces, answer.private_case
    )


def read_saved_work(folder: Path, tasks: Sequence[Task]) -> dict[WorkKey, Work]:
    path, by_id = folder / layout.GRADED_WORK, {task.id: task for task in tasks}
    try:
        with path.open("rb") as lines:
            saved = (parse_stored(line, _SavedWork, FORMAT, path) for line in lines)
            return {each.key: _work(each, by_id) for each in saved}
    except (FileNotFoundError, DamagedFile, LookupError, TypeError):
        raise RequestError(
            f"{folder} has no finished run of this version of the grader. Grade it again first."
        ) from None


def _work(saved: _SavedWork, tasks: dict[str, Task]) -> Work:
    answers = {
        name: [_answer(each, tasks[name]) for each in listed]
        for name, listed in saved.answers.items()
    }
    return Work(answers, saved.faults, saved.reason, saved.notes)


def _answer(saved: _SavedAnswer, task: Task) -> GradedAnswer:
    result = Result.from_data(saved.result, task, saved.origin)
    return GradedAnswer(result, saved.hand_ins, saved.pieces, saved.private_case)
