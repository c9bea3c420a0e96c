"""A class's results as data: one student's in full, and what a report needs of them all."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from grader.course.tasks import Task
from grader.judge.results import Check, Result, Status
from grader.report.result_text import VERDICTS
from grader.words import shorten

Standing = Literal["graded", "not_gradable", "no_submission", "grader_fault"]
_VALUE_CHECKS = {"examples": "Wrong on the examples", "hidden_cases": "Wrong on hidden cases"}
_ADVICE_KEPT = 50


def plain_number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


@dataclass
class Sheet:
    """All about one student."""

    id: str
    name: str
    late: bool
    handed_in: bool
    reason: str  # why there was nothing to grade
    notes: list[str]  # on files that were left out
    results: list[Result]
    faults: dict[str, str]  # by exercise: what kept the grader, not the student, from a result

    @property
    def standing(self) -> Standing:
        if not self.handed_in:
            return "no_submission"
        return "grader_fault" if self.faults else "not_gradable" if self.reason else "graded"

    @property
    def total(self) -> float | None:
        """None where a number would be a claim that nothing supports."""
        if self.standing in ("no_submission", "grader_fault"):
            return None
        return round(sum(result.score for result in self.results), 2)

    @property
    def remark(self) -> str:
        """For the instructor."""
        causes = {cause: f"{name}: {cause}" for name, cause in reversed(self.faults.items())}
        return " ".join(filter(None, [self.reason, *reversed(causes.values()), *self.notes]))


@dataclass(slots=True)
class Line:
    """What is kept of a sheet once its files are written."""

    id: str
    name: str
    late: bool
    standing: Standing
    remark: str
    scores: list[float | None]  # in the assignment's order
    total: float | None
    page: str  # its feedback, from the output folder


@dataclass
class Misconception:
    title: str
    kind: str  # its page in the error atlas, if it has one
    students: int = 0
    exercises: Counter[str] = field(default_factory=Counter)
    advice: Counter[str] = field(default_factory=Counter)


class ClassResults:
    def __init__(self, title: str, tasks: list[Task]) -> None:
        self.title, self.tasks = title, tasks
        self.points = sum(task.points for task in tasks)
        self.lines: list[Line] = []
        self.statuses: dict[str, Counter[Status]] = {task.id: Counter() for task in tasks}
        self._misconceptions: dict[tuple[str, str], Misconception] = {}

    def add(self, sheet: Sheet, page: str) -> Line:
        scores = {r.task.id: r.score for r in sheet.results if sheet.handed_in}
        ordered = [scores.get(task.id) for task in self.tasks]
        line = Line(
            sheet.id,
            sheet.name,
            sheet.late,
            sheet.standing,
            sheet.remark,
            ordered,
            sheet.total,
            page,
        )
        self.lines.append(line)
        theirs = set()
        for result in sheet.results if sheet.handed_in else ():
            self.statuses[result.task.id][result.status] += 1
            for key, check in dict(_causes(result)).items():
                assert check.problem
                found = self._misconceptions.setdefault(
                    key, Misconception(key[0], check.problem.kind)
                )
                found.students += key not in theirs
                found.exercises[result.task.id] += 1
                theirs.add(key)
                advice = shorten(check.problem.advice, 300)
                if advice and (advice in found.advice or len(found.advice) < _ADVICE_KEPT):
                    found.advice[advice] += 1
        return line

    @property
    def misconceptions(self) -> list[Misconception]:
        """Commonest first."""
        ranked = sorted(self._misconceptions.items(), key=lambda item: (-item[1].students, item[0]))
        return [misconception for _, misconception in ranked]


def _causes(result: Result) -> Iterator[tuple[tuple[str, str], Check]]:
    """A title, and the exercise if the same title means something else in each."""
    failed = [check for check in result.checks if check.status == "failed" and check.problem]
    for check in failed:
        assert check.problem
        if check.problem.kind:
            yield (f"Tracing problem: `{check.problem.kind}`", ""), check
        elif result.status != "failed" and check is failed[-1]:
            yield (VERDICTS[result.status].capitalize(), ""), check
        elif check.name in _VALUE_CHECKS:
            yield (f"{_VALUE_CHECKS[check.name]} of `{result.task.id}`", result.task.id), check
        else:
            yield (f"Breaks the rule “{check.label}”", ""), check
