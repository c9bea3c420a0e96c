"""What a learner is told by the parts of the spec format that the shipped course does not use."""

from pathlib import Path

import pytest

from grader.course.catalog import Course
from tests.fixtures import tiny

COURSE = Course(Path(__file__).parents[1] / "fixtures" / "course")


@pytest.mark.parametrize(
    ("exercise_id", "name", "check", "words", "line"),
    [
        ("widen", "unpacks_by_hand", "count_leaves", "flattens to 1", "def widen"),
        ("apply_twice", "no_jit", "runs_under_jit", "no function that you", "def apply_twice"),
        ("random_signs", "ignores_the_key", "examples", "the same key gave", "def random_signs"),
        ("random_signs", "no_return", "examples", "the form that the task", "def random_signs"),
        ("bucketed_mean", "static_length", "compiles_at_most", "length: 5 -> 9", "return _mean"),
        ("weighted_sum", "concrete_jax_array", "stays_out_of_trace", "join", "shares(concrete)"),
    ],
)
def test_feedback(exercise_id, name, check, words, line, grade):
    source = (COURSE.root / "solutions" / exercise_id / "wrong" / f"{name}.py").read_text()
    failure = grade(source, exercise_id, course=COURSE).first_failure
    assert failure.name == check
    assert words in failure.problem.message
    assert line in failure.problem.location.text


def test_a_required_class_must_be_defined(grade):
    result = grade("def widen(interval, margin):\n    return interval\n", "widen", course=COURSE)
    assert (result.status, result.score) == ("error", 0)
    assert "Interval" in result.first_failure.problem.message


def test_a_rule_still_waits_for_the_one_it_needs_after_that_is_renamed(grade, tmp_path):
    rules = 'replace(runs_under_jit(), name="is_jitted"), reuses_compilation()'
    spec = "from dataclasses import replace\n" + tiny.SPEC.replace("runs_under_jit()", rules)
    course = tiny.tiny_course(tmp_path, {"spec.py": spec})
    result = grade(tiny.answer("2 * x", jit=False), "double", course=course)
    assert result.check("is_jitted").status == "failed"
    assert result.check("reuses_compilation").status == "skipped"
