"""How long one submission may take to read. Reading happens outside the runner's limits."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from grader.errors import GraderError

READING_SECONDS = 30.0  # of CPU
TOO_LARGE = "Its code is too large or too deeply nested to read."
_deadline: ContextVar[float | None] = ContextVar("deadline", default=None)


class TooSlow(GraderError):
    """Reading a submission took too long.

    This is not a RequestError, which a reader would take for one damaged file, and go on.
    """


class Allowance:
    """Counts this thread's own time, so it works on every system and in any thread."""

    def __init__(self) -> None:
        self._left = READING_SECONDS

    @contextmanager
    def spending(self) -> Iterator[None]:
        deadline = time.thread_time() + self._left
        token = _deadline.set(deadline)
        try:
            yield
        finally:
            _deadline.reset(token)
            self._left = deadline - time.thread_time()


def check_the_time() -> None:
    deadline = _deadline.get()
    if deadline is not None and time.thread_time() > deadline:
        raise TooSlow(f"This submission cannot be graded. {TOO_LARGE}")
