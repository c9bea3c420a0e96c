"""Where a judge gets an exercise's hidden cases."""

import copy

from grader.course.tasks import Task
from grader.judge.cases import Case
from grader.judge.exercise import Exercise
from grader.judge.trial import hidden_cases
from grader.judge.value_checker import Allowances
from grader.runner import wire


class CaseSource:
    """Draws them anew for each answer, since a spec may be edited between two checks."""

    def hidden(self, task: Task, exercise: Exercise, seed: int) -> list[Case]:
        return hidden_cases(task, exercise, seed)

    def allowances(self, task: Task) -> Allowances:
        """Return where to keep the rounding allowed on each case, once it is worked out."""
        return {}


class RememberedCases(CaseSource):
    """Draws them once, for many answers to specs that do not change meanwhile."""

    def __init__(self) -> None:
        self._drawn: dict[tuple[str, int], list[Case]] = {}
        self._allowances: dict[str, Allowances] = {}

    def hidden(self, task: Task, exercise: Exercise, seed: int) -> list[Case]:
        if (task.id, seed) not in self._drawn:
            self._drawn[task.id, seed] = super().hidden(task, exercise, seed)
        # A spec's own rule may change a case, and the next answer must not get it changed.
        return [_own_copy(case) for case in self._drawn[task.id, seed]]

    def allowances(self, task: Task) -> Allowances:
        return self._allowances.setdefault(task.id, {})


def _own_copy(case: Case) -> Case:
    own = copy.copy(case)
    own.args, own.kwargs = wire.own_copy((case.args, case.kwargs))
    return own
