"""Keep the start of what an answer prints, and drop the rest."""

import contextlib
import io
from typing import Any

from grader.runner import limits


class BoundedOutput(io.RawIOBase):
    name = "<stdout>"

    def __init__(self) -> None:
        self._kept = bytearray()
        self.text = io.TextIOWrapper(io.BufferedWriter(self), encoding="utf-8", errors="replace")

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any, /) -> int:
        if len(self._kept) <= limits.PRINTED_CHARACTERS:
            self._kept += data
        return len(data)

    def take(self) -> str:
        with contextlib.suppress(ValueError):  # The answer closed or detached sys.stdout.
            self.text.flush()
        kept, self._kept = self._kept, bytearray()
        return kept[: limits.PRINTED_CHARACTERS + 1].decode(errors="replace")
