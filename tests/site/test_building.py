"""A build that must not succeed."""

import subprocess
import sys

import pytest

pytest.importorskip("jupyter_book")


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (
            "```{code-cell} ipython3\nprices = []\nprices[3]\n```",
            "index.md failed:\n\nprices = []\nprices[3]\n\nIndexError: list index out of range\n",
        ),
        ("[A lost page](nowhere.md)", "nowhere.md"),
    ],
    ids=["a failing cell", "a broken link"],
)
def test_a_slip_fails_every_build_and_is_named(tmp_path, slip, words):
    def grader(*arguments):
        command = [sys.executable, "-m", "grader", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    grader("new", "course", ".")
    with (tmp_path / "book" / "index.md").open("a") as page:
        page.write(f"\n{slip}\n")
    for built in (grader("build"), grader("build")):
        assert built.returncode == 2
        assert words in built.stderr
        assert "traceback" not in (built.stderr + built.stdout).lower()
