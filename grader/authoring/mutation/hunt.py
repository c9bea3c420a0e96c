"""Grade mutants and rewrites of an exercise's right answers, and say what the tests got wrong."""

import random
from collections import Counter
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from grader.authoring.mutation.editing import Variant
from grader.authoring.mutation.further_cases import further_cases, with_a_domain
from grader.authoring.mutation.mutants import MOVED_OUT, SCALING_MOVED_OUT, mutants_of
from grader.authoring.mutation.rewrites import HELPER_DONATION, rewrites_of
from grader.course.documents import read_text
from grader.course.tasks import Task
from grader.files import shown_path
from grader.judge.cases import Case
from grader.judge.engine import Judge
from grader.judge.exercise import load_exercise
from grader.judge.results import Result
from grader.runner import wire
from grader.runner.messages import Piece
from grader.submission.answer import Answer
from grader.submission.bundle import open_bundle
from grader.submission.finder import AnswerFinder

# A mutant often loops for ever.
_MUTANT_SECONDS = 15


@dataclass
class Outcome:
    faults: list[str] = field(default_factory=list)
    # Of mutants: caught, harmless, hole. Of rewrites: accepted, refused.
    counts: Counter[str] = field(default_factory=Counter)
    skipped: str = ""  # why the exercise could not be examined here


class Hunt:
    def __init__(self, judge: Judge, task: Task, seed: int, draws: int) -> None:
        self._judge, self._task, self._seed, self._draws = judge, task, seed, draws
        self._hasty = judge.with_limits(timeout=_MUTANT_SECONDS)
        self._exercise = load_exercise(task)
        self._further: dict[Path, list[Case]] = {}

    def run(self, right: list[Path], sample: int | None) -> Outcome:
        """Try the mutants and rewrites of the right answers, or only `sample` of each sort."""
        outcome = Outcome()
        mutants = [(path, each) for path in right for each in mutants_of(read_text(path))]
        rewrites = [(p, each) for p in right for each in rewrites_of(read_text(p), self._task)]
        for variants, examine in ((mutants, self._mutant), (rewrites, self._rewrite)):
            for path, variant in self._sampled(variants, sample):
                verdict, why = examine(path, variant)
                outcome.counts[verdict] += 1
                if why:
                    where = f"{shown_path(path)}, line {variant.line}"
                    outcome.faults.append(f"{where}, with {variant.told}: {why}")
        return outcome

    def _sampled(
        self, variants: list[tuple[Path, Variant]], sample: int | None
    ) -> list[tuple[Path, Variant]]:
        places = range(len(variants))
        chosen = random.Random(f"{self._task.id}/{self._seed}").sample(places, len(places))
        return [variants[place] for place in sorted(chosen[:sample])]

    def _mutant(self, path: Path, variant: Variant) -> tuple[str, str]:
        answer = self._answer(path, variant)
        if self._grade(self._hasty, answer, self._seed).status != "passed":
            return "caught", ""
        if variant.kind in (MOVED_OUT, SCALING_MOVED_OUT) and self._needs_the_jit(path, variant):
            return "hole", "it passes, though that work is outside the jit."
        exercise = with_a_domain(self._exercise)
        for _, problem in self._judge.misses(answer, self._task, exercise, self._cases(path)):
            advice = (
                "Have `hidden` always draw such a case."
                if exercise is self._exercise
                else "Say in the spec's `inputs` what the task allows."
            )
            return "hole", f"it passes, but it is wrong. {problem.message} {advice}"
        again = self._grade(self._judge, answer, self._seed + 1) if exercise.rules else None
        if again and again.first_failure:
            luck = f"it passes with seed {self._seed}, but with {self._seed + 1} {_told(again)}"
            return "hole", f"{luck} Have every draw hold the case that decides it."
        return "harmless", ""

    def _rewrite(self, path: Path, variant: Variant) -> tuple[str, str]:
        result = self._grade(self._judge, self._answer(path, variant), self._seed)
        failure = result.first_failure
        if not failure:
            return "accepted", ""
        on_a_plain_call = failure.name in ("examples", "hidden_cases")
        if variant.kind == HELPER_DONATION and on_a_plain_call and "deleted" in _told(result):
            return "invalid", ""  # The answer itself goes on to use what it gave its helper.
        return "refused", f"it is still right, but {_told(result)} Allow it, or state the rule."

    def _needs_the_jit(self, path: Path, variant: Variant) -> bool:
        """Totalling or scaling scalars outside the jit is allowed, as bookkeeping."""
        if all(rule.name != "runs_under_jit" for rule in self._exercise.rules):
            return False
        example = self._exercise.examples[0]
        value = self._judge.value(self._answer(path), self._task, self._exercise, example)
        return variant.kind == MOVED_OUT or any(map(np.ndim, wire.leaves(value)))

    def _cases(self, path: Path) -> list[Case]:
        """Only those that the answer gets right before it is changed."""
        if path not in self._further:
            exercise = with_a_domain(self._exercise)
            cases = further_cases(self._task, exercise, self._seed, self._draws)
            missed = dict(self._judge.misses(self._answer(path), self._task, exercise, cases))
            self._further[path] = [case for case in cases if case not in missed]
        return self._further[path]

    def _grade(self, judge: Judge, answer: Answer, seed: int) -> Result:
        return judge.grade(answer, self._task, seed, lambda check: check.status == "failed")

    def _answer(self, path: Path, variant: Variant | None = None) -> Answer:
        finder = AnswerFinder(open_bundle(path), self._judge.course)
        answer = finder.answer(self._task, asked_for=True)
        if variant is None:
            return answer
        sources = answer.sources | {answer.origin: variant.source}
        pieces = [Piece(answer.origin, variant.source)]
        return replace(answer, pieces=pieces, sources=sources, definition=None)


def _told(result: Result) -> str:
    failure = result.first_failure
    assert failure and failure.problem
    return f"it fails {failure.name}: {failure.problem.message}"
