"""Run a sample of the generated notebooks, unsolved, under nbval, and prove that every cell ran."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import nbformat

from grader.course.blocks import STRICT_VARIABLE
from grader.course.catalog import Course
from grader.files import write_atomically
from grader.site.notebooks import course_notebooks
from tests.sampling import is_sampled

ROOT = Path(__file__).parents[2]
every_notebook = course_notebooks(Course(ROOT))
notebooks = {path: text for path, text in every_notebook.items() if is_sampled(path, 0.08)}
cells = [cell for text in notebooks.values() for cell in nbformat.reads(text, 4).cells]
expected = sum(cell.cell_type == "code" for cell in cells)

with tempfile.TemporaryDirectory() as folder:
    for path, text in notebooks.items():
        write_atomically(Path(folder, path), text)
    options = ["-q", "-n", "auto", "--dist", "loadscope", "--junitxml", "ran.xml"]
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", *options]
    environment = os.environ | {STRICT_VARIABLE: "1", "PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, cwd=folder, env=environment, check=False)
    if done.returncode:
        sys.exit(done.returncode)
    counts = ElementTree.parse(Path(folder, "ran.xml")).find("testsuite").attrib

if (ran := int(counts["tests"]) - int(counts["skipped"])) != expected:
    sys.exit(f"nbval ran {ran} cells, but the notebooks have {expected}.")
