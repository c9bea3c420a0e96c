"""A process that imports JAX once and forks a worker for each answer. Linux only.

It never starts a JAX backend, because a fork after that hangs, and it never sees an answer, a
spec or a seed. It has one worker at a time.
"""

import contextlib
import gc
import json
import os
import signal
import socket
import sys
from pathlib import Path

import psutil

from grader.runner import processes
from grader.runner.child import worker
from grader.runner.confinement.confinement import Confinement
from grader.runner.scratch import remove_folder
from grader.tracing import warming


def serve(control: socket.socket, confinement: Confinement | None) -> None:
    # A process that detaches from its worker comes to this one, which can then end it.
    processes.prctl(processes.PR_SET_CHILD_SUBREAPER, 1)
    warming.import_the_compiler()  # Once here, and not once in every worker.
    warming.search_for_plugins_once()
    warming.prepare_for_lowering()
    gc.freeze()
    gc.enable()
    pid, scratch = 0, ""
    try:
        while True:
            data, descriptors, _, _ = socket.recv_fds(control, 65536, 2)
            if not data:
                return
            request = json.loads(data)
            if request:
                scratch = request["scratch"]
                reply = pid = _fork(control, descriptors, request, confinement)
            else:
                reply = _end_descendants(pid)
                if confinement:
                    confinement.after_answer()
            control.send(json.dumps(reply).encode())
    except OSError:
        pass  # The grader has gone.
    finally:
        _end_descendants(0)
        if scratch:  # A grader that was killed outright could not remove it.
            remove_folder(Path(scratch))


def _fork(
    control: socket.socket,
    descriptors: list[int],
    request: dict[str, str],
    confinement: Confinement | None,
) -> int:
    threads = len(os.listdir("/proc/self/task"))
    if threads != 1:
        sys.exit(f"cannot fork safely with {threads} threads")
    pid = os.fork()
    if pid:
        for descriptor in descriptors:
            os.close(descriptor)
        return pid
    try:
        control.close()
        os.setsid()
        processes.prctl(processes.PR_SET_PDEATHSIG, signal.SIGKILL)
        requests, replies = descriptors
        worker.serve(requests, replies, request["backend"], request["scratch"], confinement)
    finally:
        os._exit(1)


def _end_descendants(worker_pid: int) -> int:
    """Returns the worker's exit code."""
    code = 0
    if worker_pid:
        for kill in (os.killpg, os.kill):
            with contextlib.suppress(ProcessLookupError):
                kill(worker_pid, signal.SIGKILL)
        code = os.waitstatus_to_exitcode(os.waitpid(worker_pid, 0)[1])
    with contextlib.suppress(ChildProcessError):
        while True:
            if os.waitpid(-1, os.WNOHANG)[0] == 0:
                processes.kill_all(psutil.Process().children(recursive=True))
    return code


if __name__ == "__main__":
    plan = json.loads(sys.stdin.read() or "null")
    serve(socket.socket(fileno=int(sys.argv[1])), Confinement(**plan) if plan else None)
    os._exit(0)  # JAX's tidying at exit is slow, and there is nothing to tidy.
