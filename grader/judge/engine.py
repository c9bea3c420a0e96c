"""The one engine: an answer, an exercise and a seed give a result."""

import secrets
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from grader.course.catalog import Course
from grader.course.tasks import Task
from grader.errors import CourseError, LibraryError, RunnerError
from grader.judge.case_source import CaseSource
from grader.judge.cases import Case, as_example
from grader.judge.checks import CheckRun, blame_the_part, checks_of, hidden_label
from grader.judge.counterexamples import Search, find_counterexample, stored_case
from grader.judge.exercise import Exercise, load_exercise
from grader.judge.failure_messages import private_problem, raised_problem, stopped_problem
from grader.judge.loading import load, loading_problem, worker_for
from grader.judge.results import AnswerTrace, Check, Counterexample, Report, Result, Status
from grader.judge.trial import WRONG_VALUE, Trial, example_call
from grader.runner import limits
from grader.runner.messages import Pictured
from grader.runner.runner import Runner
from grader.runner.session import Stopped
from grader.submission.answer import Answer
from grader.submission.problem import Problem
from grader.words import count, listing

# A class's counterexamples are drawn with this seed, so that they say nothing of the real one.
_PUBLIC_SEED = 0
# Long enough that the limit on calls ends the search, which then does not depend on the machine.
_SECONDS_FOR_A_CLASS = 10

Until = Callable[[Check], bool]


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


class Judge:
    def __init__(
        self,
        course: Course,
        runner: Runner,
        timeout: float = limits.TIMEOUT_SECONDS,
        slack: float | None = None,
        cases: CaseSource | None = None,
    ) -> None:
        """`slack` multiplies every tolerance. By default the backend decides it."""
        self.course, self._runner, self._timeout, self._slack = course, runner, timeout, slack
        self._cases = cases or CaseSource()

    def with_limits(self, timeout: float | None = None, slack: float | None = None) -> "Judge":
        timeout, slack = timeout or self._timeout, slack or self._slack
        return Judge(self.course, self._runner, timeout, slack, self._cases)

    def report(self, seed: int, results: Iterable[Result]) -> Report:
        graded = list(results)
        ready, note = self._runner.describe(), self._runner.backend_note
        return Report(ready.jax, ready.backend, ready.device, note, seed, graded)

    def grade(
        self,
        answer: Answer,
        task: Task,
        seed: int,
        until: Until | None = None,
        private: Sequence[Case] = (),
        search: Search | None = None,
    ) -> Result:
        """`until(check)` ends the grading after that check, for a caller that needs no more.

        `private` cases count among the hidden ones, but the result tells nothing about them.
        With `search`, a wrong value gets a counterexample, which may show a case of this seed.
        """
        exercise = load_exercise(task)
        hidden = self._cases.hidden(task, exercise, seed)
        result = self.grade_on(answer, task, exercise, hidden, seed, until, search)
        check = result.check("hidden_cases")
        check.label = hidden_label([*hidden, *private])
        if private and check.status == "passed":
            failure = self._try_private(answer, task, exercise, private, seed)
            if failure:
                result.status = failure
                check.status, check.problem = "failed", private_problem(failure, self._timeout)
                for rule in result.checks[result.checks.index(check) + 1 :]:
                    rule.status, rule.problem = "skipped", None
        return result

    def add_public_counterexample(self, answer: Answer, result: Result) -> None:
        """Add a counterexample to a result whose seed is secret.

        It is found anew, on cases that anyone can draw, so it gives nothing away.
        """
        failure = result.first_failure
        if not (failure and failure.problem):
            return
        if failure.problem.fault == WRONG_VALUE or failure.name == "works_under_grad":
            until, search = lambda check: check.status == "failed", Search(_SECONDS_FOR_A_CLASS)
            public = self.grade(answer, result.task, _PUBLIC_SEED, until, search=search)
            failure.counterexample = public.check(failure.name).counterexample

    def grade_best(
        self, attempts: Sequence[Answer], task: Task, seed: int, private: Sequence[Case] = ()
    ) -> tuple[int, Result]:
        """Grade several attempts, and return the position and the result of the first best one."""
        results: list[Result] = []
        for answer in attempts:
            results.append(self.grade(answer, task, seed, private=private))
            if results[-1].status in ("passed", "unavailable"):
                return len(results) - 1, results[-1]
        return max(enumerate(results), key=lambda each: each[1].score)

    def unavailable(self, task: Task) -> str:
        """What to install before this exercise can be graded here, if anything."""
        try:
            if task.libraries:
                with worker_for(self._runner, task):
                    pass
        except LibraryError as reason:
            return str(reason)
        return ""

    @contextmanager
    def trial(
        self, answer: Answer, task: Task, exercise: Exercise, seed: int = 0
    ) -> Iterator[Trial]:
        """The answer, loaded in a worker of its own. Its time limit has begun."""
        with worker_for(self._runner, task, on_cpu=exercise.needs_the_cpu) as session:
            session.wait_until_ready()
            session.allow(self._timeout)
            loader = partial(load, session, self.course, task, answer, self._timeout)
            trial = Trial(task, exercise, answer, session, loader(), loader, seed, self._slack)
            yield trial

    def value(self, answer: Answer, task: Task, exercise: Exercise, case: Case) -> Any:
        """What an answer that is known to pass returns for one case."""
        with self.trial(answer, task, exercise) as trial:
            return trial.call(case).value

    def misses(
        self, answer: Answer, task: Task, exercise: Exercise, cases: Sequence[Case]
    ) -> Generator[tuple[Case, Problem], None, None]:
        """The cases that an answer which loads gets wrong, told with inputs and both values."""
        with self.trial(answer, task, exercise) as trial:
            for case in cases:
                trial.allow(self._timeout)
                context = f"For {as_example(case, 'the arguments ')}"
                try:
                    problem = trial.fault(trial.call(case), case, context, public=True)
                except Stopped as stop:
                    yield case, stopped_problem(stop, self._timeout, answer)
                    return
                if problem:
                    yield case, problem

    def picture(
        self, answer: Answer, task: Task, counterexample: Counterexample | None = None
    ) -> AnswerTrace:
        exercise = load_exercise(task)
        case = stored_case(counterexample, exercise)
        name = counterexample.call if counterexample and case else ""
        case = case or exercise.examples[0]
        seen = AnswerTrace(name or example_call(task, case), problem=answer.problem)
        try:
            if not seen.problem:
                with self.trial(answer, task, exercise) as trial:
                    _draw(trial, partial(trial.picture, case), seen)
        except Stopped as stop:
            seen.problem = stopped_problem(stop, self._timeout, answer)
        return seen

    def try_out(self, answer: Answer, task: Task, code: str) -> AnswerTrace:
        """Run the learner's own call of their answer. Nothing is graded."""
        seen = AnswerTrace("your input", problem=answer.problem)
        try:
            if not seen.problem:
                with self.trial(answer, task, load_exercise(task)) as trial:
                    seen.printed = trial.loaded.printed
                    _draw(trial, partial(trial.try_out, code), seen)
        except Stopped as stop:
            seen.problem = stopped_problem(stop, self._timeout, answer)
        return seen

    def _try_private(
        self, answer: Answer, task: Task, exercise: Exercise, cases: Sequence[Case], seed: int
    ) -> Status | None:
        """How the answer failed, if it did.

        The cases get a worker of their own, and none of its words are kept. In a shared one, an
        answer could remember an input and quote it when a rule makes it fail.
        """
        try:
            with self.trial(answer, task, exercise, seed) as trial:
                has_failed = loading_problem(trial) or any(map(trial.observe, cases))
                return "failed" if has_failed else None
        except Stopped as stop:
            return _status_after(stop)
        except (CourseError, RunnerError) as error:
            raise type(error)(
                f"{task.id} could not be judged on a private case. To see why, run "
                "`grader verify` on the assignment's file."
            ) from None

    def grade_on(
        self,
        answer: Answer,
        task: Task,
        exercise: Exercise,
        hidden: list[Case],
        seed: int,
        until: Until | None = None,
        search: Search | None = None,
    ) -> Result:
        result = Result(task, answer.origin, "failed", checks_of(exercise, hidden), [*answer.notes])
        lacks_only_parts = answer.lacks and exercise.parts(task.id).issuperset(answer.lacks)
        if not answer.attempted:
            result.status = "not_attempted"
            unchanged = f"The starter is unchanged in {answer.origin}."
            result.notes.append(answer.problem.message if answer.problem else unchanged)
        elif answer.problem and not lacks_only_parts:
            _fail_to_load(result, answer.problem)
        else:
            result.notes += [answer.problem.message] if answer.problem else []
            try:
                with self.trial(answer, task, exercise, seed) as trial:
                    trial.known_allowances = self._cases.allowances(task)
                    self._run(trial, hidden, result, until, search)
            except LibraryError as reason:
                result.status, result.notes = "unavailable", [str(reason)]
            except Stopped as stop:
                _fail_to_load(result, stopped_problem(stop, self._timeout, answer))
                result.status = _status_after(stop)
        return result

    def _about_devices(self, task: Task, exercise: Exercise) -> list[str]:
        ready = self._runner.describe()
        if ready.backend != "cpu" and exercise.needs_the_cpu:
            return ["This ran on the CPU, since the task's figures for memory are the CPU's."]
        if ready.backend == "cpu" or ready.devices >= task.devices:
            return []
        real = count(ready.devices, ready.backend.upper())
        return [f"This ran on {task.devices} virtual CPU devices, since JAX found only {real}."]

    def _run(
        self,
        trial: Trial,
        hidden: list[Case],
        result: Result,
        until: Until | None,
        search: Search | None,
    ) -> None:
        result.printed = trial.loaded.printed
        absent = listing(list(dict.fromkeys(trial.loaded.absent_modules)))
        if absent:
            result.notes.append(f"Not installed here, and not needed by the answer: {absent}.")
        problem = loading_problem(trial)
        if problem:
            _fail_to_load(result, problem)
            return
        checks = CheckRun(trial, result, hidden, search.earlier if search else None)
        try:
            checks.run(until)
        except Stopped as stop:
            assert checks.running
            checks.running.problem = stopped_problem(stop, self._timeout, trial.answer)
            checks.running.status, result.status = "failed", _status_after(stop)
        _sum_up(trial, result)
        result.notes += self._about_devices(trial.task, trial.exercise)
        failure = result.first_failure
        if search and failure and failure.name in checks.misses and result.status == "failed":
            if search.on_verdict:
                search.on_verdict(result)
            miss, numbered = checks.misses[failure.name], [*trial.exercise.examples, *hidden]
            failure.counterexample = find_counterexample(trial, miss, numbered, search.seconds)


def _sum_up(trial: Trial, result: Result) -> None:
    if not trial.exercise.symptoms_only:
        blame_the_part(trial.exercise, result)
    if all(check.status == "passed" for check in result.checks):
        result.status = "passed"
    # What it printed for hidden cases would give their inputs away.
    shown = trial.observations[: len(trial.exercise.examples)]
    result.printed += "".join(observation.called.printed for observation in shown)
    changed = [f"{name} = {value}" for name, value in trial.changed_settings.items()]
    if changed:
        result.notes.append(f"Your code changes JAX's settings: {listing(changed[:4])}.")


def _draw(trial: Trial, run: Callable[[], Pictured], seen: AnswerTrace) -> None:
    seen.problem = loading_problem(trial)
    if not seen.problem:
        pictured = run()
        seen.result, seen.printed = pictured.result, seen.printed + pictured.printed
        seen.pictures, seen.used_jit = pictured.pictures, pictured.used_jit
        if pictured.raised:
            seen.problem = raised_problem(pictured.raised, f"For {seen.example}", trial.answer)


def _status_after(stop: Stopped) -> Status:
    return "timeout" if stop.cause == "timeout" else "crashed"


def _fail_to_load(result: Result, problem: Problem) -> None:
    result.status = "error"
    result.checks.insert(0, Check("loads", "your code loads", 0, status="failed", problem=problem))
