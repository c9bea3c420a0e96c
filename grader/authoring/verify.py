"""Test an exercise's tests."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from grader.authoring import spec_faults
from grader.authoring.feedback import feedback_faults
from grader.authoring.inherited import is_inherited
from grader.authoring.layout import placement_faults
from grader.authoring.mutation.hunt import Hunt, Outcome
from grader.authoring.requirements import read_requirements, requirement_faults
from grader.course.approaches import approaches
from grader.course.catalog import Course
from grader.course.documents import read_text
from grader.course.tasks import Task
from grader.errors import CourseError
from grader.files import shown_path
from grader.judge.assignment import Assignment
from grader.judge.cases import Case
from grader.judge.edges import is_allowed
from grader.judge.engine import Judge, Until
from grader.judge.exercise import Exercise, load_exercise
from grader.judge.lengths import axes
from grader.judge.results import Check, Result
from grader.judge.trial import WRONG_VALUE, hidden_cases
from grader.judge.value_checker import ACCELERATOR_SLACK, ValueChecker
from grader.submission.answer import Answer
from grader.submission.bundle import open_bundle
from grader.submission.finder import AnswerFinder
from grader.submission.problem import Problem
from grader.words import listing

MIN_RIGHT, MIN_WRONG = 2, 4
_CHEAP_SEEDS = 10
_VALUE_CHECKS = ("examples", "hidden_cases")
_FAILS = re.compile(r"^# fails: *(\w+)", re.MULTILINE)


class Verifier:
    def __init__(
        self,
        course: Course,
        judge: Judge,
        seeds: Sequence[int],
        draws: int,
        assignment: Assignment | None = None,
    ) -> None:
        self._course, self._judge, self._draws = course, judge, draws
        self._assignment = assignment or Assignment("", [])
        private = self._assignment.seed
        # By what a message calls them. It may be pasted anywhere, so it keeps a seed private.
        self._seeds = {seed: f"seed {seed}" for seed in seeds}
        self._seeds |= {} if private is None else {private: "the assignment's seed"}

    def faults(self, task: Task) -> list[str]:
        """What is wrong with an exercise, each with what to change."""
        found: list[str] = []
        try:
            found.extend(placement_faults(self._course, task))
            found.extend(self._faults(task))
        except CourseError as error:
            found.append(str(error))
        return found

    def hunt(self, task: Task, sample: int | None) -> Outcome:
        """Try mutants and rewrites of the right answers, which have to pass as they stand."""
        folder = self._course.root / "solutions" / task.id
        right = [*folder.glob("solution.py"), *sorted(folder.glob("right/*.py"))]
        try:
            faults = [fault for path in right for fault in self._right_faults(task, path)]
            hunt = Hunt(self._judge, task, next(iter(self._seeds)), self._draws)
            return Outcome(faults) if faults else hunt.run(right, sample)
        except CourseError as error:
            return Outcome([str(error)])

    def _faults(self, task: Task) -> Iterator[str]:
        exercise = load_exercise(task)
        folder = self._course.root / "solutions" / task.id
        model = folder / "solution.py"
        right, wrong = (sorted(folder.glob(f"{kind}/*.py")) for kind in ("right", "wrong"))
        yield from spec_faults.statement_faults(task, exercise)
        yield from spec_faults.drawing_faults(task, exercise)
        private = [self._assignment.private_cases(task, 0) for _ in range(2)]
        if not spec_faults.same_cases(*private):
            yield spec_faults.unrepeatable(self._assignment.files[-1])
        inherited = is_inherited(self._course.root, task)
        if inherited and not model.exists():
            if private[0]:
                yield f"Add a model answer as {shown_path(model)}, to try the private cases on."
            return
        for paths, least, kind in ((right, MIN_RIGHT, "right"), (wrong, MIN_WRONG, "wrong")):
            if len(paths) < least and not inherited:
                yield f"Add answers to {shown_path(folder / kind)}: it needs at least {least}."
        requirements = read_requirements(folder)
        if requirements:
            named = {path.stem: _named_check(path) for path in wrong}
            rules = [rule.name for rule in exercise.rules]
            yield from requirement_faults(requirements, task.statement, named, rules)
        yield from self._starter_faults(task)
        if not model.exists():
            yield f"Add the model answer as {shown_path(model)}."
            return
        approaches(self._course, task)  # It raises if compare.yml is at fault.
        faults = list(self._model_faults(task, exercise, model))
        if faults:
            yield from faults  # Every other answer would repeat it, if the oracle is to blame.
            return
        yield from self._weakness_faults(task, exercise, model)
        passing = [model]
        for path in right:
            faults = list(self._right_faults(task, path))
            passing += [] if faults else [path]
            yield from faults
        for path in wrong:
            faults = list(self._wrong_faults(task, path))
            yield from faults
            if not faults and requirements and path.stem in requirements.samples:
                yield from self._other_failures(task, exercise, path)
        for path in passing:
            faults = list(self._draw_faults(task, exercise, path))
            if faults:
                yield from faults
                break
        for path in (model, *right):
            faults = list(self._private_faults(task, exercise, path))
            if faults:
                yield from faults
                return

    def _answer(self, task: Task, path: Path, *, starter_counts: bool = False) -> Answer:
        finder = AnswerFinder(open_bundle(path), self._course, starter_counts=starter_counts)
        return finder.answer(task, asked_for=True)

    def _surprise(
        self,
        task: Task,
        answer: Answer,
        is_expected: Callable[[Result], bool],
        until: Until | None = None,
        slack: float | None = None,
    ) -> tuple[int, Result, str] | None:
        """The first seed with an unexpected result, and a warning if other seeds differ."""
        results: dict[int, Result] = {}
        for each in self._seeds:
            results[each] = self._judge.with_limits(slack=slack).grade(answer, task, each, until)
            if results[each].status == "timeout" and not is_expected(results[each]):
                break
        expected = [seed for seed, result in results.items() if is_expected(result)]
        seed = next((seed for seed in results if seed not in expected), None)
        if seed is None:
            return None
        luck = expected and (
            f" With {self._seeds[expected[0]]} it does as it should, so the verdict changes with "
            "the seed. Have `hidden` yield the case that decides it on every draw, or never."
        )
        return seed, results[seed], luck or ""

    def _told(self, seed: int, result: Result) -> str:
        return f"with {self._seeds[seed]} {_outcome(result)}"

    def _starter_faults(self, task: Task) -> Iterator[str]:
        answer = self._answer(task, task.folder / "starter.py", starter_counts=True)
        found = self._surprise(task, answer, _has_failed, lambda c: c.status == "failed")
        if found:
            seed, result, luck = found
            advice = "Leave the learner something to do." if _has_passed(result) else "Mend that."
            told = self._told(seed, result)
            yield f"The starter must load and then fail, but {told}{luck or f' {advice}'}"

    def _model_faults(self, task: Task, exercise: Exercise, model: Path) -> Iterator[str]:
        answer = self._answer(task, model)
        found = self._surprise(task, answer, _has_passed)
        if not found:
            return
        seed, result, luck = found
        cases = hidden_cases(task, exercise, seed)
        disagreement = _has_failed(result) and self._disagreement(task, exercise, model, cases)
        if disagreement:
            yield (
                f"{disagreement} That was with {self._seeds[seed]}.{luck}" if luck else disagreement
            )
        else:
            advice = luck or " Mend the answer, or the spec if it asks too much."
            yield f"{shown_path(model)} should pass, but {self._told(seed, result)}{advice}"

    def _disagreement(
        self, task: Task, exercise: Exercise, path: Path, cases: list[Case]
    ) -> str | None:
        answer, values_only = self._answer(task, path), replace(exercise, rules=())
        result = self._judge.grade_on(answer, task, values_only, cases, seed=0)
        if _has_passed(result):
            return None
        if _has_failed(result):  # Again as examples, which are told with inputs and both values.
            in_public = replace(values_only, examples=[*exercise.examples, *cases])
            result = self._judge.grade_on(answer, task, in_public, [], seed=0)
        failure = result.first_failure
        if not _has_failed(result) or not failure or not failure.problem:
            return f"{shown_path(path)} should pass, but {_outcome(result)} Mend that first."
        return (
            f"{shown_path(path)} and {'the oracle' if exercise.oracle else '`holds`'} in "
            f"{shown_path(task.folder / 'spec.py')} disagree. {failure.problem.message} Mend "
            "whichever is wrong, or drop a case that the statement does not allow. If it is only "
            "rounding, raise `tolerance`."
        )

    def _weakness_faults(self, task: Task, exercise: Exercise, model: Path) -> Iterator[str]:
        right_value = (
            ValueChecker(task, exercise).expected
            if exercise.oracle
            else partial(self._judge.value, self._answer(task, model), task, exercise)
        )
        # An oracle needs no worker, so it can afford more seeds.
        more = {seed: f"seed {seed}" for seed in range(_CHEAP_SEEDS if exercise.oracle else 0)}
        for seed, name in (more | self._seeds).items():
            guess = spec_faults.passing_guess(task, exercise, seed, right_value)
            if guess:
                yield (
                    f"With {name}, an answer that {guess} passes every hidden case. In "
                    f"{shown_path(task.folder / 'spec.py')}, have `hidden` always draw inputs "
                    "whose right results differ, by more than `tolerance`."
                )
                return

    def _right_faults(self, task: Task, path: Path) -> Iterator[str]:
        found = self._surprise(task, self._answer(task, path), _has_passed)
        if found:
            seed, result, luck = found
            advice = luck or " Mend it, or, if the statement allows this answer, mend the spec."
            yield f"{shown_path(path)} should pass, but {self._told(seed, result)}{advice}"

    def _wrong_faults(self, task: Task, path: Path) -> Iterator[str]:
        named = _named_check(path)
        if not named:
            yield f"{shown_path(path)} must name the check that it fails: `# fails: <check>`."
            return

        problems: list[Problem] = []

        def fails_it(result: Result) -> bool:
            found = [c.problem for c in result.checks if c.name == named and c.problem]
            problems.extend(found)
            return bool(found)

        def is_named(check: Check) -> bool:
            return check.name == named

        answer = self._answer(task, path, starter_counts=True)
        found = self._surprise(task, answer, fails_it, is_named)
        if not found:
            yield from feedback_faults(path, named, problems)
            if problems[0].fault in (WRONG_VALUE, "") and (
                found := self._surprise(task, answer, fails_it, is_named, ACCELERATOR_SLACK)
            ):
                yield (
                    f"At an accelerator's tolerance, {shown_path(path)} should still fail "
                    f"{named}, but {self._told(*found[:2])} Add a case on which it is far out."
                )
            return
        seed, result, luck = found
        names = [check.name for check in result.checks]
        if named not in names:
            yield f"{shown_path(path)} names {named}; the checks are {', '.join(names)}."
            return
        advice = luck or (
            " Mend the answer, or name that check in its `# fails:` line."
            if result.first_failure
            else " Add a case or a rule that catches it."
        )
        yield f"{shown_path(path)} should fail {named}, but {self._told(seed, result)}{advice}"

    def _other_failures(self, task: Task, exercise: Exercise, path: Path) -> Iterator[str]:
        """An answer shows that a check enforces a requirement only if no other check catches it."""
        named, answer = _named_check(path), self._answer(task, path, starter_counts=True)
        if named in _VALUE_CHECKS:  # The rules then wait, or try the same fault in a part.
            return
        is_about_a_part = any(rule.part for rule in exercise.rules if rule.name == named)
        expected = {named, *(_VALUE_CHECKS if is_about_a_part else ())}
        result = self._judge.grade(answer, task, next(iter(self._seeds)))
        others = [c.name for c in result.checks if c.status == "failed" and c.name not in expected]
        if others:
            yield (
                f"{shown_path(path)} stands for a requirement, so it must fail only {named}, but "
                f"it also fails {listing(others)}. Make it right in every other way."
            )

    def _draw_faults(self, task: Task, exercise: Exercise, path: Path) -> Iterator[str]:
        """Rare draws find a tolerance that is too tight, or a case outside the contract."""
        cases: list[Case] = []
        while len(cases) < self._draws:
            cases += hidden_cases(task, exercise, next(iter(self._seeds)), f"draw {len(cases)}")
        cases += _shortest_cases(exercise, hidden_cases(task, exercise, 0))
        disagreement = self._disagreement(task, exercise, path, cases)
        if disagreement:
            yield f"Over {self._draws} drawn cases: {disagreement}"

    def _private_faults(self, task: Task, exercise: Exercise, path: Path) -> Iterator[str]:
        cases = [c for seed in self._seeds for c in self._assignment.private_cases(task, seed)]
        if cases and (disagreement := self._disagreement(task, exercise, path, cases)):
            yield f"On a private case from {shown_path(self._assignment.files[-1])}: {disagreement}"


def _shortest_cases(exercise: Exercise, drawn: list[Case]) -> Iterator[Case]:
    """A counterexample may be cut this short, so right answers must be right there."""
    for axis in axes(exercise):
        longest = max((case for case in drawn if not case._is_edge), key=axis.length)
        shortest = (axis.resized(longest, length) for length in axis.allowed[:2])
        yield from (case for case in shortest if is_allowed(exercise, case))


def _named_check(path: Path) -> str:
    named = _FAILS.search(read_text(path))
    return named[1] if named else ""


def _has_passed(result: Result) -> bool:
    return result.status == "passed"


def _has_failed(result: Result) -> bool:
    return result.status == "failed"


def _outcome(result: Result) -> str:
    failure = result.first_failure
    if failure and failure.problem:
        return f"it fails {failure.name}: {failure.problem.message}"
    return "it counts as not attempted." if result.status == "not_attempted" else "it passes."
