"""A conversation with one worker, which ends in time whatever the worker does."""

import contextlib
import queue
import re
import shutil
import tempfile
import threading
import time
from pathlib import Path
from typing import Any, Literal, TypeVar

from grader.errors import RunnerError
from grader.runner import limits, processes, wire
from grader.runner.launchers import Launcher
from grader.runner.messages import Ready
from grader.tracing.places import Place

Reply = TypeVar("Reply")
Cause = Literal["timeout", "memory", "exit", "garbled"]
_POLL_SECONDS = 0.2
_STACK_LINE = re.compile(r'File "(.*)", line (\d+)')


class Stopped(Exception):
    """The worker will not answer again."""

    def __init__(self, cause: Cause, exit_code: int | None, stack: list[Place]) -> None:
        super().__init__(cause)
        self.cause, self.exit_code, self.stack = cause, exit_code, stack


class BackendUnavailable(Exception):
    pass


class Session:
    def __init__(self, launcher: Launcher, backend: str) -> None:
        self._scratch = Path(tempfile.mkdtemp(prefix="grader-"))
        try:
            self._process = launcher.launch(backend, str(self._scratch))
        except BaseException:
            shutil.rmtree(self._scratch, ignore_errors=True)
            raise
        self._exit_code: int | None = None
        self._closed = False
        self._ready: Ready | None = None
        self._deadline = 0.0
        self._memory = limits.ACCELERATOR_MEMORY_BYTES
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        # A pipe can block in either direction, and only a thread can wait on one on Windows.
        threading.Thread(target=self._converse, daemon=True).start()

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
        self._deadline = time.monotonic() + seconds

    def ask(self, expected: type[Reply], probe: str, /, **arguments: Any) -> Reply:
        self._outbox.put(wire.pack((probe, arguments)))
        reply = self._reply()
        if isinstance(reply, str):
            raise RunnerError(f"the probe '{probe}' failed: {reply}")
        if not isinstance(reply, expected):
            raise self._stop("garbled")
        return reply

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
        if not self.is_alive() and self._inbox.empty():
            raise self._stop("exit")  # Something that it forked still holds the pipe open.
        if processes.resident_bytes(self._process.pid) > self._memory:
            raise self._stop("memory")
        if time.monotonic() > self._deadline:
            raise self._stop("timeout")

    def _converse(self) -> None:
        requests, replies = self._process.requests, self._process.replies
        try:
            self._inbox.put(wire.receive(replies))
            while (request := self._outbox.get()) is not None:
                requests.write(request)
                requests.flush()
                self._inbox.put(wire.receive(replies))
        except (OSError, EOFError, wire.WireError) as error:
            self._inbox.put(error)
        finally:
            for stream in (requests, replies):
                with contextlib.suppress(OSError):
                    stream.close()

    def _stop(self, cause: Cause) -> Stopped:
        try:
            with (self._scratch / limits.STACK_FILE).open(errors="replace") as dump:
                frames = _STACK_LINE.findall(dump.read(100_000))
        except OSError:
            frames = []
        self.close()
        cause = "memory" if self._exit_code == limits.OUT_OF_MEMORY_EXIT else cause
        return Stopped(cause, self._exit_code, [Place(file, int(line)) for file, line in frames])

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._outbox.put(None)
            try:
                self._exit_code = self._process.end()
            finally:
                shutil.rmtree(self._scratch, ignore_errors=True)
