"""A conversation with one worker, which ends in time whatever the worker does."""

import contextlib
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, TypeVar

from grader.errors import Cancelled, RunnerError
from grader.runner import limits, processes, wire
from grader.runner.clock import Clock
from grader.runner.launchers import Launcher
from grader.runner.messages import Ready
from grader.runner.scratch import Scratch
from grader.tracing.places import Place

Reply = TypeVar("Reply")
Cause = Literal["timeout", "memory", "exit", "garbled"]
_POLL_SECONDS = 0.2


class Stopped(Exception):
    """The worker will not answer again."""

    def __init__(self, cause: Cause, exit_code: int | None, stack: list[Place]) -> None:
        super().__init__(cause)
        self.cause, self.exit_code, self.stack = cause, exit_code, stack


class BackendUnavailable(Exception):
    pass


class Session:
    def __init__(self, launcher: Launcher, backend: str, *, warm_up: bool = False) -> None:
        self._scratch = Scratch()
        self.folder = self._scratch.path
        try:
            self._process = launcher.launch(backend, str(self._scratch.path))
        except BaseException:
            self._scratch.remove()
            raise
        self._exit_code: int | None = None
        self._closed = self.is_cancelled = False
        self._ready: Ready | None = None
        self._clock, self._unread = Clock(0, []), 0
        self._memory = limits.ACCELERATOR_MEMORY_BYTES
        self._outbox: queue.SimpleQueue[list[bytes] | None] = queue.SimpleQueue()
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        # A pipe can block in either direction, and only a thread can wait on one on Windows.
        threading.Thread(target=self._converse, args=(warm_up,), daemon=True).start()

    def wait_until_ready(self) -> Ready:
        if self._ready:
            return self._ready
        self.allow(limits.STARTUP_SECONDS)
        try:
            ready = self._reply()
        except Stopped as stop:
            raise BackendUnavailable(f"it stopped while starting ({stop.cause})") from None
        if not isinstance(ready, Ready):
            raise BackendUnavailable(str(ready))
        if ready.backend == "cpu":
            self._memory = limits.MEMORY_BYTES
        self._ready = ready
        return ready

    def is_alive(self) -> bool:
        return not processes.has_ended(self._process.pid)

    def allow(self, seconds: float) -> None:
        """Give the worker this much time from now.

        The grader's work and waits for a core do not count.
        """
        # Looking for descendants reads every process on the machine, and it has none yet.
        self._clock = Clock(seconds, processes.family(self._process.pid, descendants=False))

    def ask(self, expected: type[Reply], probe: str, /, **arguments: Any) -> Reply:
        return next(self.ask_ahead(expected, probe, [arguments]))

    def ask_ahead(
        self, expected: type[Reply], probe: str, each: Sequence[Mapping[str, Any]]
    ) -> Iterator[Reply]:
        """The worker goes through `each` without waiting, which spares both ends much waking.

        Replies that the last asker left unread are waited for first, and dropped.
        """
        while self._unread:
            self._unread -= 1
            self._reply()
        requests = [wire.pack((probe, arguments)) for arguments in each]
        self._unread = len(requests)
        self._outbox.put(requests)
        while self._unread:
            self._unread -= 1
            reply = self._reply()
            if isinstance(reply, str):
                raise RunnerError(f"the probe '{probe}' failed: {reply}")
            if not isinstance(reply, expected):
                raise self._stop("garbled")
            yield reply

    def _reply(self) -> Any:
        while True:
            try:
                reply = self._inbox.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                self._enforce_limits()
                continue
            if isinstance(reply, Exception):
                raise self._stop("garbled" if isinstance(reply, wire.WireError) else "exit")
            return reply

    def _enforce_limits(self) -> None:
        if self.is_cancelled:
            raise Cancelled("Stopped.")
        if not self.is_alive() and self._inbox.empty():
            raise self._stop("exit")  # Something that it forked still holds the pipe open.
        family = processes.family(self._process.pid)
        # Files count too: temporary ones often lie in memory, and a full disk stops every answer.
        left = self._memory - processes.resident_bytes(family)
        if left < 0 or self._scratch.holds_more_than(left):
            raise self._stop("memory")
        if self._clock.has_run_out(family, _POLL_SECONDS) and self._inbox.empty():
            self._ask_where_it_is()
            raise self._stop("timeout")

    def _ask_where_it_is(self) -> None:
        """On this signal the worker writes its stack and ends, even from inside XLA."""
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.kill(self._process.pid, signal.SIGUSR1)
            deadline = time.monotonic() + limits.STACK_SECONDS
            while self.is_alive() and time.monotonic() < deadline:
                time.sleep(0.01)

    def _converse(self, warm_up: bool) -> None:
        requests, replies = self._process.requests, self._process.replies

        def exchange(batch: list[bytes]) -> Iterator[Any]:
            requests.writelines([wire.pack(len(batch)), *batch])
            requests.flush()
            return (wire.receive(replies) for _ in batch)

        try:
            greeting = wire.receive(replies)
            if warm_up and isinstance(greeting, Ready):
                next(exchange([wire.pack(("warm_up", {}))]))
            self._inbox.put(greeting)
            while (batch := self._outbox.get()) is not None:
                for reply in exchange(batch):
                    self._inbox.put(reply)
        except (OSError, EOFError, wire.WireError) as error:
            self._inbox.put(error)
        finally:
            for stream in (requests, replies):
                with contextlib.suppress(OSError):
                    stream.close()

    def _stop(self, cause: Cause) -> Stopped:
        stack = [] if self._closed else self._scratch.stack()
        self.close()
        cause = "memory" if self._exit_code == limits.OUT_OF_MEMORY_EXIT else cause
        return Stopped(cause, self._exit_code, stack)

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._outbox.put(None)
            try:
                self._exit_code = self._process.end()
            finally:
                self._scratch.remove()
