"""Code that exercises hand to their learners: `from grader.given.<exercise id> import name`."""

import importlib.abc
import importlib.machinery
import importlib.util
import sys
from collections.abc import Sequence
from types import ModuleType


class _GivenFinder(importlib.abc.MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        package, _, exercise = name.rpartition(".")
        if package != __name__:
            return None
        from grader.course.catalog import find_course

        file = find_course().root / "exercises" / exercise / "given.py"
        return importlib.util.spec_from_file_location(name, file) if file.is_file() else None


sys.meta_path.append(_GivenFinder())
