"""A worker's own folder, and the file in which it says where it hung or crashed."""

import contextlib
import os
import re
import shutil
import tempfile
import uuid
from pathlib import Path

from grader.runner import limits
from grader.tracing.places import Place

_STACK_LINE = re.compile(r'File "(.*)", line (\d+)')
_STACK_BYTES = 100_000
_LEAST_ENTRY_BYTES = 2**16  # so that endless empty files reach a limit too


class Scratch:
    def __init__(self) -> None:
        self.path = Path(tempfile.mkdtemp(prefix="grader-"))
        # Opened before the answer can swap it for a link to a secret, or for a pipe that blocks.
        self._stack = (self.path / limits.STACK_FILE).open("w+b")

    def stack(self) -> list[Place]:
        """Return where the worker was at its latest dump of the stack, innermost first."""
        self._stack.seek(max(self._stack.seek(0, os.SEEK_END) - _STACK_BYTES, 0))
        dump = self._stack.read(_STACK_BYTES).decode(errors="replace").rpartition("Timeout (")[2]
        return [Place(file, int(line[:9])) for file, line in _STACK_LINE.findall(dump)]

    def holds_more_than(self, most_bytes: int) -> bool:
        waiting = [str(self.path)]
        while waiting:
            with contextlib.suppress(OSError), os.scandir(waiting.pop()) as entries:
                for entry in entries:
                    most_bytes -= max(entry.stat(follow_symlinks=False).st_size, _LEAST_ENTRY_BYTES)
                    if most_bytes < 0:
                        return True
                    waiting += [entry.path] if entry.is_dir(follow_symlinks=False) else []
        return False

    def remove(self) -> None:
        self._stack.close()
        remove_folder(self.path)


def remove_folder(root: Path) -> None:
    """Remove a folder, even if what it holds is nested without end, or has no permissions."""
    with contextlib.suppress(RecursionError):
        shutil.rmtree(root, ignore_errors=True)
    with contextlib.suppress(OSError):
        waiting = [root]
        while waiting:
            for entry in list(os.scandir(waiting.pop())):
                if entry.is_dir(follow_symlinks=False):
                    os.chmod(entry, 0o700)
                    waiting.append(Path(entry).rename(root / uuid.uuid4().hex))
        shutil.rmtree(root)
