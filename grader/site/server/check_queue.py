"""Run answers one at a time, off the thread that serves pages."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from grader.errors import Cancelled
from grader.runner.runner import Runner

Outcome = TypeVar("Outcome")


class CheckQueue:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._thread = ThreadPoolExecutor(1)
        self._running: str | None = None
        self._used_at: float | None = None  # None while the runner has no processes

    def warm_up(self) -> None:
        """Start the runner, so that even the first check finds a worker ready."""
        if self._used_at is None:
            self._thread.submit(self._runner.describe)
        self._used_at = time.monotonic()

    def rest_after(self, idle_seconds: float) -> None:
        """Give back the runner's memory, and its place on an accelerator."""
        if self._used_at and not self._running and time.monotonic() - self._used_at > idle_seconds:
            self._used_at = None
            self._thread.submit(self._runner.rest)

    async def take(self, name: str, job: Callable[[], Outcome]) -> Outcome:
        return await asyncio.wrap_future(self._thread.submit(self._in_turn, name, job))

    async def take_first_reply(
        self, name: str, job: Callable[[Callable[[Outcome], None]], object]
    ) -> Outcome:
        """Run a job in its turn, and return as soon as it publishes its reply.

        The job then goes on.
        """
        reply: Future[Outcome] = Future()

        def run() -> None:
            try:
                job(reply.set_result)
            except Exception as error:
                if not reply.done():
                    reply.set_exception(error)
                elif not isinstance(error, Cancelled):
                    logging.getLogger(__name__).exception("A check failed after its verdict.")

        self._thread.submit(self._in_turn, name, run)
        return await asyncio.wrap_future(reply)

    def _in_turn(self, name: str, job: Callable[[], Outcome]) -> Outcome:
        self._running = name
        try:
            return job()
        finally:
            self._used_at, self._running = time.monotonic(), None

    def stop(self, name: str) -> None:
        if self._running == name:
            self._runner.cancel()

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._runner.cancel()
        self._thread.shutdown()
