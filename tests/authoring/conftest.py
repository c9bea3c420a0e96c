import pytest
from click.testing import CliRunner

from grader.cli.main import grader


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs `grader` in this process, from `tmp_path`, and returns what it said on one line."""
    monkeypatch.chdir(tmp_path)

    def command(*words):
        outcome = CliRunner().invoke(
            grader, list(map(str, words)), standalone_mode=False, catch_exceptions=False
        )
        return " ".join(outcome.output.split())

    return command
