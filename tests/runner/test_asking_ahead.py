"""A worker runs on through the hidden cases, yet the verdict is that of asking one at a time."""

import pytest

from tests.fixtures.tiny import tiny_course

SPEC = """\
import numpy as np
from grader.spec import *

exercise = Exercise(
    oracle=lambda x: 2 * x,
    examples=[Case(np.float32([1]))],
    hidden=lambda rng: [Case(np.full({size}, n, "float32")).named(f"all {{n}}") for n in (2, 3, 4)],
)
"""
ANSWER = """\
import os, time
def double(x):
    if x[0] == 4:
        {last}
    return {middle} * x if x[0] == 3 else 2 * x
"""


@pytest.fixture
def verdict(grade, tmp_path):
    def verdict(middle, last, size=1):
        course = tiny_course(tmp_path, {"spec.py": SPEC.format(size=size)})
        return grade(ANSWER.format(middle=middle, last=last), "double", course=course)

    return verdict


@pytest.mark.parametrize("last", ["os._exit(1)", "time.sleep(999)", "raise ValueError"])
def test_what_follows_a_wrong_value_is_not_held_against_it(verdict, last):
    result = verdict(5, last)
    assert result.status == "failed"
    assert "(all 3), result[0] is wrong" in result.first_failure.problem.message


def test_a_crash_on_a_later_case_is_seen(verdict):
    result = verdict(2, "os._exit(1)")
    assert (result.status, result.first_failure.name) == ("crashed", "hidden_cases")


def test_cases_and_results_may_be_larger_than_a_pipe_holds(verdict):
    assert verdict(2, "pass", size=200_000).status == "passed"
