"""Decide whether a value is right for a case. No answer is run here."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from grader.course.tasks import Task
from grader.judge.cases import Case
from grader.judge.compare import Difference, Tolerance, first_difference
from grader.judge.exercise import Exercise, blaming_the_spec, require_plain
from grader.judge.rounding import FINE_NUDGE, allowances
from grader.runner import wire

# Accelerators use faster, rougher forms of exp, tanh and division.
ACCELERATOR_SLACK = 20

Allowances = dict[bytes, list[np.ndarray]]


class ValueChecker:
    def __init__(self, task: Task, exercise: Exercise, slack: float = 1) -> None:
        self.task, self.exercise, self._slack = task, exercise, slack
        # By input, for the exercise's own oracle. ValueCheckers of one spec may share it.
        self.known_allowances: Allowances = {}

    def difference(self, value: Any, case: Case) -> Difference | None:
        if self.exercise.oracle and (found := self.compare(value, self.exercise.oracle, case)):
            return found
        return self._broken_property(value, case) if self.exercise.holds else None

    def known_mistake(self, value: Any, case: Case) -> str:
        """The spec's words for the mistake that gives this very value, if it lists one."""
        mistakes = self.exercise.mistakes.items()
        return next((told for told, wrong in mistakes if not self.compare(value, wrong, case)), "")

    def compare(
        self,
        value: Any,
        oracle: Callable[..., Any],
        case: Case,
        *,
        dtypes: bool = True,
    ) -> Difference | None:
        expected = self.expected(case, oracle)
        relative = self._relative_tolerance()
        tolerance = Tolerance(relative, exact_dtype=self.exercise.exact_dtype and dtypes)
        if first_difference(value, expected, tolerance) is None:
            return None  # The usual outcome, for which the oracle need not run again.
        allowed = self._allowances(oracle, case, expected)
        return first_difference(value, expected, replace(tolerance, allowed=allowed))

    def _allowances(
        self, oracle: Callable[..., Any], case: Case, expected: Any
    ) -> list[np.ndarray]:
        relative, nudge = self._relative_tolerance(), self.nudge(case)
        if oracle is not self.exercise.oracle:
            return allowances(oracle, case, expected, relative, nudge)
        key = hashlib.sha256(wire.pack([case.args, case.kwargs, relative, nudge])).digest()
        if key not in self.known_allowances:
            self.known_allowances[key] = allowances(oracle, case, expected, relative, nudge)
        return self.known_allowances[key]

    def nudge(self, case: Case) -> float:
        """Return the share of its size by which an input may be off, for a method to count as
        sound.
        """
        relative = self._relative_tolerance()
        return min(relative, FINE_NUDGE) if case._is_fine else relative

    def _relative_tolerance(self) -> float:
        stated = self.exercise.tolerance
        # What a spec adds to the default is for its method, which an accelerator does not worsen.
        return stated + (self._slack - 1) * min(stated, Exercise.tolerance)

    def expected(self, case: Case, oracle: Callable[..., Any] | None = None) -> Any:
        oracle = oracle or self.exercise.oracle
        assert oracle
        with blaming_the_spec(self.task):
            value = oracle(*wire.own_copy(case.args), **wire.own_copy(case.kwargs))
            require_plain(value, "an oracle returns")
        return value

    def _broken_property(self, value: Any, case: Case) -> Difference | None:
        assert self.exercise.holds
        with blaming_the_spec(self.task):
            try:
                complaint = self.exercise.holds(value, *case.args, **case.kwargs)
            except (TypeError, ValueError, LookupError, AttributeError):
                # A property need not guard against every wrong type. `verify` shows that it works.
                complaint = "the result does not have the form that the task asks for"
            if not isinstance(complaint, str | None):
                raise TypeError("`holds` must return None or a sentence that says what is wrong")
        return Difference(complaint, complaint) if complaint else None
