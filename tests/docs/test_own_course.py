"""Follow "A course of your own" with a grader installed from a wheel, then be its student."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.docs.reader import Reader
from tests.packaging.test_install import OFFLINE, PIP, run

ROOT = Path(__file__).parents[2]
pytest.importorskip("jupyter_book")


def who_has_installed(source, home):
    """With pip, so they have nothing of the checkout."""
    (home / "desk").mkdir()
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", home / "site", source, cwd=home)
    return Reader(home / "desk", home / "site")


@pytest.fixture(scope="module")
def instructor(tmp_path_factory):
    person = who_has_installed(ROOT, tmp_path_factory.mktemp("instructor"))
    assert not list(person.package.rglob("solution.py"))
    person.follows("instructor/own-course.md")
    return person


# One test, because pytest-xdist would follow the guide again for each.
def test_the_guide_leads_to_a_page_a_release_and_a_graded_student(instructor, tmp_path):
    course, copy = instructor.folder, instructor.folder.parent / "for-students"
    verified = "✓ positive_total 1 of 1 exercise verified. Not checked: that all which"
    assert sum(said.startswith(verified) for said in instructor.said) == 2
    said, results = " ".join(instructor.said), course.parent / "results"
    assert "3 right answers in solutions/, the seed and the private cases" in said
    for change in ("from 2 to 15: an adjustment", "from 16 to 20: a change in the late penalty"):
        assert change in said
    assert said.count("Graded 2 answers.") == 2
    assert "a long run of gains" in (results / "week1/report.html").read_text("utf-8")
    assert (results / "term/term.csv").read_text().splitlines()[1:] == [
        "1001,one,20,20,40",
        "1002,two,15,8,23",
    ]
    assert "Only the gains" in (course / "_build/html/book/masks.html").read_text("utf-8")
    assert "positive_total" in (course / "_build/html/book/map.html").read_text("utf-8")
    notebook = json.loads((copy / "notebooks/masks.ipynb").read_text("utf-8"))
    assert "'git+https://github.com/OWNER/NAME'" in "".join(notebook["cells"][0]["source"])
    assert "github/OWNER/NAME/blob/main/notebooks/masks.ipynb" in (copy / "README.md").read_text(
        "utf-8"
    )

    student = who_has_installed(copy, tmp_path)
    student.types("grader init")
    answer = student.folder / "work/positive_total.py"
    starter = answer.read_text()
    body = "return jnp.maximum(x, 0).sum(dtype='float32')"
    answer.write_text(
        starter.replace("raise NotImplementedError", body).replace("def ", "@jax.jit\ndef ")
    )
    checked = subprocess.run(
        [sys.executable, "-m", "grader", "check", "--json", "--backend", "cpu"],
        cwd=student.folder,
        env=os.environ | {"PYTHONPATH": str(student.package)},
        capture_output=True,
        check=False,
    )
    [result] = json.loads(checked.stdout)["exercises"]
    assert (result["id"], result["score"], result["max_score"]) == ("positive_total", 16, 20)
    assert "float16 came back as float32" in result["checks"][-1]["message"]

    instructor.types("cd ..")
    instructor.types("grader new course copied --copy")
    shipped = len(list(ROOT.glob("exercises/*/task.md")))
    said = instructor.types("grader verify --course copied --backend cpu")
    assert f"No answers were tried on {shipped} exercises" in said
