"""Grade on a Dask cluster. Its workers need the grader, but no shared disk and no course."""

import contextlib
import logging
import queue
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

import distributed

from grader.classroom.intake.answers import Found
from grader.classroom.pools.bench import Bench, Platform, Setup, Verdict
from grader.course.catalog import Course, shipped_root
from grader.course.tasks import Task
from grader.errors import GraderError, RequestError
from grader.runner.sandbox import missing_protections
from grader.submission.answer import Answer
from grader.words import listing

_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 300


class _Benches(distributed.WorkerPlugin):
    """Dask gives one to each worker, also to those that join late or restart."""

    def __init__(self, name: str, setup: Setup) -> None:
        self.name, self._setup = name, setup
        self._files = {
            path.relative_to(setup.course.root).as_posix(): path.read_bytes()
            for path in (setup.course.root / "exercises").rglob("*")
            if path.is_file() and "__pycache__" not in path.parts
        }

    def setup(self, worker: Any) -> None:
        # Dask clears this folder away even after a worker that was killed.
        self._root = Path(tempfile.mkdtemp(prefix="course-", dir=worker.local_directory))
        for name, data in {**self._files, "_toc.yml": b"root: index\n"}.items():
            (self._root / name).parent.mkdir(parents=True, exist_ok=True)
            (self._root / name).write_bytes(data)
        hidden = self._setup.hidden
        if hidden is not None:
            hidden = (*hidden, Path(worker.local_directory).parent, shipped_root())
        self._setup = replace(self._setup, course=Course(self._root), hidden=hidden)
        self._idle: queue.SimpleQueue[Bench] = queue.SimpleQueue()
        self._all: list[Bench] = []
        self._reader = Bench(self._setup)
        self._accelerator, self._is_leaving = threading.Lock(), False

    def teardown(self, worker: Any) -> None:
        self._is_leaving = True
        for bench in self._all:
            bench.close()
        shutil.rmtree(self._root, ignore_errors=True)

    def platform(self) -> Platform:
        bench = self._take()
        try:
            return bench.platform()
        finally:
            self._idle.put(bench)

    def read(self, packed: bytes, exercises: Sequence[str]) -> Found:
        return self._reader.read(packed, exercises)

    def grade(self, task: Task, attempts: Sequence[Answer], platform: Platform) -> Verdict:
        with contextlib.nullcontext() if platform.backend == "cpu" else self._accelerator:
            bench = self._take()
            try:
                if bench.platform() != platform:
                    return Verdict(fault=_differ([platform, bench.platform()]))
                verdict = bench.grade(task, attempts)
            finally:
                self._idle.put(bench)
        if self._is_leaving:  # It was this worker that ended the answer, not the answer itself.
            bench.close()
            raise distributed.Reschedule
        return verdict

    def _take(self) -> Bench:
        if self._setup.hidden is not None and (missing := missing_protections()):
            raise RequestError(
                f"A worker of the cluster cannot confine answers. {' '.join(missing)} "
                "To grade there all the same, add --no-sandbox."
            )
        try:
            return self._idle.get_nowait()
        except queue.Empty:
            self._all.append(bench := Bench(self._setup))
            return bench


def _benches(name: str) -> _Benches:
    return cast(_Benches, distributed.get_worker().plugins[name])


def _platform(name: str) -> Platform | GraderError:
    try:
        return _benches(name).platform()
    except GraderError as error:  # Returned, or the worker would log a traceback.
        return error


def _read(name: str, packed: bytes, exercises: Sequence[str]) -> Found:
    return _benches(name).read(packed, exercises)


def _grade(name: str, task: Task, attempts: Sequence[Answer], platform: Platform) -> Verdict:
    try:
        return _benches(name).grade(task, attempts, platform)
    except GraderError as error:
        return Verdict(fault=str(error))


def _differ(platforms: list[Platform]) -> str:
    kinds = sorted({f"JAX {p.jax} on {p.backend} with grader {p.grader}" for p in platforms})
    return f"The cluster's workers differ: {listing(kinds)}. Install the same on all of them."


class ClusterPool:
    """A run that takes the `name` of one that was killed clears up after it."""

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
            self.close()
            raise
        self._staffed = time.monotonic()

    def _prepare(self, setup: Setup) -> Platform:
        client = self._client
        if not (threads := client.nthreads()):
            raise RequestError(f"The cluster at {self._address} has no workers yet.")
        self.size = sum(threads.values())
        try:
            client.register_plugin(_Benches(self._name, setup))
            asked = [
                client.submit(
                    _platform, self._name, workers=[w], allow_other_workers=True, pure=False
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

    def read(self, packed: bytes, exercises: Sequence[str]) -> Future[Found]:
        return self._start(_read, packed, exercises)

    def submit(self, task: Task, attempts: Sequence[Answer]) -> Future[Verdict]:
        return self._start(_grade, task, attempts, self.platform)

    def _start(self, job: Callable[..., Any], *arguments: Any) -> Future[Any]:
        self._require_scheduler()
        reply: Future[Any] = Future()

        # Dask's own executor does this too, but prints tracebacks when a run is stopped.
        def hand_over(done: distributed.Future) -> None:
            try:
                reply.set_result(done.result())
            except BaseException as error:
                reply.set_exception(RuntimeError(f"the cluster gave up on it: {error!r}"))

        # A fetch never returns if the client closes under it, and Python's exit would wait for
        # Dask's own thread.
        self._client.submit(job, self._name, *arguments, pure=False).add_done_callback(
            lambda done: threading.Thread(target=hand_over, args=[done], daemon=True).start()
        )
        return reply

    def check(self) -> None:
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

    def close(self) -> None:
        if self._client.status == "running":
            with contextlib.suppress(Exception):  # The cluster may be going down.
                self._client.unregister_worker_plugin(self._name)
        self._client.close()
