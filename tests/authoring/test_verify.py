from pathlib import Path

import pytest
from click.testing import CliRunner

from grader.authoring.verify import Verifier
from grader.cli.main import grader
from grader.course.catalog import Course
from grader.judge.engine import Judge
from tests.fixtures.tiny import SPEC, TASK, answer, tiny_course

FIXTURE = Course(Path(__file__).parents[1] / "fixtures" / "course")


@pytest.fixture
def faults(runner):
    def faults(course, exercise_id="double", draws=5):
        verifier = Verifier(course, Judge(course, runner, 120), [0], draws)
        return verifier.faults(course.task(exercise_id))

    return faults


def assert_exactly(found, *expected):
    """One fault for each group of words, in order."""
    assert len(found) == len(expected), found
    for fault, words in zip(found, expected, strict=True):
        assert all(word in fault for word in words), fault


@pytest.mark.parametrize("exercise_id", FIXTURE.tasks)
def test_the_fixture_course_is_sound(exercise_id, faults):
    assert faults(FIXTURE, exercise_id) == []


def test_answers_that_do_not_do_as_they_should(faults, tmp_path):
    changed = {
        "starter.py": answer("x * 2.0"),
        "right/add.py": answer("x + 2"),
        "wrong/eager.py": answer("x * 2", fails="runs_under_jit"),
        "wrong/example.py": answer("x", jit=False, fails="runs_under_jit"),
        "wrong/same.py": answer("x", jit=False),
        "wrong/zero.py": answer("0", jit=False, fails="exampels"),
    }
    assert_exactly(
        faults(tiny_course(tmp_path, changed)),
        ["The starter must load and then fail", "it passes"],
        ["add.py should pass", "it fails examples"],
        ["eager.py should fail runs_under_jit", "it passes"],
        ["example.py should fail runs_under_jit", "it fails examples"],
        ["same.py must name the check"],
        ["zero.py names exampels", "examples, hidden_cases, runs_under_jit"],
    )


def test_what_is_unstated_or_missing(faults, tmp_path):
    extra = "exact_dtype=True, static=['n'], rules=[custom_rule('odd', 'is odd', verdict=abs), "
    changed = {
        "task.md": TASK.replace(", under your own `jax.jit`", "").replace("## Hint\nBy two.", ""),
        "spec.py": SPEC.replace("rules=[", extra),
        "starter.py": "def double(x:",
        **dict.fromkeys(["solution.py", "right/add.py", "wrong/zero.py"]),
    }
    assert_exactly(
        faults(tiny_course(tmp_path, changed)),
        ["at least 2 hints"],
        ["does not state the result's dtype"],
        ["does not state the rule odd"],
        ["does not state the rule runs_under_jit"],
        ["lists 'n' in `static`"],
        ["right", "at least 2"],
        ["wrong", "at least 4"],
        ["The starter must load"],
        ["Add the model answer"],
    )


def test_a_rare_draw_that_the_model_answer_fails(faults, tmp_path):
    changed = {"solution.py": answer("jax.numpy.where(x % 50 == 0, 0, 2 * x)")}
    found = faults(tiny_course(tmp_path, changed), draws=300)
    assert_exactly(found, ["Over 300 drawn cases", "hidden_cases"])


@pytest.mark.parametrize(
    ("changed", "status", "summary"), [({}, 0, "1 of 1"), ({"spec.py": "1 / 0"}, 1, "0 of 1")]
)
def test_the_command_reports_and_sets_its_status(changed, status, summary, tmp_path):
    tiny_course(tmp_path, changed)
    options = ["--course", str(tmp_path), "--seeds", "1", "--draws", "5", "--backend", "cpu"]
    outcome = CliRunner().invoke(grader, ["verify", *options], standalone_mode=False)
    assert outcome.return_value == status
    assert f"{summary} exercise verified" in outcome.output
