"""A judge for many answers to specs that do not change meanwhile."""

import copy

from grader.course.catalog import Course
from grader.course.tasks import Task
from grader.judge.cases import Case
from grader.judge.engine import Judge
from grader.judge.exercise import Exercise
from grader.judge.referee import Allowances
from grader.runner import wire
from grader.runner.runner import Runner


class ClassJudge(Judge):
    def __init__(self, course: Course, runner: Runner, timeout: float) -> None:
        super().__init__(course, runner, timeout)
        self._drawn: dict[tuple[str, int], list[Case]] = {}
        self._allowances: dict[str, Allowances] = {}

    def _known_allowances(self, task: Task) -> Allowances:
        return self._allowances.setdefault(task.id, {})

    def _hidden(self, task: Task, exercise: Exercise, seed: int) -> list[Case]:
        if (task.id, seed) not in self._drawn:
            self._drawn[task.id, seed] = super()._hidden(task, exercise, seed)
        # A spec's own rule may change a case, and the next answer must not get it changed.
        return list(map(_own_copy, self._drawn[task.id, seed]))


def _own_copy(case: Case) -> Case:
    own = copy.copy(case)
    own.args, own.kwargs = wire.own_copy((case.args, case.kwargs))
    return own
