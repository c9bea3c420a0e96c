"""A run writes drafts, and puts them all in place at its end. What they replace is kept."""

import contextlib
import filecmp
import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grader.classroom import layout
from grader.files import replace_file, write_atomically

_RUNNING = (
    "A run of `grader grade` has begun here and not finished, so these files may be out of date. "
    "Do not import or send them. Run the command again.\n"
)


def student_files(folder: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    """Yield each student's JSON file, with what it holds.

    The instructor's own files are skipped.
    """
    for path in sorted((folder / layout.RESULTS).glob("*.json")):
        with contextlib.suppress(ValueError, OSError):
            stated = json.loads(path.read_bytes())
            if isinstance(stated, dict) and {"student_id", "exercises", "total"} <= stated.keys():
                yield path, stated


class Drafts:
    def __init__(self, folder: Path, kept_until: int = 0) -> None:
        """A file that has not changed since `kept_until`, in nanoseconds, gets no copy.

        A review publishes after every edit, and would else fill the disk with its own outputs.
        """
        self._folder, self._drafts, self._kept_until = folder, folder / layout.DRAFT, kept_until
        self._names: dict[str, None] = {}
        self._scratch_files = 0
        numbers = (path.name for path in (folder / layout.REPLACED).glob("*"))
        number = 1 + max((int(name) for name in numbers if name.isdecimal()), default=0)
        self.replaced = folder / layout.REPLACED / str(number)
        shutil.rmtree(self._drafts, ignore_errors=True)
        write_atomically(folder / layout.UNFINISHED, _RUNNING)

    def path(self, name: str) -> Path:
        """Return where the draft of a file is written and read."""
        self._names[name] = None
        (self._drafts / name).parent.mkdir(parents=True, exist_ok=True)
        return self._drafts / name

    def write(self, name: str, data: str | bytes) -> None:
        # An answer can print half of a surrogate pair.
        self.path(name).write_bytes(
            data.encode(errors="replace") if isinstance(data, str) else data
        )

    def scratch(self, data: bytes) -> Path:
        """Keep `data` on disk until the drafts are published. A large class would fill memory."""
        self._scratch_files += 1
        path = self._drafts / f"scratch-{self._scratch_files}"
        path.write_bytes(data)
        return path

    def _set_aside(self, name: str) -> None:
        self._copy_aside(name)
        (self._folder / name).unlink(missing_ok=True)

    def publish(self) -> None:
        """An earlier run's page or gradebook, left here, could be sent out as current."""
        # A page is known to be ours by its JSON file, so that goes last and comes first.
        stems = [path.stem for path, _ in student_files(self._folder)]
        pairs = ((f"{layout.FEEDBACK}/{s}.html", f"{layout.RESULTS}/{s}.json") for s in stems)
        for name in (*layout.SINGLE_FILES, *(name for pair in pairs for name in pair)):
            if name not in self._names:
                self._set_aside(name)
        for name in self._names:
            draft, path = self._drafts / name, self._folder / name
            if not path.exists() or not filecmp.cmp(draft, path, shallow=False):
                if name != layout.CHANGES:  # It only ever grows.
                    self._copy_aside(name)
                path.parent.mkdir(exist_ok=True)
                replace_file(draft, path)
        shutil.rmtree(self._drafts, ignore_errors=True)
        (self._folder / layout.UNFINISHED).unlink(missing_ok=True)

    def _copy_aside(self, name: str) -> None:
        path = self._folder / name
        if path.is_file() and not (
            self._kept_until and path.stat().st_ctime_ns <= self._kept_until
        ):
            write_atomically(self.replaced / name, path.read_bytes())
