"""Run one notebook in a kernel of its own, with nbclient."""

import contextlib
import json
import os
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from pathlib import Path
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from traitlets.config import Config

from grader.errors import CourseError
from grader.parallel.executor import usable_cores

# A socket's path may have about 100 bytes, and its name takes some.
_LONGEST_SOCKET_FOLDER = 80


class FailedCell(CourseError):
    """A cell raised, ran out of time or killed its kernel."""

    def __init__(self, page: str, source: str, error_name: str, message: str) -> None:
        super().__init__(f"This cell of {page} failed:\n\n{source}\n\n{error_name}: {message}")
        self.error_name = error_name


def build_platforms() -> str:
    """Unless asked, a build leaves the accelerator to whoever is checking answers meanwhile."""
    return os.environ.get("JAX_PLATFORMS") or "cpu"


def kernels_at_once() -> int:
    if "tpu" in build_platforms():  # One process owns a TPU.
        return 1
    # One more than the cores, since each kernel spends a while waiting for messages.
    return min(usable_cores() + 1, 6)


@contextlib.contextmanager
def kernel_config() -> Iterator[Config]:
    """Settings under which a kernel listens on socket files, where the system has them.

    Jupyter picks a kernel's ports a second before the kernel binds them. So one of several kernels
    that start together may find its port taken, and die.
    """
    with tempfile.TemporaryDirectory() as folder:
        config = Config()
        if sys.platform != "win32" and len(os.fsencode(folder)) <= _LONGEST_SOCKET_FOLDER:
            config.KernelManager.transport = "ipc"
            config.KernelManager.ip = os.path.join(folder, "kernel")
        yield config


def run_notebook(
    notebook: NotebookNode,
    path: Path,
    *,
    watched: Sequence[Path] = (),
    timeout: int | None = None,
    allow_errors: bool = False,
    stop: threading.Event | None = None,
) -> list[str]:
    """Runs the notebook in the folder of `path`, and leaves the outputs in its cells.

    Returns the files under the `watched` folders that the cells opened or imported. Once `stop`
    is set, no further cell is started.
    """
    started: list[str] = []

    def before_cell(cell: NotebookNode, **_: Any) -> None:
        if stop and stop.is_set():
            raise CancelledError
        started.append(cell.source)

    with tempfile.TemporaryDirectory() as scratch, kernel_config() as config:
        report = Path(scratch, "used.json")
        report.write_text("[]")
        client = NotebookClient(
            notebook,
            config=config,
            timeout=timeout,
            allow_errors=allow_errors,
            record_timing=False,
            resources={"metadata": {"path": str(path.parent)}},
            extra_arguments=["--log-level=ERROR", _watching(watched, report)],
            on_cell_execute=before_cell,
        )
        try:
            client.execute(env=_environment(scratch))
        except CellExecutionError as error:
            raise FailedCell(str(path), started[-1], error.ename, error.evalue) from None
        except CellTimeoutError:
            reason = f"it was still running after {timeout} s"
            raise FailedCell(str(path), started[-1], "Timeout", reason) from None
        except DeadKernelError:
            raise FailedCell(str(path), started[-1], "Crash", "its kernel died") from None
        return list(json.loads(report.read_text("utf-8")))


def _watching(folders: Sequence[Path], report: Path) -> str:
    """The kernel's option that starts `opened_files.watch`, and leaves no name for cells to see."""
    arguments = f"get_ipython(), {tuple(map(str, folders))!r}, {str(report)!r}"
    call = f"__import__('grader.site.opened_files').site.opened_files.watch({arguments})"
    return f"--IPKernelApp.code_to_run={call}"


def _environment(scratch: str) -> dict[str, str]:
    return os.environ | {
        "IPYTHONDIR": scratch,  # The user's start-up files and history are left alone.
        "TF_CPP_MIN_LOG_LEVEL": "3",  # XLA would log the failures that lessons cause on purpose.
        "JAX_PLATFORMS": build_platforms(),
        "XLA_PYTHON_CLIENT_PREALLOCATE": "false",  # Else each kernel reserves 75% of a GPU.
    }
