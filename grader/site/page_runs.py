"""Run the pages' code into the cache from which MyST-NB takes their outputs.

MyST-NB would fill that cache itself, but one page at a time, and it would keep the outputs for as
long as the code is the same. We also run a page again when a file or library that it used changes.
"""

import hashlib
import os
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, dataclass
from pathlib import Path

import filelock
from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from nbformat import NotebookNode

from grader.course.catalog import Course
from grader.course.libraries import installed_version
from grader.site.folders import build_folder
from grader.site.kernels import build_platforms, kernels_at_once, run_notebook

_PACKAGE = Path(__file__).parents[1]
_LIBRARIES = ("jax", "jaxlib", "numpy", "scipy", "matplotlib", "ipython")


@dataclass(frozen=True)
class CodePage:
    name: str
    path: Path
    notebook: NotebookNode


@dataclass(frozen=True)
class RunInputs:
    """What a page's outputs depend on, besides its code."""

    versions: list[str | None]
    files: dict[str, str | None]  # The digest of each file that the code used, by its path.

    def are_current(self, course: Course, page: str) -> bool:
        has_same_files = all(_digest(path) == digest for path, digest in self.files.items())
        return has_same_files and self.versions == _versions(course, page)


@dataclass(frozen=True)
class PageRun:
    page: str
    inputs: RunInputs
    was_cached: bool


def outputs_folder(course: Course) -> Path:
    return build_folder(course) / "outputs"


class PageRunner:
    def __init__(self, course: Course, *, timeout: int | None, allow_errors: bool) -> None:
        self._course, self._timeout, self._allow_errors = course, timeout, allow_errors
        self._stop = threading.Event()
        self._cache = get_cache(outputs_folder(course))
        with self._lock("cache"):  # The first use creates its tables.
            self._cache.list_cache_records()

    def run_all(self, pages: Sequence[CodePage]) -> Iterator[PageRun]:
        """Yields each page's run as it ends. The first failure stops the others."""
        pool = ThreadPoolExecutor(kernels_at_once())
        try:
            for job in as_completed([pool.submit(self._run_if_stale, page) for page in pages]):
                yield job.result()
        finally:
            self._stop.set()
            pool.shutdown(cancel_futures=True)

    def _run_if_stale(self, page: CodePage) -> PageRun:
        with self._lock(f"pages/{page.name}"):  # A server's draft may be running it too.
            inputs = self._cached_inputs(page)
            if inputs and inputs.are_current(self._course, page.name):
                return PageRun(page.name, inputs, was_cached=True)
            return PageRun(page.name, self._run(page), was_cached=False)

    def _cached_inputs(self, page: CodePage) -> RunInputs | None:
        try:
            record = self._cache.match_cache_notebook(page.notebook)
        except KeyError:
            return None
        # The cache matches by code alone, but a tag such as `raises-exception` changes a run too.
        if record.data.get("tags") != _tags(page.notebook):
            return None
        return RunInputs(**record.data["inputs"])

    def _run(self, page: CodePage) -> RunInputs:
        used = run_notebook(
            page.notebook,
            page.path,
            watched=(_PACKAGE, self._course.root),
            timeout=self._timeout,
            allow_errors=self._allow_errors,
            stop=self._stop,
        )
        files = {path: _digest(path) for path in used if _can_change_outputs(Path(path))}
        inputs = RunInputs(_versions(self._course, page.name), files)
        data = {"inputs": asdict(inputs), "tags": _tags(page.notebook)}
        bundle = CacheBundleIn(page.notebook, str(page.path), data=data)
        # jupyter-cache 1.0 trims itself after each write, and drops a record made meanwhile.
        with self._lock("cache"):
            self._cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
        return inputs

    def _lock(self, name: str) -> filelock.BaseFileLock:
        return filelock.FileLock(build_folder(self._course) / "locks" / f"{name}.lock")


def _tags(notebook: NotebookNode) -> list[list[str]]:
    return [cell.metadata.get("tags", []) for cell in notebook.cells if cell.cell_type == "code"]


def _can_change_outputs(path: Path) -> bool:
    if path.is_relative_to(_PACKAGE):
        return path.parent != Path(__file__).parent  # This package only watches the kernel.
    return "site-packages" not in path.parts  # Their versions speak for the libraries in `.venv`.


def _versions(course: Course, page: str) -> list[str | None]:
    libraries = (*_LIBRARIES, *course.libraries_of(page))
    return [str(_PACKAGE), sys.version, build_platforms(), *map(installed_version, libraries)]


def _digest(path: str) -> str | None:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest() if os.path.isfile(path) else None
