"""A worker in a process of its own, so that judging is not held to one core by Python's lock.

Both ends are the grader's, so they talk in pickle. No answer runs in either.
"""

import _thread
import contextlib
import importlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from grader.errors import GraderError, RunnerError
from grader.parallel.worker import Setup, Worker

# -P, or a student's random.py in the current folder would be imported, outside the sandbox.
_PROGRAM = (
    f"import sys; sys.path.append({str(Path(__file__).parents[2])!r}); "
    f"from {__name__} import serve; serve()"
)
_SECONDS_TO_END = 15


class WorkerDied(Exception):
    pass


class WorkerProcess:
    def __init__(self, setup: Setup) -> None:
        # Out of the terminal's process group, so that Ctrl-C reaches the grader alone.
        apart: dict[str, Any] = {"start_new_session": True}
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # Each has one core.
            **apart,
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._unsent = pickle.dumps(setup)

    def run(self, job: Callable[[], Any]) -> tuple[Any, GraderError | None]:
        """Returns the job's value and None, or None and the error that it raised."""
        request, self._unsent = self._unsent + pickle.dumps(job), b""
        try:
            self._requests.write(request)
            self._requests.flush()
            return pickle.load(self._replies)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise WorkerDied from None

    def dismiss(self) -> None:
        """Have the worker drop its answer, clear up and end, as it does if the grader is killed."""
        with contextlib.suppress(OSError):
            self._requests.close()

    def close(self) -> None:
        self.dismiss()
        try:
            self._process.wait(_SECONDS_TO_END)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._replies.close()


def serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A spec may print.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    busy = threading.Event()

    def listen(stream: IO[bytes]) -> None:
        try:
            with contextlib.suppress(EOFError, pickle.UnpicklingError):
                while True:
                    requests.put(pickle.load(stream))
        finally:
            requests.put(None)
            if busy.is_set():
                _thread.interrupt_main()

    # On Windows, importing NumPy can hang while another thread waits on stdin.
    if sys.platform == "win32":
        importlib.import_module("numpy")
    threading.Thread(target=listen, args=(sys.stdin.buffer,), daemon=True).start()
    with contextlib.suppress(KeyboardInterrupt, BrokenPipeError), contextlib.ExitStack() as stack:
        setup = requests.get()
        worker = setup and stack.enter_context(contextlib.closing(Worker(setup)))
        while worker and (job := requests.get()):
            busy.set()
            if not requests.empty():  # Only the last word can follow a request unanswered.
                break
            reply = _outcome(worker, job)
            busy.clear()
            replies.write(pickle.dumps(reply))
            replies.flush()
    os._exit(0)  # The listener may hold stdin's lock, which Python's own exit would wait for.


def _outcome(worker: Worker, job: Callable[[], Any]) -> tuple[Any, GraderError | None]:
    try:
        return worker.run(job), None
    except GraderError as error:
        return None, error
    except Exception as error:  # Not every error survives pickling, so this one goes as text.
        return None, RunnerError(f"The grader failed: {error!r}")
