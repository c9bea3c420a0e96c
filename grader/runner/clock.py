"""The time that an answer has used: computing or sleeping, but not waiting for a core."""

import contextlib
import sys
import time
from pathlib import Path

import psutil

from grader.runner import limits

_BUSY_PERCENT = 90
_WANTS_TO_RUN = (b"R", b"D")  # ready for a core, or waiting for the disk


class Clock:
    def __init__(self, seconds: float, family: list[psutil.Process]) -> None:
        self._seconds, self._used = seconds, 0.0
        self._looked_at = time.monotonic()
        self._computed = _cpu_seconds(family)
        self._patience = limits.longest_wait(seconds)

    def has_run_out(self, family: list[psutil.Process], waited: float) -> bool:
        """Call it each time that the grader has `waited` in vain for a reply."""
        now, computed = time.monotonic(), _cpu_seconds(family)
        # Work on several cores at once counts only for as long as it took.
        spent = min(max(computed - self._computed, 0), now - self._looked_at)
        self._used += spent if _wants_a_core(family) else max(spent, waited)
        self._patience -= waited
        self._looked_at, self._computed = now, computed
        return self._used >= self._seconds or self._patience <= 0


def _cpu_seconds(family: list[psutil.Process]) -> float:
    total = 0.0
    for process in family:
        with contextlib.suppress(psutil.Error):
            total += sum(process.cpu_times()[:4])  # with the children that it has waited for
    return total


def _wants_a_core(family: list[psutil.Process]) -> bool:
    if sys.platform != "linux":  # Threads' states are not to be had, so go by the machine's.
        return psutil.cpu_percent() >= _BUSY_PERCENT
    for process in family:
        with contextlib.suppress(OSError):
            for thread in Path(f"/proc/{process.pid}/task").iterdir():
                if (thread / "stat").read_bytes().rpartition(b") ")[2].startswith(_WANTS_TO_RUN):
                    return True
    return False
