"""What the instructor's report needs of a whole class."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from grader.classroom.grade.working import Grade, WorkingLine
from grader.classroom.record import WHOLE, GradeStatus
from grader.classroom.roster.students import Student
from grader.course.tasks import Task
from grader.judge.results import Result, Status
from grader.report.result_text import VERDICTS
from grader.submission.problem import Problem
from grader.words import shorten

VALUE_CHECKS = {"examples": "Wrong on the examples", "hidden_cases": "Wrong on hidden cases"}
# One rule can be broken through several misunderstandings.
_FAULTS = {
    "no-jit": "No jitted function runs",
    "idle-jit": "The jitted function does none of the work",
    "outside-jit": "Computes outside the jitted function",
    "jit-made-again": "Makes its jit again on every call",
    "new-function": "Jits a new function on every call",
}


@dataclass(slots=True, eq=False)
class StudentRow:
    """What is kept of a grade once its files are written."""

    id: str
    name: str
    is_late: bool
    status: GradeStatus
    remark: str
    warnings: list[str]
    scores: list[float | None]  # In the assignment's order.
    total: float | None
    working: list[WorkingLine]
    in_gradebook: str
    page: str  # Its feedback, from the results folder.
    private_cases: dict[str, dict[str, Any]]


@dataclass
class Misconception:
    title: str
    kind: str  # Its page in the error atlas, if it has one.
    students: set[StudentRow] = field(default_factory=set)
    exercises: Counter[str] = field(default_factory=Counter)
    advice: dict[str, set[StudentRow]] = field(default_factory=dict)  # With who was given it.


class ClassOverview:
    def __init__(self, title: str, tasks: list[Task]) -> None:
        self.title, self.tasks = title, tasks
        self.points = sum(task.points for task in tasks)
        self.rows: list[StudentRow] = []
        self.statuses: dict[str, Counter[Status]] = {task.id: Counter() for task in tasks}
        self._misconceptions: dict[tuple[str, str], Misconception] = {}

    def add(self, grade: Grade, page: str) -> StudentRow:
        cases = {name: each.answer.private_case for name, each in grade.counted.items()}
        row = StudentRow(
            grade.student.id,
            grade.student.name,
            grade.is_late,
            grade.status,
            remark(grade),
            _warnings(grade),
            list(grade.scores.values()),
            grade.total,
            grade.working,
            grade.in_gradebook,
            page,
            {name: case for name, case in cases.items() if case},
        )
        self.rows.append(row)
        for result in grade.results if grade.student.has_handed_in else ():
            if grade.is_excused(result.task.id):
                continue
            self.statuses[result.task.id][result.status] += 1
            for key, problem in dict(causes_of(result)).items():
                found = self._misconceptions.setdefault(key, Misconception(key[0], problem.kind))
                found.students.add(row)
                found.exercises[result.task.id] += 1
                found.advice.setdefault(shorten(problem.advice, 300), set()).add(row)
        return row

    @property
    def misconceptions(self) -> list[Misconception]:
        """Commonest first."""
        ranked = sorted(self._misconceptions.items(), key=lambda i: (-len(i[1].students), i[0]))
        return [misconception for _, misconception in ranked]


def causes_of(result: Result) -> Iterator[tuple[tuple[str, str], Problem]]:
    """A title, and the exercise if the same title means something else in each."""
    failed = [(c, c.problem) for c in result.checks if c.status == "failed" and c.problem]
    for check, problem in failed:
        if problem.kind:
            yield (f"Tracing problem: `{problem.kind}`", ""), problem
        elif result.status != "failed" and check is failed[-1][0]:
            yield (VERDICTS[result.status].capitalize(), ""), problem
        elif check.name in VALUE_CHECKS:
            yield (f"{VALUE_CHECKS[check.name]} of `{result.task.id}`", result.task.id), problem
        else:
            yield (_FAULTS.get(problem.fault, f"Breaks the rule “{check.label}”"), ""), problem


def attention_list(
    rows: Mapping[Student, StudentRow], *, with_reminders: bool
) -> list[tuple[StudentRow, str]]:
    """List the students whom the instructor should look at, each with the reason."""
    urgent: list[tuple[StudentRow, str]] = []
    # Those who only handed in nothing are often many, and seldom need anything done.
    absent: list[tuple[StudentRow, str]] = []
    for student, row in rows.items():
        why = [*student.warnings, *row.warnings, *(student.reminders if with_reminders else [])]
        if why:
            is_only_absent = row.status == "no_submission" and len(why) == 1
            (absent if is_only_absent else urgent).append((row, " ".join(why)))
    return urgent + absent


def remark(grade: Grade) -> str:
    """Tell the instructor what was not graded for a student, and why."""
    obstacles = {text.removeprefix(f"{name}: "): text for name, text in grade.obstacles.items()}
    return " ".join(filter(None, [grade.reason, *obstacles.values(), *notes_of(grade)]))


def notes_of(grade: Grade) -> list[str]:
    student = grade.student
    return student.carried.notes if student.carried and not student.hand_ins else grade.work.notes


def _warnings(grade: Grade) -> list[str]:
    """What an instructor would want to look at before this grade goes out."""
    if grade.status == "excused" or WHOLE in grade.overrides:
        return grade.warnings
    settled = grade.overrides.keys() | grade.excused
    results = [result for result in grade.results if result.task.id not in settled]
    failures = [_failure(r) for r in results if r.status in ("error", "timeout", "crashed")]
    if grade.total == 0 and not (failures or grade.reason or settled):
        failures = ["Scores 0."]
    not_graded = remark(grade) if results or grade.total is None else ""
    return list(filter(None, [not_graded, *failures, *grade.warnings]))


def _failure(result: Result) -> str:
    problems = [check.problem for check in result.checks if check.problem]
    said = f": {shorten(problems[-1].message, 200)}" if problems else "."
    return f"{result.task.id} {VERDICTS[result.status]}{said}"
