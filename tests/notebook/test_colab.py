"""A notebook sets itself up among Colab's package versions. `.ci/run` makes that environment."""

import json
import os
import shutil
import subprocess

import nbformat
import pytest
from nbclient import NotebookClient

from grader.course.catalog import Course
from grader.site.kernels import kernel_config
from grader.site.notebooks import course_notebooks, site_path

PYTHON = os.environ.get("COLAB_PYTHON", "")
pytestmark = [
    pytest.mark.skipif(not PYTHON, reason="COLAB_PYTHON is not set"),
    pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::ResourceWarning"),
]


def installed():
    command = [PYTHON, "-I", "-m", "pip", "list", "--format=json"]
    rows = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return {row["name"]: row["version"] for row in rows}


def published(course, folder):
    shutil.copytree(course.root, folder, ignore=shutil.ignore_patterns(".*", "_build", "work"))
    with (folder / "_config.yml").open("a") as config:
        config.write(f"\nrepository:\n  url: {folder.as_uri()}\n")
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Snapshot"]):
        subprocess.run([*git, *command], cwd=folder, check=True, capture_output=True)
    return Course(folder)


def run_solved(course, lesson, folder):
    """Runs a lesson's notebook with the model answers in it. Returns each exercise's verdict."""
    notebook = nbformat.reads(course_notebooks(course, [lesson.page])[site_path(lesson.page)], 4)
    for name in lesson.exercises:
        [cell] = [c for c in notebook.cells if c.source == course.task(name).starter.rstrip()]
        cell.source = (course.root / "solutions" / name / "solution.py").read_text()
    folder.mkdir()
    resources = {"metadata": {"path": folder}}
    with kernel_config() as config:
        NotebookClient(
            notebook, kernel_name="colab", timeout=600, resources=resources, config=config
        ).execute()
    checks = [cell for cell in notebook.cells if cell.source.startswith("grader.check(")]
    return [cell.outputs[0].data["text/plain"].split(",")[0] for cell in checks]


def test_the_first_cell_installs_only_what_is_needed_and_solved_notebooks_pass(
    course, tmp_path, monkeypatch
):
    pins = (course.root / ".ci/colab.txt").read_text()
    course = published(course, tmp_path / "repository")
    kernel = tmp_path / "kernels" / "colab"
    kernel.mkdir(parents=True)
    argv = [PYTHON, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    (kernel / "kernel.json").write_text(json.dumps({"argv": argv, "display_name": "Colab"}))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    before = installed()
    assert f"jax=={before['jax']}\n" in pins
    assert "jax-tracing-course" not in before

    plain = course.task("neighbour_sums").lesson
    verdicts = run_solved(course, plain, tmp_path / "plain")
    assert verdicts == [f"{name}: passed" for name in plain.exercises]
    after = installed()
    assert after.pop("jax-tracing-course")
    assert after == before

    # Colab's own Flax cannot import `flax.nnx`, so this one kernel must upgrade it and then use it.
    on_flax = next(task for task in course.tasks.values() if "flax.nnx" in task.libraries).lesson
    verdicts = run_solved(course, on_flax, tmp_path / "flax")
    assert verdicts == [f"{name}: passed" for name in on_flax.exercises]
    changed = {name for name, version in installed().items() if before.get(name) != version}
    assert "flax" in changed and not changed & {"jax", "jaxlib", "numpy", "scipy"}
