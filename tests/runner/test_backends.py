"""Which backend answers run on, and what is said about it."""

import pytest

from grader.errors import RequestError
from grader.runner.runner import Runner


def test_cpu_is_used_without_comment_when_asked_for(runner):
    assert (runner.describe().backend, runner.backend_note) == ("cpu", "")


def test_auto_falls_back_to_the_cpu_and_says_so(monkeypatch):
    monkeypatch.setenv("JAX_PLATFORMS", "cuda")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")  # so that a machine with a GPU has none
    with Runner("auto") as runner:
        assert runner.describe().backend == "cpu"
        assert "busy or missing" in runner.backend_note


def test_a_backend_that_was_asked_for_is_never_swapped(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    with Runner("gpu") as runner, pytest.raises(RequestError, match="cannot use a GPU here"):
        runner.describe()
