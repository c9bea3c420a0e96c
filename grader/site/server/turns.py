"""Run answers one at a time, off the thread that serves pages."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from grader.runner.runner import Runner

Outcome = TypeVar("Outcome")


class Turns:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._thread = ThreadPoolExecutor(1)
        self._running: str | None = None
        self._thread.submit(runner.describe)  # So that even the first check finds a worker ready.

    async def take(self, name: str, job: Callable[[], Outcome]) -> Outcome:
        def run() -> Outcome:
            self._running = name
            try:
                return job()
            finally:
                self._running = None

        return await asyncio.wrap_future(self._thread.submit(run))

    def stop(self, name: str) -> None:
        if self._running == name:
            self._runner.cancel()

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._runner.cancel()
        self._thread.shutdown()
