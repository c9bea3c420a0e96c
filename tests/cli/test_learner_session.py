import json
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from grader.workspace.changes import ChangedAnswers

RIGHT = "import jax\nfrom tools import total\njit_pytree_sum = jax.jit(total)  # mine\n"
HELPER = "def total(values):\n    return values.sum()\n"


def test_submit_packs_answers_with_their_helpers_and_the_archive_passes(cli):
    cli("init")
    assert "nothing to submit" in cli("submit").err
    Path("work/jit_pytree_sum.py").write_text(RIGHT)
    Path("work/tools.py").write_text(HELPER)
    assert "Packed 1 answer" in cli("submit").words
    with zipfile.ZipFile("work/submission.zip") as archive:
        assert archive.read("jit_pytree_sum/jit_pytree_sum.py").decode() == RIGHT
        manifest = json.loads(archive.read("submission.json"))
    assert manifest["format"] == 1
    assert manifest["exercises"] == {"jit_pytree_sum": {"status": "passed", "score": 10}}
    assert cli("check", "work/submission.zip").code == 0


def test_submit_never_overwrites_another_file(cli):
    Path("jit_pytree_sum.py").write_text(RIGHT)
    Path("thesis.zip").write_bytes(b"mine")
    outcome = cli("submit", "jit_pytree_sum.py", "--out", "thesis.zip")
    assert (outcome.code, Path("thesis.zip").read_bytes()) == (2, b"mine")
    assert "is not a submission" in outcome.err


def test_a_changed_helper_counts_as_a_change_to_the_answers_that_import_it(tmp_path, course):
    (tmp_path / "jit_pytree_sum.py").write_text(RIGHT)
    (tmp_path / "tools.py").write_text(HELPER)
    changed = ChangedAnswers(tmp_path, course)
    changed.poll()
    (tmp_path / "notes.py").write_text("x = 1\n")
    assert changed.poll() == []
    (tmp_path / "tools.py").write_text(HELPER.replace("sum", "mean"))
    assert [task.id for task, _ in changed.poll()] == ["jit_pytree_sum"]


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_watch_checks_on_save_and_names_the_next_exercise(cli, course):
    cli("init")
    first, second = list(course.tasks)[:2]
    command = [sys.executable, "-m", "grader", "watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as watching:
        try:
            assert first in next(line for line in watching.stdout if line.startswith("Next"))
            model = course.root / "solutions" / first / "solution.py"
            Path(f"work/{first}.py").write_text(model.read_text())
            assert "passed" in next(line for line in watching.stdout if line.startswith(first))
            assert second in next(line for line in watching.stdout if line.startswith("Next"))
        finally:
            watching.send_signal(signal.SIGINT)
    assert watching.returncode == 0
