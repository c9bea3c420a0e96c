"""Run jobs on a Dask cluster. Its workers need the grader, but no shared disk and no course."""

import contextlib
import functools
import logging
import queue
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import distributed

from grader.course.catalog import Course, shipped_root
from grader.errors import GraderError, RequestError, RunnerError
from grader.parallel.executor import GradingExecutor
from grader.parallel.worker import Platform, Setup, Worker, current_platform
from grader.runner.sandbox import missing_protections
from grader.words import listing

_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 300


def _files_to_send(setup: Setup) -> dict[str, bytes]:
    """A class is graded without the solutions. Verifying them also needs the lessons."""
    root = setup.course.root
    folders = ("exercises", "solutions") if setup.runs_samples else ("exercises",)
    paths = [path for folder in folders for path in (root / folder).rglob("*")]
    if setup.runs_samples:
        paths += [root / "_toc.yml", *(lesson.path for lesson in setup.course.lessons)]
    wanted = (path for path in paths if path.is_file() and "__pycache__" not in path.parts)
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in wanted}
    return {"_toc.yml": b"root: index\n"} | files


class _Workers(distributed.WorkerPlugin):
    """Dask gives one to each of its processes, also to those that join late or restart."""

    def __init__(self, name: str, setup: Setup) -> None:
        self.name, self._setup, self._files = name, setup, _files_to_send(setup)

    def setup(self, worker: Any) -> None:
        # Dask clears this folder away even after a worker that was killed.
        self._root = Path(tempfile.mkdtemp(prefix="course-", dir=worker.local_directory))
        for name, data in self._files.items():
            (self._root / name).parent.mkdir(parents=True, exist_ok=True)
            (self._root / name).write_bytes(data)
        hidden = self._setup.hidden
        if hidden is not None:
            hidden = (*hidden, Path(worker.local_directory).parent, shipped_root())
        self._setup = replace(self._setup, course=Course(self._root), hidden=hidden)
        self._idle: queue.SimpleQueue[Worker] = queue.SimpleQueue()
        self._all: list[Worker] = []
        self._accelerator, self._is_leaving = threading.Lock(), False

    def teardown(self, worker: Any) -> None:
        self._is_leaving = True
        for each in self._all:
            each.close()
        shutil.rmtree(self._root, ignore_errors=True)

    def run(self, job: Callable[[], Any], platform: Platform | None) -> Any:
        """Refuses if this process would grade with anything other than `platform`."""
        is_on_cpu = platform is None or platform.backend == "cpu"
        with contextlib.nullcontext() if is_on_cpu else self._accelerator, self._worker() as worker:
            if platform and (own := worker.run(current_platform)) != platform:
                raise RequestError(_differ([platform, own]))
            try:
                return worker.run(job)
            finally:
                if self._is_leaving:  # This process ended the answer, which is not to blame.
                    worker.close()
                    raise distributed.Reschedule

    @contextlib.contextmanager
    def _worker(self) -> Iterator[Worker]:
        if self._setup.hidden is not None and (missing := missing_protections()):
            raise RequestError(
                f"A worker of the cluster cannot confine answers. {' '.join(missing)} "
                "To grade there all the same, add --no-sandbox."
            )
        try:
            worker = self._idle.get_nowait()
        except queue.Empty:
            worker = Worker(self._setup)
            self._all.append(worker)
        try:
            yield worker
        finally:
            self._idle.put(worker)


def _run(name: str, job: Callable[[], Any], platform: Platform | None = None) -> Any:
    try:
        return cast(_Workers, distributed.get_worker().plugins[name]).run(job, platform)
    except GraderError as error:  # It is returned, or Dask's worker would log a traceback.
        return error


def _differ(platforms: list[Platform]) -> str:
    kinds = sorted({f"JAX {p.jax} on {p.backend} with grader {p.grader}" for p in platforms})
    return f"The cluster's workers differ: {listing(kinds)}. Install the same on all of them."


class ClusterExecutor(GradingExecutor):
    def __init__(self, setup: Setup, address: str, name: str) -> None:
        self._address, self._name = address, name
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        try:
            self._client = distributed.Client(
                address, timeout=_CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise RequestError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
        try:
            self.platform = self._prepare(setup)
        except BaseException:
            self.shutdown()
            raise
        self._staffed = time.monotonic()

    def _prepare(self, setup: Setup) -> Platform:
        client = self._client
        threads = client.nthreads()
        if not threads:
            raise RequestError(f"The cluster at {self._address} has no workers yet.")
        self.size = sum(threads.values())
        try:
            client.register_plugin(_Workers(self._name, setup))
            asked = [
                client.submit(
                    _run,
                    self._name,
                    current_platform,
                    workers=[w],
                    allow_other_workers=True,
                    pure=False,
                )
                for w in threads
            ]
            replies = client.gather(asked)
        except Exception as error:  # Dask hands on whatever a worker or the scheduler raised.
            raise RequestError(
                f"The cluster at {self._address} cannot run the grader: {error}. Install this "
                "version of it, with the `cluster` extra, on the scheduler and every worker."
            ) from None
        for reply in replies:
            if isinstance(reply, GraderError):
                raise reply
        if len(set(replies)) > 1:
            raise RequestError(_differ(replies))
        return replies[0]

    def submit(self, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        self._require_scheduler()
        reply: Future[Any] = Future()

        # Dask's own executor does this too, but prints tracebacks when a run is stopped.
        def hand_over(done: distributed.Future) -> None:
            try:
                value = done.result()
            except BaseException as error:
                value = RunnerError(f"The cluster gave up on it: {error!r}")
            if isinstance(value, GraderError):
                reply.set_exception(value)
            else:
                reply.set_result(value)

        call = functools.partial(job, *args, **kwargs)
        running = self._client.submit(_run, self._name, call, self.platform, pure=False)
        # A fetch never returns if the client closes under it, and Python's exit would wait for
        # Dask's own thread.
        running.add_done_callback(
            lambda done: threading.Thread(target=hand_over, args=[done], daemon=True).start()
        )
        return reply

    def require_workers(self) -> None:
        self._require_scheduler()
        try:
            threads = sum(self._client.nthreads().values())
        except OSError:
            raise self._lost("its scheduler") from None
        if threads:
            self.size, self._staffed = threads, time.monotonic()
        elif time.monotonic() - self._staffed > _SECONDS_WITHOUT_WORKERS:
            raise self._lost("all its workers")

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise self._lost("its scheduler")

    def _lost(self, what: str) -> RequestError:
        return RequestError(
            f"The cluster at {self._address} has lost {what}. "
            "The results so far are kept: run the command again to go on."
        )

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self._client.status == "running":
            with contextlib.suppress(Exception):  # The cluster may be going down.
                self._client.unregister_worker_plugin(self._name)
        self._client.close()
