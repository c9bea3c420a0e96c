"""Time a cold build of the book, and a rebuild after one edit, in a copy of the course.

Run with: python benchmarks/build_speed.py
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from grader.course.catalog import Course

TARGETS = {"cold build": 240, "rebuild after one edit": 30}


def main() -> int:
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder, "course")
        ignored = shutil.ignore_patterns(".*", "_build", "work", "grader")
        shutil.copytree(Path(__file__).parents[1], root, ignore=ignored)
        edited = Course(root).task("jit_pytree_sum").lesson
        assert edited
        for name, target in TARGETS.items():
            start = time.perf_counter()
            command = [sys.executable, "-m", "grader", "build"]
            subprocess.run(command, cwd=root, check=True, stdout=subprocess.DEVNULL)
            seconds = time.perf_counter() - start
            print(f"{name:24}{seconds:5.0f} s  (target {target})")
            missed |= seconds > target
            edited.path.write_text(
                edited.path.read_text(encoding="utf-8") + "\nAn edit.\n", "utf-8"
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
