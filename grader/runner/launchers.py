"""Two ways to get a fresh worker process: fork one on Linux, spawn one elsewhere."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Protocol

from grader.runner.sandbox import Sandbox, without_secrets

_MARK = "GRADER_WORKER"
# Windows reports an access violation or a stack overflow as an exit code, not as a signal.
_WINDOWS_FAULTS = (0xC0000005, 0xC00000FD)
_PACKAGE_PARENT = str(Path(__file__).parents[2])


@dataclass
class Process:
    pid: int
    requests: IO[bytes]
    replies: IO[bytes]
    end: Callable[[], int | None]  # kills it and all it started; returns its exit code


class Launcher(Protocol):
    def launch(self, backend: str, scratch: str) -> Process: ...
    def close(self) -> None: ...


def default_launcher(sandbox: Sandbox | None = None, compiled: Path | None = None) -> Launcher:
    """Choose how this system starts workers.

    With `compiled`, they share compiled programs in that folder. Give it for trusted answers only.
    """
    return (ForkLauncher if sys.platform == "linux" else SpawnLauncher)(sandbox, compiled)


def _start(
    module: str,
    *arguments: str,
    mark: str,
    sandbox: Sandbox | None,
    compiled: Path | None,
    **options: Any,
) -> subprocess.Popen[bytes]:
    inherited = without_secrets(os.environ) if sandbox else os.environ
    # A verdict must not depend on the JAX settings of the shell that asked for it.
    environment = {
        name: value
        for name, value in inherited.items()
        if not name.startswith("JAX_") or name == "JAX_PLATFORMS"
    }
    environment |= {
        "OPENBLAS_NUM_THREADS": "1",  # a process with threads cannot fork safely
        "NPROC": "2",  # XLA's thread pools, and so its memory, grow with the core count
        "XLA_PYTHON_CLIENT_PREALLOCATE": "false",
        "MPLBACKEND": "agg",
        "PYTHONHASHSEED": "0",
        _MARK: mark,
    }
    if compiled:  # JAX reports a program read from here as a compilation, so counts are the same.
        environment |= {
            "JAX_COMPILATION_CACHE_DIR": str(compiled),
            "JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS": "0",
        }
    # -P keeps a learner's own random.py or jax.py in the current folder from being imported.
    # Importing JAX leaves little garbage, so each module starts the collector only after that.
    program = (
        f"import gc, runpy, sys; gc.disable(); sys.path.append({_PACKAGE_PARENT!r}); "
        f"runpy.run_module({module!r}, run_name='__main__', alter_sys=True)"
    )
    # Out of the terminal's process group, so that Ctrl-C reaches the grader alone.
    if sys.platform == "win32":
        options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
    else:
        options["start_new_session"] = True
    command = [sys.executable, "-P", "-c", program, *arguments]
    return subprocess.Popen(command, env=environment, **options)


class ForkLauncher:
    def __init__(self, sandbox: Sandbox | None = None, compiled: Path | None = None) -> None:
        self._sandbox, self._compiled = sandbox, compiled
        self._start_server()

    def _start_server(self) -> None:
        self._control, theirs = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 - lives as long as the server
        self._mark, self._since, self._forked = uuid.uuid4().hex, time.time(), False
        with theirs, tempfile.TemporaryFile("w+") as plan:
            json.dump(self._sandbox and self._sandbox.plan(), plan)
            plan.seek(0)
            self._server = _start(
                "grader.runner.fork_server",
                str(theirs.fileno()),
                mark=self._mark,
                sandbox=self._sandbox,
                compiled=self._compiled,
                pass_fds=[theirs.fileno()],
                stdin=plan,
                stdout=subprocess.DEVNULL,
                stderr=self._log,
            )

    def launch(self, backend: str, scratch: str) -> Process:
        if self._server.poll() is not None and self._forked:
            self.close()
            self._start_server()
        request_read, request_write = os.pipe()
        reply_read, reply_write = os.pipe()
        try:
            pid = self._ask({"backend": backend, "scratch": scratch}, [request_read, reply_write])
        finally:
            os.close(request_read)
            os.close(reply_write)
        if pid is None:
            os.close(request_write)
            os.close(reply_read)
            self._log.seek(0)
            said = self._log.read().decode(errors="replace").strip().splitlines()
            raise OSError(said[-1] if said else "the fork server ended")
        self._forked = True
        return Process(pid, os.fdopen(request_write, "wb"), os.fdopen(reply_read, "rb"), self._end)

    def _end(self) -> int | None:
        self._control.settimeout(10)
        code = self._ask({}, [])
        if code is None:  # The answer killed or stopped the server.
            self._kill()
        return code

    def _ask(self, request: dict[str, str], descriptors: list[int]) -> int | None:
        try:
            socket.send_fds(self._control, [json.dumps(request).encode()], descriptors)
            return json.loads(self._control.recv(65536) or "null")
        except OSError:
            return None

    def _kill(self) -> None:
        from grader.runner import processes

        self._server.kill()
        self._server.wait()
        processes.kill_marked(_MARK, self._mark, self._since)

    def close(self) -> None:
        self._control.close()
        if not self._forked:
            self._server.kill()  # It may still be importing JAX.
        try:
            self._server.wait(10)
        except subprocess.TimeoutExpired:
            self._kill()
        self._log.close()


class SpawnLauncher:
    """Starts each worker as a new process.

    The only part of a sandbox it has is a bare environment.
    """

    def __init__(self, sandbox: Sandbox | None = None, compiled: Path | None = None) -> None:
        self._sandbox, self._compiled = sandbox, compiled

    def launch(self, backend: str, scratch: str) -> Process:
        from grader.runner import processes

        mark, since = uuid.uuid4().hex, time.time()
        child = _start(
            "grader.runner.child.worker",
            backend,
            scratch,
            str(os.getpid()),
            mark=mark,
            sandbox=self._sandbox,
            compiled=self._compiled,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

        def end() -> int:
            with contextlib.suppress(subprocess.TimeoutExpired):
                child.wait(0.02)  # Let one that is already exiting report its own code.
            processes.kill_all(processes.family(child.pid) if child.poll() is None else [])
            processes.kill_marked(_MARK, mark, since)
            code = child.wait()
            return -signal.SIGSEGV if code in _WINDOWS_FAULTS else code

        assert child.stdin and child.stdout
        return Process(child.pid, child.stdin, child.stdout, end)

    def close(self) -> None:
        pass
