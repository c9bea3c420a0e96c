"""A worker's life: start a backend, then answer the grader's probes until it is killed."""

import faulthandler
import gc
import os
import signal
import sys
import threading
import time
from collections import deque
from pathlib import Path
from typing import TYPE_CHECKING, Any

import jax

from grader.runner import limits, processes, wire
from grader.runner.child import compiled_programs
from grader.runner.child.accelerators import warnings_of_jax, why_no_accelerator
from grader.runner.child.probes import Probes, compile_something
from grader.runner.messages import Ready
from grader.runner.scratch import remove_folder
from grader.tracing import jax_settings
from grader.words import shorten

if TYPE_CHECKING:
    from grader.runner.confinement.confinement import Confinement


def serve(
    request_descriptor: int,
    reply_descriptor: int,
    backend: str,
    scratch: str,
    confinement: "Confinement | None" = None,
) -> None:
    """A `backend` such as "cpu:4" asks for that many virtual devices."""
    requests, replies = os.fdopen(request_descriptor, "rb"), os.fdopen(reply_descriptor, "wb")
    null = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1, 2):
        os.dup2(null, standard)
    os.chdir(scratch)
    stack_file = os.open(limits.STACK_FILE, os.O_WRONLY | os.O_CREAT)
    faulthandler.enable(stack_file)
    if sys.platform != "win32":
        signal.signal(signal.SIGUSR1, signal.SIG_DFL)
        faulthandler.register(signal.SIGUSR1, stack_file, chain=True)
    pid = os.getpid()
    backend, _, virtual_devices = backend.partition(":")

    def reply(value: Any) -> None:
        if os.getpid() != pid:  # The answer forked, and the copy came back here.
            os._exit(0)
        replies.write(wire.pack(value))
        replies.flush()

    try:
        if confinement:
            confinement.before_backend(backend, scratch)
            processes.prctl(processes.PR_SET_PDEATHSIG, signal.SIGKILL)  # A new uid clears it.
        if virtual_devices:
            jax.config.update("jax_num_cpu_devices", int(virtual_devices))
        ready = _start_backend(backend)
        if confinement:
            confinement.before_answer(ready.backend)
            if confinement.compiled and ready.backend == "cpu":
                compiled_programs.read_from(confinement.compiled)
    except Exception as error:
        reply(shorten(" ".join(str(error).split()) or "JAX could not start it", 200))
        wire.receive(requests)  # Stay until the reason has been read.
        return
    jax_settings.keep_whole_tracebacks()
    probes = Probes(stack_file)
    reply(ready)
    waiting: deque[Any] = deque()
    while True:
        try:
            while not waiting:  # All of a batch is read first, or both pipes could fill up.
                waiting.extend(wire.receive(requests) for _ in range(wire.receive(requests)))
            probe, arguments = waiting.popleft()
            reply(getattr(probes, probe)(**arguments))
        except MemoryError:  # The answer holds so much that there is no room to describe it.
            os._exit(limits.OUT_OF_MEMORY_EXIT)
        except EOFError:
            return
        except Exception as error:
            reply(f"{type(error).__name__}: {error}")


def _start_backend(backend: str) -> Ready:
    if backend != "auto":
        # Host callbacks need the CPU backend beside an accelerator, so name none for those.
        jax.config.update("jax_platforms", "cpu" if backend == "cpu" else None)
    with warnings_of_jax() as warned:
        devices = jax.devices(None if backend == "auto" else backend)
    device = devices[0]
    if device != jax.devices()[0]:
        jax.config.update("jax_default_device", device)
    if device.platform == "cpu":
        _limit_memory()
    else:
        jax.config.update("jax_default_matmul_precision", "highest")
        compile_something(jax.jit)  # A busy accelerator fails here, not in the answer.
    reason = why_no_accelerator(warned) if (backend, device.platform) == ("auto", "cpu") else ""
    return Ready(jax.__version__, device.platform, device.device_kind, len(devices), reason)


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        processes.lower_limit(resource.RLIMIT_DATA, limits.MEMORY_BYTES)
        processes.lower_limit(resource.RLIMIT_CORE, 0)


def _exit_with(parent: int, scratch: str) -> None:
    while not processes.has_ended(parent):
        time.sleep(0.5)
    remove_folder(Path(scratch))  # A grader that was killed outright could not.
    processes.kill_all(reversed(processes.family(os.getpid())))


if __name__ == "__main__":
    gc.freeze()
    gc.enable()
    threading.Thread(target=_exit_with, args=(int(sys.argv[3]), sys.argv[2]), daemon=True).start()
    serve(os.dup(0), os.dup(1), sys.argv[1], sys.argv[2])
