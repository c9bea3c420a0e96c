"""Jobs in local processes. tests/classroom grades whole classes with these and with a cluster."""

import os

import pytest

from grader.errors import RunnerError
from grader.parallel.executor import open_executor
from grader.parallel.worker import Setup

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def executor(course):
    with open_executor(Setup(course, timeout=60, backend="cpu"), 1, None, "test") as opened:
        yield opened


def test_a_job_runs_in_another_process_that_is_kept_for_the_next(executor):
    first, second = (executor.submit(os.getpid).result() for _ in range(2))
    assert first == second != os.getpid()


def test_a_job_s_error_becomes_a_message_that_names_it(executor):
    with pytest.raises(RunnerError, match="The grader failed: ZeroDivisionError"):
        executor.submit(divmod, 1, 0).result()


def test_a_job_that_always_kills_its_process_fails_alone(executor):
    fatal, harmless = executor.submit(os._exit, 1), executor.submit(divmod, 7, 2)
    with pytest.raises(RunnerError, match="ended, twice"):
        fatal.result()
    assert harmless.result() == (3, 1)
