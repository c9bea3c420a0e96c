"""Find the files that look like assignments. The wheel's build runs this with nothing installed."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

REGISTRY = ".assignments.json"
_NOT_THE_COURSES = ("_build", "node_modules", "__pycache__")
_NOT_THE_COURSES_AT_THE_TOP = ("work", "tests", "grader")
_LARGEST_BYTES = 2**20


def has_secret_keys(text: str) -> bool:
    keys = set(re.findall(r"(?m)^\W?(\w+)\W? *:", text))
    secret = {"seed", "private_cases", "private_oracles"}
    return {"format", "exercises"} <= keys and not keys.isdisjoint(secret)


def is_secret_assignment(path: Path) -> bool:
    if path.suffix.lower() not in (".yml", ".yaml") or not path.is_file():
        return False
    # The keys are ASCII, so they can be found in any encoding once UTF-16's zeros are gone.
    with path.open("rb") as file:
        return has_secret_keys(
            file.read(_LARGEST_BYTES).decode("ascii", "ignore").replace("\0", "")
        )


def assignments_under(root: Path) -> Iterator[Path]:
    """Find the course's assignments that have secrets.

    Environments and other courses are skipped.
    """
    for parent, folders, names in os.walk(root):
        is_top = Path(parent) == root
        if not is_top and {"_toc.yml", "pyvenv.cfg", "HEAD"}.intersection(names):
            folders.clear()
            continue
        skipped = (*_NOT_THE_COURSES, *(_NOT_THE_COURSES_AT_THE_TOP if is_top else ()))
        folders[:] = sorted(name for name in folders if name not in skipped and name != ".venv")
        yield from filter(is_secret_assignment, (Path(parent, name) for name in sorted(names)))
