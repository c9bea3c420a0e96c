"""One answer, loaded in a worker: what value checks and rules use to question it."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader.course.tasks import Task
from grader.errors import CourseError
from grader.judge import cases
from grader.judge.cases import Case
from grader.judge.course_code import raise_if_at_fault
from grader.judge.exercise import Draw, Exercise, draw_cases
from grader.judge.mishaps import raised_problem
from grader.judge.referee import Referee
from grader.runner.messages import Boundary, Call, Called, Pictured, Program, Raised
from grader.runner.session import Session
from grader.submission.answer import Answer
from grader.submission.problem import Problem
from grader.tracing.places import Place

# Accelerators use faster, rougher forms of exp, tanh and division, and sum in other orders.
_ACCELERATOR_SLACK = 20
_UNSEEN_DRAWS = 5


@dataclass(frozen=True)
class Observation:
    case: Case
    called: Called


class Refuted(Exception):
    """The answer failed while a rule was probing it."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


def hidden_cases(task: Task, exercise: Exercise, seed: int) -> list[Case]:
    """One draw, then the cases of a second draw that bring new values but no new shapes."""
    first = draw_cases(task, exercise.hidden, seed, "hidden")
    keys = {cases.cache_key(case, exercise.static) for case in first}
    second = draw_cases(task, exercise.hidden, seed, "again")
    return first + [
        case
        for case in second
        if cases.cache_key(case, exercise.static) in keys and cases.elements(case)
    ]


class Trial(Referee):
    def __init__(
        self, task: Task, exercise: Exercise, answer: Answer, session: Session, seed: int
    ) -> None:
        on_cpu = session.wait_until_ready().backend == "cpu"
        super().__init__(task, exercise, 1 if on_cpu else _ACCELERATOR_SLACK)
        self.answer, self._session, self._seed = answer, session, seed
        self._programs: dict[Case, Program] = {}
        self.observations: list[Observation] = []  # of plain calls, in order
        self.changed_settings: dict[str, str] = {}

    def draw(self, draw: Draw, stream: str) -> list[Case]:
        return draw_cases(self.task, draw, self._seed, stream)

    def unseen(self) -> Case | None:
        """A hidden case with shapes or static values that no call so far had, if they vary."""
        seen = {self.key(observation.case) for observation in self.observations}
        draws = (self.draw(self.exercise.hidden, f"unseen {n}") for n in range(_UNSEEN_DRAWS))
        return next((case for drawn in draws for case in drawn if self.key(case) not in seen), None)

    def key(self, case: Case) -> str:
        return cases.cache_key(case, self.exercise.static)

    def call(self, case: Case, **how: Any) -> Called:
        called = self._session.ask(Called, "call", call=self._request(case), **how)
        raise_if_at_fault(self.task, called.raised)
        self.changed_settings |= called.changed_settings
        return called

    def observe(self, case: Case, *, public: bool = False) -> Problem | None:
        """Call the answer plainly, and check what it returns."""
        called = self.call(case)
        self.observations.append(Observation(case, called))
        if public:
            context = f"For {self.example(case)}"
        else:
            context = f"On a hidden case ({cases.sort_of(case)})"
        return self.fault(called, case, context, public=public)

    def example(self, case: Case) -> str:
        is_driven = re.search(r"^def call\(", self.task.optional_source("driver.py") or "", re.M)
        return cases.as_example(case, None if is_driven else self.task.id)

    def fault(
        self, called: Called, case: Case, context: str, *, public: bool = False
    ) -> Problem | None:
        if called.raised:
            return raised_problem(called.raised, context, self.answer)
        if difference := self.difference(called.value, case):
            told = difference.told if public else difference.withheld
            advice = "check that every path ends in `return`." if called.value is None else ""
            return self.problem(f"{context}, {told}.", advice)
        return None

    @cached_property
    def pairs(self) -> list[tuple[Observation, Observation]]:
        """Calls with the same shapes and different results, smallest first."""
        groups: dict[str, list[Observation]] = {}
        for observation in self.observations:
            if cases.elements(observation.case) > 1 or observation.called.jit_calls:
                groups.setdefault(self.key(observation.case), []).append(observation)
        found = []
        for *earlier, last in groups.values():
            unlike = [o for o in earlier if self.difference(o.called.value, last.case)]
            found += [(last, unlike[-1])] if unlike else []
        if not found:
            raise CourseError(
                f"{self.task.folder / 'spec.py'}: its rules need two cases with the same shapes "
                "and static values but different results. Keep some shapes fixed in `hidden`."
            )
        return sorted(found, key=lambda pair: cases.elements(pair[0].case))

    @property
    def typical(self) -> list[Case]:
        """A small and a large case whose results depend on their values."""
        return list(dict.fromkeys([self.pairs[0][0].case, self.pairs[-1][0].case]))

    def program(self, case: Case) -> Program:
        if case not in self._programs:
            self._programs[case] = self._probe(Program, "program", call=self._request(case))
        return self._programs[case]

    def boundary(self, first: Case, second: Case) -> Boundary:
        requests = {"first": self._request(first), "second": self._request(second)}
        return self._probe(Boundary, "boundary", **requests)

    def picture(self, case: Case) -> Pictured:
        pictured = self._session.ask(Pictured, "picture", call=self._request(case))
        raise_if_at_fault(self.task, pictured.raised)
        return pictured

    def forget_compilations(self) -> None:
        self._session.ask(type(None), "forget_compilations")

    def problem(self, message: str, advice: str = "", place: Place | None = None) -> Problem:
        """Points at `place`, or else at the exercise's function."""
        location = self.answer.locate(place) or self.answer.locate(self.answer.definition)
        return Problem(message, advice, location)

    def _probe(self, expected: type, probe: str, **arguments: Any) -> Any:
        reply: Any = self._session.ask(expected | Raised, probe, **arguments)  # type: ignore[arg-type]
        if isinstance(reply, Raised):
            raise_if_at_fault(self.task, reply)
            raise Refuted(raised_problem(reply, "On a further call", self.answer))
        return reply

    def _request(self, case: Case) -> Call:
        return Call(case.args, case.kwargs, tuple(self.exercise.static), tuple(self.exercise.host))
