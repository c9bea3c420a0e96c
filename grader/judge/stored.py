"""An exercise without its oracle: fixed cases and their right values, as a student copy has it."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from grader.course.tasks import Task
from grader.formats import read_stored, stored_json
from grader.judge import rules
from grader.judge.cases import Case
from grader.judge.exercise import Exercise
from grader.judge.trial import hidden_cases
from grader.judge.value_checker import ValueChecker
from grader.runner import wire

FORMAT = 1
FILE = "stored.json"
SPEC = f'''\
"""The right values are stored beside this file. The instructor's own spec draws other cases."""

from pathlib import Path

from grader.judge.stored import stored_exercise

exercise = stored_exercise(Path(__file__).with_name("{FILE}"))
'''


@dataclass(frozen=True)
class _StoredTests:
    # Each case is its arguments, keywords, name and right value, as `wire` encodes them.
    examples: list[Any]
    hidden: list[Any]
    rules: list[tuple[str, str, str, str]]  # Each one's maker, name, label, and the rule it needs.
    static: list[int | str]
    host: list[int | str]
    exact_dtype: bool
    tolerance: float
    advice: str
    on_cpu: bool = False


def stored_text(task: Task, exercise: Exercise) -> str:
    """Write an exercise's tests as JSON, with only the rules that need none of the spec's code."""
    checker = ValueChecker(task, exercise)

    def stored(case: Case) -> Any:
        return wire.encode([case.args, case.kwargs, case._name, checker.expected(case)])

    drawn = [case for case in hidden_cases(task, exercise, 0, " stored") if not case._is_edge]
    tests = _StoredTests(
        examples=list(map(stored, exercise.examples)),
        hidden=list(map(stored, drawn)),
        rules=[(r.maker, r.name, r.label, r.needs) for r in exercise.rules if r.maker],
        static=list(exercise.static),
        host=list(exercise.host),
        exact_dtype=exercise.exact_dtype,
        tolerance=exercise.tolerance,
        advice=exercise.advice,
        on_cpu=exercise.needs_the_cpu,
    )
    return stored_json(tests, FORMAT, indent=None)


def stored_exercise(path: Path) -> Exercise:
    stated = read_stored(path, _StoredTests, FORMAT)
    right: dict[bytes, Any] = {}

    def case(data: Any) -> Case:
        args, kwargs, name, right_value = wire.decode(data)
        right[wire.pack([args, kwargs])] = right_value
        return Case(*args, **kwargs).named(name)

    hidden = list(map(case, stated.hidden))
    return Exercise(
        examples=list(map(case, stated.examples)),
        hidden=lambda rng: hidden,
        oracle=lambda *args, **kwargs: right[wire.pack([args, kwargs])],
        rules=[
            replace(getattr(rules, maker)(), name=name, label=label, needs=needs)
            for maker, name, label, needs in stated.rules
        ],
        static=stated.static,
        host=stated.host,
        exact_dtype=stated.exact_dtype,
        tolerance=stated.tolerance,
        advice=stated.advice,
        on_cpu=stated.on_cpu,
    )
