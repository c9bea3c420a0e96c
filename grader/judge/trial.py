"""One answer, loaded in a worker: what value checks and rules use to question it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from grader.course.tasks import Task
from grader.errors import CourseError
from grader.judge import cases
from grader.judge.aimed import aimed_cases, turning_points
from grader.judge.cases import Case
from grader.judge.course_code import raise_if_at_fault
from grader.judge.edges import edge_cases
from grader.judge.exercise import Draw, Exercise, blaming_the_spec, draw_cases, generator
from grader.judge.failure_messages import raised_problem
from grader.judge.rounding import could_be_rounding
from grader.judge.value_checker import ACCELERATOR_SLACK, ValueChecker
from grader.runner.messages import (
    Boundary,
    Call,
    Called,
    DeviceUsage,
    Loaded,
    Pictured,
    Program,
    Raised,
)
from grader.runner.session import Session
from grader.submission.answer import Answer
from grader.submission.problem import Problem
from grader.tracing.places import Place

WRONG_VALUE = "wrong-value"
_UNSEEN_DRAWS = 5
_AT_AN_EDGE = (
    "run it on such an input: the task allows it, and ordinary ones came out right. Look for a "
    "stand-in for infinity, an added epsilon, a narrow dtype, or a difference of large numbers."
)


@dataclass(frozen=True)
class ObservedCall:
    case: Case
    called: Called


@dataclass(frozen=True)
class Miss:
    """A wrong value, with all that is needed to ask for it again on another case."""

    case: Case
    got: Any = None
    expected: Any = None  # It is None where only a property says what is right.
    complaint: str = ""
    entry: str = ""  # The part of the answer that was called, if not the whole.
    oracle: Callable[..., Any] | None = None  # That part's.
    gradient: tuple[int, Callable[..., Any]] | None = None  # As in `Rule`.


class Refuted(Exception):
    """The answer failed while a rule was probing it."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem


def hidden_cases(task: Task, exercise: Exercise, seed: int, stream: str = "") -> list[Case]:
    """One draw, the cases of a second that bring new values but no new shapes, and the edges."""
    first = draw_cases(task, exercise.hidden, seed, f"hidden{stream}")
    keys = {cases.cache_key(case, exercise.static) for case in first}
    second = [
        case
        for case in draw_cases(task, exercise.hidden, seed, f"again{stream}")
        if cases.cache_key(case, exercise.static) in keys and cases.elements(case)
    ]
    with blaming_the_spec(task):
        edges = edge_cases(exercise, first, generator(task, seed, f"edges{stream}"))
    return first + second + edges


def is_driven(task: Task) -> bool:
    """Whether a driver stands between a case and the answer."""
    return bool(re.search(r"^def call\(", task.optional_source("driver.py") or "", re.M))


def example_call(task: Task, case: Case) -> str:
    return cases.as_example(case, None if is_driven(task) else task.id)


class Trial(ValueChecker):
    def __init__(
        self,
        task: Task,
        exercise: Exercise,
        answer: Answer,
        session: Session,
        loaded: Loaded,
        reload: Callable[[], object],
        seed: int,
        slack: float | None = None,
    ) -> None:
        """`reload` runs the answer's code anew, so that it remembers no earlier call."""
        on_cpu = session.wait_until_ready().backend == "cpu"
        super().__init__(task, exercise, slack or (1 if on_cpu else ACCELERATOR_SLACK))
        self.answer, self._session, self.seed = answer, session, seed
        self._programs: dict[Case, Program] = {}
        self._device_usage: dict[Case, DeviceUsage] = {}
        self.observations: list[ObservedCall] = []  # of plain calls, in order, edges aside
        self.changed_settings: dict[str, str] = {}
        self.entry = ""  # the function to call, if not the exercise's own
        self.misses: list[Miss] = []  # The wrong values so far, also those of parts.
        self.loaded, self.reload = loaded, reload

    def allow(self, seconds: float) -> None:
        """Give the answer this much time from now, for whatever it is asked."""
        self._session.allow(seconds)

    def of_part(self, entry: str, exercise: Exercise) -> "Trial":
        """The same loaded answer, questioned about another of its names."""
        place = self.answer.definition_of(entry) or self.answer.definition
        answer = replace(self.answer, definition=place)
        part = Trial(
            self.task,
            exercise,
            answer,
            self._session,
            self.loaded,
            self.reload,
            self.seed,
            self._slack,
        )
        part.entry, part.changed_settings = entry, self.changed_settings
        part.misses = self.misses
        return part

    def draw(self, draw: Draw, stream: str) -> list[Case]:
        return draw_cases(self.task, draw, self.seed, stream)

    def unseen(self) -> Case | None:
        """A hidden case with shapes or static values that no call so far had, if they vary."""
        seen = {self.key(observation.case) for observation in self.observations}
        draws = (self.draw(self.exercise.hidden, f"unseen {n}") for n in range(_UNSEEN_DRAWS))
        return next((case for drawn in draws for case in drawn if self.key(case) not in seen), None)

    def key(self, case: Case) -> str:
        return cases.cache_key(case, self.exercise.static)

    def call(self, case: Case, **how: Any) -> Called:
        return self._noted(self._session.ask(Called, "call", call=self._request(case), **how))

    def _noted(self, called: Called) -> Called:
        raise_if_at_fault(self.task, called.raised)
        self.changed_settings |= called.changed_settings
        if called.raised and self.exercise.symptoms_only:  # A diagnosis would name the cause.
            return replace(called, raised=replace(called.raised, finding=None))
        return called

    def observe(self, case: Case, *, public: bool = False) -> Problem | None:
        """Call the answer plainly, and check what it returns."""
        return self._observed(case, self.call(case), public=public)

    def observe_ahead(self, hidden: Sequence[Case]) -> Problem | None:
        """Do as `observe` does on each case up to the first problem, without waiting for each
        reply.
        """
        each = [{"call": self._request(case)} for case in hidden]
        replies = map(self._noted, self._session.ask_ahead(Called, "call", each))
        return next(filter(None, map(self._observed, hidden, replies)), None)

    def _observed(self, case: Case, called: Called, *, public: bool = False) -> Problem | None:
        if not case._is_edge:
            self.observations.append(ObservedCall(case, called))
        if public:
            context = f"For {self.example(case)}"
        else:
            context = f"On a hidden case ({cases.sort_of(case)})"
        return self.fault(called, case, context, public=public)

    def example(self, case: Case) -> str:
        return example_call(self.task, case)

    def fault(
        self, called: Called, case: Case, context: str, *, public: bool = False
    ) -> Problem | None:
        if called.raised:
            # Only a caller can make what it traces static, and only a spec's static values repeat.
            stays_traced = not self.exercise.static or called.transformed
            return raised_problem(called.raised, context, self.answer, stays_traced=stays_traced)
        difference = self.difference(called.value, case)
        if difference:
            told = difference.told if public else difference.withheld
            advice = (
                _AT_AN_EDGE if case._is_edge and not (public or self.exercise.symptoms_only) else ""
            )
            if any(case is example for example in self.exercise.examples):
                advice = self.exercise.advice
            advice = self.known_mistake(called.value, case) or advice
            if not called.transformed:
                self.misses.append(self._miss(Miss(case), called.value, difference.withheld))
            if called.value is None:
                advice = "check that every path ends in `return`."
            return self.problem(f"{context}, {told}.", advice, fault=WRONG_VALUE)
        return None

    def retry(self, miss: Miss) -> Miss | None:
        """Call the answer as for `miss`. None if the value is right, or if it raises."""
        trial, case = self.of_part(miss.entry, self.exercise) if miss.entry else self, miss.case
        if miss.gradient:
            position = miss.gradient[0]
            position -= sum(key in self.exercise.static for key in range(position))
            called = trial.call(case, under="grad", argument=position)
        else:
            called = trial.call(case)
        oracle = miss.gradient[1] if miss.gradient else miss.oracle
        if called.raised:
            return None
        if oracle:
            difference = self.compare(called.value, oracle, case, dtypes=False)
        else:
            difference = self.difference(called.value, case)
        return self._miss(miss, called.value, difference.withheld) if difference else None

    def _miss(self, asked: Miss, got: Any, complaint: str) -> Miss:
        oracle = asked.gradient[1] if asked.gradient else asked.oracle or self.exercise.oracle
        expected = self.expected(asked.case, oracle) if oracle else None
        if self.entry and not asked.entry:
            asked = replace(asked, entry=self.entry, oracle=oracle)
        return replace(asked, got=got, expected=expected, complaint=complaint)

    def note_miss(self, asked: Miss, got: Any) -> None:
        """Record a wrong value that a rule found itself, so that it can get a counterexample."""
        self.misses.append(self._miss(asked, got, ""))

    def observe_aimed(self) -> Problem | None:
        """Do as `observe` does, on the cases that are aimed at the numbers in this answer."""
        drawn = [each.case for each in self.observations]
        if not (self.exercise.domains or self.exercise.lengths):
            return None
        try:
            traced = self.program(min(drawn, key=cases.elements)).thresholds
        except Refuted:  # A rule will say so, if the task asks that the answer can be traced.
            traced = ()
        points = turning_points(self.answer, traced)
        # A new length compiles, and a number that the statement gives is the task's own affair.
        stated = re.findall(r"\d+", self.task.statement.replace(",", ""))
        points.sizes = [size for size in points.sizes if str(size) not in stated]
        with blaming_the_spec(self.task), np.errstate(all="ignore"):
            rng = generator(self.task, self.seed, "aimed")
            aimed = aimed_cases(self.exercise, points, drawn, rng)
        for case in aimed:
            called = self.call(case)
            with np.errstate(all="ignore"):
                problem = self._observed(case, called)
            if problem and (called.raised or self._is_decisive(case, called.value)):
                return problem
        return None

    def _is_decisive(self, case: Case, value: Any) -> bool:
        """No author has looked at an aimed case, so it counts only where rounding cannot tip it."""
        oracle = self.exercise.oracle
        if oracle is None:
            return not case._is_fine
        return not could_be_rounding(oracle, case, value, self.nudge(case))

    @cached_property
    def pairs(self) -> list[tuple[ObservedCall, ObservedCall]]:
        """Calls with the same shapes and different results, smallest first."""
        groups: dict[str, list[ObservedCall]] = {}
        for observation in self.observations:
            if cases.elements(observation.case) > 1 or observation.called.jit_calls:
                groups.setdefault(self.key(observation.case), []).append(observation)
        found = []
        for *earlier, last in groups.values():
            unlike = (o for o in reversed(earlier) if self.difference(o.called.value, last.case))
            found += [(last, other)] if (other := next(unlike, None)) else []
        if not found:
            raise CourseError(
                f"{self.task.folder / 'spec.py'}: its rules need two cases with the same shapes "
                "and static values but different results. Keep some shapes fixed in `hidden`."
            )
        return sorted(found, key=lambda pair: cases.elements(pair[0].case))

    @property
    def typical(self) -> list[Case]:
        """A small and a large case whose results depend on their values."""
        if self.entry:  # A rule about a part chose its own cases.
            drawn = sorted((each.case for each in self.observations), key=cases.elements)
            return list(dict.fromkeys([drawn[0], drawn[-1]]))
        return list(dict.fromkeys([self.pairs[0][0].case, self.pairs[-1][0].case]))

    def program(self, case: Case) -> Program:
        if case not in self._programs:
            self._programs[case] = self._probe(Program, "program", call=self._request(case))
        return self._programs[case]

    def device_usage(self, case: Case) -> DeviceUsage:
        if case not in self._device_usage:
            self._device_usage[case] = self._probe(
                DeviceUsage, "device_usage", call=self._request(case)
            )
        return self._device_usage[case]

    def device_usage_under_jit(self, case: Case) -> DeviceUsage:
        return self._probe(DeviceUsage, "device_usage", call=self._request(case), under_jit=True)

    def boundary(self, first: Case, second: Case) -> Boundary:
        requests = {"first": self._request(first), "second": self._request(second)}
        return self._probe(Boundary, "boundary", **requests)

    def picture(self, case: Case) -> Pictured:
        pictured = self._session.ask(Pictured, "picture", call=self._request(case))
        raise_if_at_fault(self.task, pictured.raised)
        return pictured

    def try_out(self, code: str) -> Pictured:
        example = self._request(self.exercise.examples[0])
        return self._session.ask(Pictured, "try_out", code=code, example=example)

    def forget_compilations(self) -> None:
        self._session.ask(type(None), "forget_compilations")

    def problem(
        self, message: str, advice: str = "", place: Place | None = None, fault: str = ""
    ) -> Problem:
        """Points at `place`, or else at the exercise's function."""
        location = self.answer.locate(place) or self.answer.locate(self.answer.definition)
        return Problem(message, advice, location, fault=fault)

    def _probe(self, expected: type, probe: str, **arguments: Any) -> Any:
        reply: Any = self._session.ask(expected | Raised, probe, **arguments)  # type: ignore[arg-type]
        if isinstance(reply, Raised):
            raise_if_at_fault(self.task, reply)
            raise Refuted(raised_problem(reply, "On a further call", self.answer))
        return reply

    def _request(self, case: Case) -> Call:
        static, host = tuple(self.exercise.static), tuple(self.exercise.host)
        return Call(case.args, case.kwargs, static, host, self.entry, self.key(case))
