"""Fixtures for the whole suite: one warm runner, the course, and a way to grade source text."""

import signal
from pathlib import Path

import pytest

from grader.course.catalog import Course
from grader.judge.engine import Judge
from grader.runner.runner import sample_runner
from grader.submission.bundle import bundle_of, text_file
from grader.submission.finder import AnswerFinder
from tests.sampling import is_sampled

ROOT = Path(__file__).parents[1]
# A shell ignores SIGINT in its background jobs, and commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# These start commands, kernels or sandboxes of their own, without the fixtures that say so.
SLOW = (
    *("docs/test_own_course", "authoring/test_release", "authoring/test_sample_runner"),
    *("classroom/test_cluster", "classroom/test_gradescope", "classroom/test_processes"),
    *("runner/test_backends", "runner/test_containment", "runner/test_sandbox"),
    *(
        "notebook/test_colab",
        "notebook/test_kernel_session",
        "cli/test_process",
        "site/test_building",
    ),
    *("book/", "packaging/"),
)


def pytest_addoption(parser):
    parser.addoption("--share", type=float, default=1, help="Run a seeded share of the tests.")


def _is_chosen(item):
    marker = item.get_closest_marker("sampled")
    return is_sampled(item.nodeid, item.config.option.share * (marker.args[0] if marker else 1))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    config.hook.pytest_deselected(items=[item for item in items if not _is_chosen(item)])
    items[:] = filter(_is_chosen, items)
    for item in items:
        starts_its_own = item.nodeid.removeprefix("tests/").startswith(SLOW)
        if starts_its_own or {"runner", "site"} & set(item.fixturenames):
            item.add_marker("slow")


@pytest.fixture(scope="session")
def runner():
    """It keeps what it compiles, since the tests' answers have many programs in common."""
    with sample_runner("cpu") as shared:
        yield shared


@pytest.fixture(scope="session")
def course():
    return Course(ROOT)


@pytest.fixture(scope="session")
def grade(runner, course):
    """Grades source text as the one file of a submission, and returns the judge's Result."""
    shipped = course

    def grade(source, exercise_id, *, course=None, seed=0, timeout=60, name="answer.py", **how):
        course = course or shipped
        task = course.task(exercise_id)
        bundle = bundle_of([text_file(name, source)])
        bundle.is_single_file = True
        answer = AnswerFinder(bundle, course).answer(task, asked_for=True)
        return Judge(course, runner, timeout).grade(answer, task, seed, **how)

    return grade
