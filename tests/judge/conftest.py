"""Helpers for grading short answers, and small courses that a test writes."""

import textwrap

import pytest

PRELUDE = """\
import functools
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
"""


@pytest.fixture(scope="session")
def attempt(grade):
    """Grades an indented snippet, with the usual imports above it."""

    def attempt(exercise_id, snippet, **options):
        return grade(PRELUDE + textwrap.dedent(snippet), exercise_id, **options)

    return attempt


@pytest.fixture(scope="session")
def assert_passes():
    def assert_passes(result):
        assert (result.status, result.first_failure) == ("passed", None)
        assert result.score == result.task.points

    return assert_passes


@pytest.fixture(scope="session")
def assert_fails():
    """The first failure is `check`, says `words`, and points at the line marked `# <-`."""

    def assert_fails(result, check, words=""):
        failure = result.first_failure
        assert result.status == "failed"
        assert failure.name == check, failure
        assert words in failure.problem.message
        assert failure.problem.location.file == "answer.py"
        assert "# <-" in failure.problem.location.text, failure

    return assert_fails
