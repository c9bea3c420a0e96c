"""A rule that an exercise defines for itself."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from grader.judge.cases import Case
from grader.judge.course_code import names_defined, require_defined
from grader.judge.exercise import Draw, Rule, blaming_the_spec
from grader.judge.failure_messages import raised_problem
from grader.judge.trial import WRONG_VALUE, Miss, ObservedCall, Trial
from grader.runner.messages import Called
from grader.submission.problem import Problem


@dataclass(frozen=True)
class Run:
    """One call of a custom rule's probe. A `review` gets a list of these.

    Attributes:
        case: The arguments.
        value: What the probe returned.
        jit_calls: How often a jitted function of the learner's was called from outside any other.
        jits_made: How many new jitted functions the learner's code made.
        compilations: How often the learner's jitted functions compiled.
        eager_compilations: How often an operation outside them compiled.
        largest_argument: The number of elements in the largest array that one of them was handed.
    """

    case: Case
    value: Any
    jit_calls: int
    jits_made: int
    compilations: int
    eager_compilations: int
    largest_argument: int
    _trial: Trial = field(repr=False)

    def differs(self, got: Any, oracle: Callable[..., Any]) -> str | None:
        """Compare a value with what an oracle gives for this case.

        Args:
            got: The value, which is often `run.value` or a part of it.
            oracle: Takes the case's arguments, and returns the right value.

        Returns:
            None if they agree. Otherwise a phrase on how they differ, without the right value.
        """
        found = self._trial.compare(got, oracle, self.case, dtypes=False)
        return found.withheld if found else None


@dataclass(frozen=True)
class Complaint:
    """What a custom rule returns when it knows which of the learner's functions must change.

    Args:
        message: What is wrong, as a sentence.
        function: The name of the function that the feedback points at.

    Example:
        >>> complaint = Complaint("Its static field holds an array.", function="flatten_layer")
    """

    message: str
    function: str


def custom_rule(
    name: str,
    label: str,
    *,
    verdict: Callable[..., str | Complaint | None] | None = None,
    calls: Draw | None = None,
    advice: str = "",
    stated_by: str | None = None,
    oracle: Callable[..., Any] | None = None,
    review: Callable[[list[Run]], str | Complaint | None] | None = None,
    entry: str = "",
    under_jit: bool = False,
    rules: Sequence[Rule] = (),
) -> Rule:
    """Make a rule of your own, which runs a probe beside the answer and judges what it returns.

    The probe is the function `name(answer, *args, **kwargs)` in the exercise's `driver.py`. If
    there is none, it is the answer's function `entry`. Give at least one of `oracle`, `verdict`
    and `review`. The last two return None for a pass, and otherwise a sentence or a `Complaint`.

    Args:
        name: The name of the check, and of its probe.
        label: What the learner reads. The statement must have these words.
        verdict: `verdict(returned, *args, **kwargs)` judges one call of the probe.
        calls: Draws the probe's cases, as `hidden` does. By default, a small and a large case.
        advice: What to try, shown with a complaint.
        stated_by: A regular expression to look for in the statement, in place of `label`.
        oracle: Takes a case's arguments, and returns what the probe must return.
        review: `review(runs)` judges all the calls together, from a list of `Run`.
        entry: The answer's function that the rule is about, and that its feedback points at.
        under_jit: Call the probe under a caller's `jax.jit`.
        rules: Built-in rules to prove of `entry` too. They need `oracle` and `calls`.

    Returns:
        A rule, for an exercise's `rules`.

    Example:
        >>> rule = custom_rule(
        ...     "count_leaves",
        ...     "has exactly two leaves",
        ...     verdict=lambda leaves, *args: None if leaves == 2 else f"It has {leaves}.",
        ... )
    """
    if not (verdict or oracle or review):
        raise ValueError("custom_rule needs an `oracle`, a `verdict` or a `review`")
    if rules and not (entry and oracle and calls):
        raise ValueError("custom_rule's `rules` need an `entry`, an `oracle` and `calls`")

    def complaint_about(run: Run) -> str | Complaint | None:
        if oracle and (found := run.differs(run.value, oracle)):
            occasion = run.case._name or "in this check"
            return f"{occasion[0].upper()}{occasion[1:]}, {found}."
        return verdict(run.value, *run.case.args, **run.case.kwargs) if verdict else None

    def judge(whole: Trial) -> Problem | None:
        trial, via = whole, name
        if entry in whole.loaded.missing:
            return whole.problem(f"Your code does not define {entry}.", advice)
        if entry:
            own = whole.exercise
            if rules and calls:
                own = replace(own, oracle=oracle, hidden=calls, holds=None)
            trial = whole.of_part(entry, own)
            via = name if name in names_defined(whole.task, "driver.py") else "call"
        else:
            require_defined(whole.task, "driver.py", name)
        runs: list[Run] = []
        for case in whole.draw(calls, name) if calls else whole.typical:
            called = _probe(trial, case, via=via, under="jit" if under_jit else None)
            if called.raised:
                problem = raised_problem(
                    called.raised, "In this check", trial.answer, stays_traced=True
                )
                return replace(problem, advice=problem.advice or advice)
            runs.append(_run(trial, case, called))
            complaint = _asked(trial, complaint_about, runs[-1])
            if complaint:
                is_direct = via == "call" and not under_jit
                if is_direct and oracle and runs[-1].differs(called.value, oracle):
                    trial.note_miss(Miss(case, entry=entry, oracle=oracle), called.value)
                return _problem(trial, complaint, advice, WRONG_VALUE if via == "call" else "")
            if entry:
                trial.observations.append(ObservedCall(case, called))
        if review and (complaint := _asked(trial, review, runs)):
            is_a_part = via == "call" and entry != whole.task.id
            return _problem(trial, complaint, advice, WRONG_VALUE if is_a_part else "")
        return next(filter(None, (rule.judge(trial) for rule in rules)), None)

    stated_by = stated_by or r"\W+".join(re.findall(r"\w+", label))
    return Rule(name, label, judge, stated_by, part=entry if calls else "")


def _problem(trial: Trial, complaint: str | Complaint, advice: str, fault: str) -> Problem:
    if isinstance(complaint, str):
        return trial.problem(complaint, advice, fault=fault)
    place = trial.answer.definition_of(complaint.function)
    return trial.problem(complaint.message, advice, place, fault)


def _probe(trial: Trial, case: Case, **how: Any) -> Called:
    called = trial.call(case, measured=True, **how)
    if called.raised and "deleted" in called.raised.message:
        # The probe used an array twice, and the answer had donated it.
        return trial.call(case, on_copies=True, **how)
    return called


def _run(trial: Trial, case: Case, called: Called) -> Run:
    own = sum(each.own for each in called.compiled)
    return Run(
        case,
        called.value,
        jit_calls=called.jit_calls,
        jits_made=len(called.jits_made_at),
        compilations=own,
        eager_compilations=len(called.compiled) - own,
        largest_argument=called.largest_argument,
        _trial=trial,
    )


def _asked(trial: Trial, function: Callable[[Any], Any], about: Any) -> str | Complaint | None:
    with blaming_the_spec(trial.task):
        complaint = function(about)
        if not isinstance(complaint, str | Complaint | None):
            raise TypeError("`verdict` must return None or a sentence, and so must `review`")
    return complaint
