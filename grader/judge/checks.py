"""An exercise's checks, what each is worth, and running them in order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from grader.judge.cases import Case
from grader.judge.counterexamples import stored_case
from grader.judge.exercise import Exercise, Rule
from grader.judge.results import Check, Counterexample, Result
from grader.judge.trial import WRONG_VALUE, Miss, Refuted, Trial
from grader.submission.problem import Problem
from grader.words import count

# Shares of an exercise's points. Rules divide the rest evenly, and need right values.
_EXAMPLES_SHARE, _HIDDEN_SHARE = 0.1, 0.3
_SHARE_IN_A_HUNT = 0.1


def share_of(check: str, rules: int) -> float:
    """Return a check's share of the points, in an exercise that has that many rules."""
    values = {"loads": 0, "examples": _EXAMPLES_SHARE, "hidden_cases": _HIDDEN_SHARE}
    if check in values:
        return values[check] * (1 if rules else 1 / sum(values.values()))
    return (1 - sum(values.values())) / rules


def checks_of(exercise: Exercise, hidden: Sequence[Case]) -> list[Check]:
    labels = {
        "examples": f"right values on {count(len(exercise.examples), 'example')}",
        "hidden_cases": hidden_label(hidden),
        **{rule.name: rule.label for rule in exercise.rules},
    }
    shares = {name: share_of(name, len(exercise.rules)) for name in labels}
    if exercise.symptoms_only and exercise.rules:
        # A hunt's starter may give right values already, so most points are for mending a fault.
        shares = dict.fromkeys(labels, (1 - _SHARE_IN_A_HUNT) / len(exercise.rules))
        shares |= {"examples": 0, "hidden_cases": _SHARE_IN_A_HUNT}
    return [
        Check(name, label, shares[name], hidden=name == "hidden_cases")
        for name, label in labels.items()
    ]


def hidden_label(cases: Sequence[Case]) -> str:
    return f"right values on {count(len(cases), 'hidden case')}"


class CheckRun:
    """Runs a result's checks on a loaded answer, and fills them in."""

    def __init__(
        self, trial: Trial, result: Result, hidden: list[Case], earlier: Counterexample | None
    ) -> None:
        self._trial, self._result, self._hidden, self._earlier = trial, result, hidden, earlier
        self._earlier_case = stored_case(earlier, trial.exercise) if earlier else None
        self._parts = trial.exercise.parts(trial.task.id)
        self.running: Check | None = None
        self.misses: dict[str, Miss] = {}  # The wrong value that failed each check, if one did.

    def run(self, until: Callable[[Check], bool] | None) -> None:
        for name, judge, needs in self._steps():
            check = self.running = self._result.check(name)
            if all(c.status == "passed" for c in self._result.checks if c.name in needs):
                self._trial.misses.clear()
                try:
                    check.problem = judge()
                except Refuted as refuted:
                    check.problem = refuted.problem
                check.status = "failed" if check.problem else "passed"
                if check.problem and self._trial.misses:
                    self.misses[name] = self._trial.misses[-1]
            if until and until(check):
                break

    def _steps(self) -> Iterator[tuple[str, Callable[[], Problem | None], Sequence[str]]]:
        """Each check's name, what decides it, and the checks that must pass first."""
        yield "examples", self._examples, ()
        yield "hidden_cases", self._hidden_cases, ("examples",)
        rules = self._trial.exercise.rules
        position = {rule.name: index for index, rule in enumerate(rules)}
        # A spec may have renamed the rule that others need.
        renamed = {rule.first_name: rule.name for rule in rules if rule.first_name not in position}
        needed = {rule.name: renamed.get(rule.needs, rule.needs) for rule in rules}
        # A rule that is listed before the one it needs waits for it.
        for rule in sorted(
            rules, key=lambda r: position.get(needed[r.name], -1) > position[r.name]
        ):
            needs = [needed[rule.name]] + ([] if rule.part in self._parts else ["hidden_cases"])
            yield rule.name, partial(self._rule, rule), needs

    def _examples(self) -> Problem | None:
        observed = (
            self._trial.observe(case, public=True) for case in self._trial.exercise.examples
        )
        return next(filter(None, observed), None)

    def _hidden_cases(self) -> Problem | None:
        trial = self._trial
        if self._earlier and self._earlier_case and not self._earlier.is_gradient:
            problem = trial.observe(self._earlier_case)
            if problem:
                return problem
            self._note_that_it_is_mended()
        if self._parts:  # Their rules come next, and must not wait for cases that no longer count.
            problem = next(filter(None, map(trial.observe, self._hidden)), None)
        else:
            problem = trial.observe_ahead(self._hidden)
        return problem or trial.observe_aimed()

    def _rule(self, rule: Rule) -> Problem | None:
        if not (
            rule.gradient and self._earlier and self._earlier.is_gradient and self._earlier_case
        ):
            return rule.judge(self._trial)
        miss = self._trial.retry(Miss(self._earlier_case, gradient=rule.gradient))
        problem = rule.judge(self._trial)
        if miss:
            self._trial.misses.append(miss)
            still = "The gradient is still wrong on the counterexample of your last check."
            return problem or self._trial.problem(still)
        if not problem or self._trial.misses:  # Otherwise it raises, which mends nothing.
            self._note_that_it_is_mended()
        return problem

    def _note_that_it_is_mended(self) -> None:
        assert self._earlier
        self._result.notes.append(f"Mended: `{self._earlier.call}` now gives the right result.")


def blame_the_part(exercise: Exercise, result: Result) -> None:
    """A wrong value has no line of its own, so it is laid to a part that is wrong by itself."""
    first, parts = result.first_failure, {rule.name: rule.part for rule in exercise.rules}
    if not first or not first.problem or first.name in parts or first.problem.fault != WRONG_VALUE:
        return
    for check in result.checks:
        part = parts.get(check.name)
        if part and check.problem and check.problem.fault == WRONG_VALUE:
            advice = f"start with {part}, which gives wrong values when it is tried alone."
            first.problem = replace(first.problem, advice=advice, location=check.problem.location)
            return
