"""Turn a wrong value into the smallest call that shows it."""

import contextlib
import json
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from grader.errors import CourseError
from grader.judge.calls import source_of, written_arguments
from grader.judge.cases import Case, arguments, elements, spell
from grader.judge.edges import as_edge, is_allowed
from grader.judge.exercise import Exercise
from grader.judge.patterns import pattern
from grader.judge.results import Counterexample, Result
from grader.judge.shrinking import complexity, simpler_cases
from grader.judge.trial import Miss, Trial, is_driven
from grader.runner import wire
from grader.runner.messages import GRADIENT_SCALE
from grader.runner.session import Stopped
from grader.words import shorten

LONGEST_CALL = 300
_MOST_CALLS, _OTHER_CASES, _EARLIER_CALLS = 400, 40, 4
# The rest of the time is kept for confirming what was found.
_SHARE_FOR_SHRINKING = 0.6


@dataclass(frozen=True)
class Search:
    """Asks `Judge.grade` for a counterexample."""

    seconds: float = 1.7
    earlier: Counterexample | None = None  # From the learner's last check. It is tried first.
    on_verdict: Callable[[Result], None] | None = None  # It is called before the search begins.


def find_counterexample(
    trial: Trial, miss: Miss, numbered: Sequence[Case], seconds: float
) -> Counterexample | None:
    """Look for the smallest call that shows a wrong value, for at most `seconds`.

    `numbered` has the examples and the hidden cases, which `grader.replay_case` can draw.
    """
    finder = _Finder(trial, miss, seconds)
    with contextlib.suppress(Stopped, _OutOfTime):
        finder.search([] if miss.entry else numbered)
    for calls, shown in reversed(finder.found):
        written = [_call(trial, replace(shown, case=case), numbered) for case in calls]
        call = written[0] if len(calls) == 1 else f"({', '.join(written)})[-1]"
        if len(call) <= LONGEST_CALL:
            return _counterexample(trial, call, calls, shown, miss)
    return None


class _OutOfTime(Exception):
    pass


class _Finder:
    def __init__(self, trial: Trial, miss: Miss, seconds: float) -> None:
        self._trial, self._miss = trial, miss
        self._began, self._seconds, self._calls_left = time.monotonic(), seconds, _MOST_CALLS
        self._seen = {miss.case: miss}
        # Calls that end in a wrong value, and that value. The best comes last.
        self.found: list[tuple[list[Case], Miss]] = [([miss.case], miss)]

    def search(self, others: Sequence[Case]) -> None:
        self._trial.allow(self._seconds)
        simplest, exercise = self._miss.case, self._trial.exercise
        with contextlib.suppress(_OutOfTime):
            smaller = [case for case in others if elements(case) < elements(simplest)]
            smaller.sort(key=lambda case: complexity(exercise, case))
            simplest = next(filter(self._fails, smaller[:_OTHER_CASES]), simplest)
            # The domain is that of the exercise's own function, and not of a part.
            for case in () if self._miss.entry else simpler_cases(exercise, simplest, self._fails):
                simplest = case
        self.found.append(([simplest], self._seen[simplest]))
        if simplest is exercise.examples[0] and self._miss.case is simplest:
            return  # It was the answer's very first call.
        if not self._confirm([simplest]):
            self.found.clear()
            self._search_for_a_sequence(simplest)

    def _search_for_a_sequence(self, last: Case) -> None:
        """The case is right when it comes first, so an earlier call left something behind."""
        earlier = list(dict.fromkeys(each.case for each in self._trial.observations))
        for case in dict.fromkeys([last, self._miss.case]):
            earlier.sort(key=lambda each: self._trial.key(each) != self._trial.key(case))
            pairs = ([first, case] for first in earlier[:_EARLIER_CALLS])
            if any(map(self._confirm, [[case], *pairs])):
                return

    def _confirm(self, calls: list[Case]) -> bool:
        """On the answer loaded anew, as a learner who pastes the calls would have it."""
        self._require_time(1)
        self._trial.reload()
        for case in calls[:-1]:
            self._trial.call(case)
        miss = self._trial.retry(replace(self._miss, case=calls[-1]))
        self.found += [(calls, miss)] if miss else []
        return bool(miss)

    def _fails(self, case: Case) -> bool:
        self._require_time(_SHARE_FOR_SHRINKING)
        self._calls_left -= 1
        if self._calls_left < 0:
            raise _OutOfTime
        try:
            with np.errstate(all="ignore"):
                is_inside = is_allowed(self._trial.exercise, case)
                miss = self._trial.retry(replace(self._miss, case=case)) if is_inside else None
        except (CourseError, ValueError, IndexError):  # The spec's own code refuses the case.
            return False
        if miss is None or _is_finite(self._miss.expected) > _is_finite(miss.expected):
            return False
        self._seen[case] = miss
        return True

    def _require_time(self, share: float) -> None:
        if time.monotonic() - self._began > share * self._seconds:
            raise _OutOfTime


def _is_finite(tree: Any) -> bool:
    arrays = (np.asarray(leaf) for leaf in wire.leaves(tree))
    return all(np.isfinite(array).all() for array in arrays if array.dtype.kind == "f")


def _call(trial: Trial, miss: Miss, numbered: Sequence[Case]) -> str:
    exercise, case, name = trial.exercise, miss.case, miss.entry or trial.task.id
    position = miss.gradient[0] if miss.gradient else None
    # A JAX array would start JAX with one device, before `replay` could ask for more.
    written = written_arguments(exercise, case, position, as_numpy=trial.task.devices > 1)
    if is_driven(trial.task) and not miss.entry:
        name, written = "grader.replay", [f'"{name}"', *written]
    call = f"{name}({', '.join(written)})"
    if position is not None:
        is_one_array = len(wire.leaves(trial.expected(case))) == 1 if exercise.oracle else False
        total = f"{call}.sum()" if is_one_array else f"sum(map(jnp.sum, jax.tree.leaves({call})))"
        at = source_of(arguments(case)[position])
        return f"jax.grad(lambda x: {GRADIENT_SCALE:g} * {total})({at})"
    number = next((at for at, each in enumerate(numbered) if each is case), None)
    if (len(call) > LONGEST_CALL or "collections." in call) and number is not None:
        return f'grader.replay_case("{trial.task.id}", seed={trial.seed}, number={number})'
    return call


def _counterexample(
    trial: Trial, call: str, calls: list[Case], shown: Miss, first: Miss
) -> Counterexample:
    results = [(each.got, each.expected) for each in (shown, first)]
    got, expected = (shorten(spell(_as_float32(each)), LONGEST_CALL) for each in results[0])
    if shown.expected is None and shown.complaint:
        expected = f"a result of which this is not true: {shown.complaint}"
    case = calls[-1]
    can_be_retried = len(calls) == 1 and not shown.entry
    stored = json.dumps(wire.encode([case.args, case.kwargs, case._is_fine]))
    return Counterexample(
        call,
        got,
        expected,
        pattern(results, trial.task.devices),
        stored if can_be_retried and len(stored) < 100_000 else "",
        is_gradient=shown.gradient is not None,
    )


def _as_float32(tree: Any) -> Any:
    """An oracle works in float64, whose further digits would look like part of the difference."""

    def narrow(leaf: Any) -> Any:
        is_wide = isinstance(leaf, (float, np.ndarray)) and np.asarray(leaf).dtype == np.float64
        return np.asarray(leaf).astype(np.float32) if is_wide else leaf

    with np.errstate(over="ignore"):
        return wire.map_leaves(narrow, tree)


def stored_case(counterexample: Counterexample | None, exercise: Exercise) -> Case | None:
    """Rebuild a counterexample's case, unless it no longer fits the spec."""
    try:
        args, kwargs, is_fine = wire.decode(
            json.loads(counterexample.case if counterexample else "")
        )
        case = as_edge(Case(*args, **kwargs), "the counterexample of your last check")
        case._is_fine = is_fine
        with np.errstate(all="ignore"):
            if exercise.oracle:
                exercise.oracle(*wire.own_copy(args), **wire.own_copy(kwargs))
            return case if is_allowed(exercise, case) else None
    except Exception:
        return None
