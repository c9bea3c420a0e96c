"""The private case that an answer failed, in full. For the instructor's eyes only."""

from collections.abc import Sequence
from contextlib import closing
from typing import Any

import numpy as np

from grader.course.tasks import Task
from grader.judge.cases import Case, sort_of
from grader.judge.engine import Judge
from grader.judge.exercise import load_exercise
from grader.judge.trial import WRONG_VALUE
from grader.judge.value_checker import ValueChecker
from grader.runner import wire
from grader.runner.session import Stopped
from grader.submission.answer import Answer

_ELEMENTS_SHOWN = 2000


def failed_private_case(
    judge: Judge, answer: Answer, task: Task, cases: Sequence[Case]
) -> dict[str, Any] | None:
    """Describe the first private case that an answer fails, by running it again.

    It may fail none.
    """
    exercise = load_exercise(task)
    with closing(judge.misses(answer, task, exercise, cases)) as misses:
        missed = next(misses, None)
        if not missed:
            return None
    case, problem = missed
    try:
        returned = (
            _in_full(judge.value(answer, task, exercise, case))
            if problem.fault == WRONG_VALUE
            else None
        )
    except Stopped:
        returned = None
    return {
        "number": next(number for number, each in enumerate(cases, 1) if each is case),
        "name": sort_of(case),
        "input": _in_full([*case.args, *([case.kwargs] if case.kwargs else [])]),
        "expected": _in_full(ValueChecker(task, exercise).expected(case))
        if exercise.oracle
        else None,
        "returned": returned,
        "message": problem.message,
    }


def _in_full(tree: Any) -> str:
    def plain(leaf: Any) -> Any:
        is_array = isinstance(leaf, (np.ndarray, np.generic))
        return leaf.tolist() if is_array and leaf.size <= _ELEMENTS_SHOWN else leaf

    return repr(wire.map_leaves(plain, tree))[: 50 * _ELEMENTS_SHOWN]
