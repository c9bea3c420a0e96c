"""Test an exercise's tests."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from grader.course.catalog import Course
from grader.course.documents import read_text
from grader.course.tasks import Task
from grader.errors import CourseError
from grader.judge.cases import Case, arguments
from grader.judge.engine import Judge, Until
from grader.judge.exercise import Exercise, draw_cases, load_exercise
from grader.judge.results import Result
from grader.submission.answer import Answer
from grader.submission.bundle import open_bundle, shown_path
from grader.submission.finder import AnswerFinder

MIN_RIGHT, MIN_WRONG, MIN_HINTS = 2, 4, 2
_FAILS = re.compile(r"^# fails: *(\w+)", re.MULTILINE)


class Verifier:
    def __init__(self, course: Course, judge: Judge, seeds: Sequence[int], draws: int) -> None:
        self._course, self._judge, self._seeds, self._draws = course, judge, seeds, draws

    def faults(self, task: Task) -> list[str]:
        """What is wrong with an exercise, each with what to change."""
        found: list[str] = []
        try:
            found.extend(self._faults(task))
        except CourseError as error:
            found.append(str(error))
        return found

    def _faults(self, task: Task) -> Iterator[str]:
        exercise = load_exercise(task)
        folder = self._course.root / "solutions" / task.id
        model = folder / "solution.py"
        right, wrong = (sorted(folder.glob(f"{kind}/*.py")) for kind in ("right", "wrong"))
        yield from _statement_faults(task, exercise)
        yield from _argument_faults(task, exercise)
        for paths, least, kind in ((right, MIN_RIGHT, "right"), (wrong, MIN_WRONG, "wrong")):
            if len(paths) < least:
                yield f"Add answers to {shown_path(folder / kind)}: it needs at least {least}."
        yield from self._starter_faults(task)
        if not model.exists():
            yield f"Add the model answer as {shown_path(model)}."
            return
        for path in (model, *right):
            yield from self._right_faults(task, path)
        for path in wrong:
            yield from self._wrong_faults(task, path)
        yield from self._draw_faults(task, exercise, model)

    def _answer(self, task: Task, path: Path, *, starter_counts: bool = False) -> Answer:
        finder = AnswerFinder(open_bundle(path), self._course, starter_counts=starter_counts)
        return finder.answer(task, asked_for=True)

    def _results(
        self, task: Task, answer: Answer, until: Until | None = None
    ) -> Iterator[tuple[int, Result]]:
        return ((seed, self._judge.grade(answer, task, seed, until)) for seed in self._seeds)

    def _starter_faults(self, task: Task) -> Iterator[str]:
        answer = self._answer(task, task.folder / "starter.py", starter_counts=True)
        for seed, result in self._results(task, answer, lambda check: check.status == "failed"):
            if result.status != "failed":
                yield (
                    f"The starter must load and then fail, but with seed {seed} "
                    f"{_outcome(result)} Leave the learner something to do."
                )
                return

    def _right_faults(self, task: Task, path: Path) -> Iterator[str]:
        for seed, result in self._results(task, self._answer(task, path)):
            if result.status != "passed":
                yield f"{shown_path(path)} should pass, but with seed {seed} {_outcome(result)}"
                return

    def _wrong_faults(self, task: Task, path: Path) -> Iterator[str]:
        named = _FAILS.search(read_text(path))
        if not named:
            yield f"{shown_path(path)} must name the check that it fails: `# fails: <check>`."
            return
        answer = self._answer(task, path, starter_counts=True)
        for seed, result in self._results(task, answer, lambda check: check.name == named[1]):
            statuses = {check.name: check.status for check in result.checks}
            if named[1] not in statuses:
                yield f"{shown_path(path)} names {named[1]}; the checks are {', '.join(statuses)}."
                return
            if statuses[named[1]] != "failed":
                yield (
                    f"{shown_path(path)} should fail {named[1]}, but with seed {seed} "
                    f"{_outcome(result)}"
                )
                return

    def _draw_faults(self, task: Task, exercise: Exercise, model: Path) -> Iterator[str]:
        """Rare draws find a tolerance that is too tight, or a case outside the contract."""
        cases: list[Case] = []
        while len(cases) < self._draws:
            cases += draw_cases(task, exercise.hidden, self._seeds[0], f"draw {len(cases)}")
        values_only = replace(exercise, rules=())
        result = self._judge.grade_on(self._answer(task, model), task, values_only, cases, seed=0)
        if result.status != "passed":
            yield f"Over {self._draws} drawn cases of the model answer, {_outcome(result)}"


def _statement_faults(task: Task, exercise: Exercise) -> Iterator[str]:
    path = shown_path(task.folder / "task.md")
    if len(task.hints) < MIN_HINTS or not all(task.hints):
        yield f"{path} needs at least {MIN_HINTS} hints, each under its own `## Hint` heading."
    if exercise.exact_dtype and "dtype" not in task.statement:
        yield f"{path} does not state the result's dtype. Say what it is, or drop `exact_dtype`."
    for rule in exercise.rules:
        if not re.search(rule.stated_by, task.statement, re.IGNORECASE):
            yield (
                f"{path} does not state the rule {rule.name} ({rule.label}). Say it in words "
                f"that match /{rule.stated_by}/, or drop the rule."
            )


def _argument_faults(task: Task, exercise: Exercise) -> Iterator[str]:
    cases = [*exercise.examples, *draw_cases(task, exercise.hidden, 0, "hidden")]
    passed = {key for case in cases for key in arguments(case)}
    for field, keys in (("static", exercise.static), ("host", exercise.host)):
        for key in (key for key in keys if key not in passed):
            yield (
                f"{shown_path(task.folder / 'spec.py')} lists {key!r} in `{field}`, but no Case "
                "passes it. Give a position for a positional argument, and a name for a keyword."
            )


def _outcome(result: Result) -> str:
    failure = result.first_failure
    if failure and failure.problem:
        return f"it fails {failure.name}: {failure.problem.message}"
    return "it counts as not attempted." if result.status == "not_attempted" else "it passes."
