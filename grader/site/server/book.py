"""The pages that a server hands out, even while the book is still being built."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from grader.course.catalog import Course
from grader.course.lessons import front_page
from grader.errors import GraderError, RequestError
from grader.runner import processes
from grader.site.building import require_book_extra
from grader.site.folders import MANUAL, build_folder
from grader.site.freshness import is_up_to_date

_PROGRESS = re.compile(r"\[(\d+)/(\d+)\] ")
# Sphinx makes these from all the other pages.
_NEEDING_THE_WHOLE = ("search.html", "searchindex.js", "genindex.html")


class Book:
    """A site that someone else has built. It is only ever read."""

    def __init__(self, site: Path) -> None:
        if not (site / "index.html").is_file():
            raise RequestError(f"{site} holds no book. Make one with `grader build --out`.")
        self.site = site

    def folder_for(self, path: str) -> Path | None:
        """Return the folder that has a file of the site, or None until that file has been built."""
        return self.site

    def progress(self) -> dict[str, Any] | None:
        return None

    def close(self) -> None:
        pass


class GrowingBook(Book):
    """Drafts each page that is asked for, while the whole book is built at a low priority."""

    def __init__(self, course: Course, say: Callable[[str], None]) -> None:
        require_book_extra()
        self._course, self._say, folder = course, say, build_folder(course)
        self.site = folder / "html"
        folder.mkdir(parents=True, exist_ok=True)
        self._drafts = Path(tempfile.mkdtemp(prefix="grader-draft-"))
        self._front = front_page(course.root)
        self._pages = {
            f"{page}.html": page for page in (self._front, *(each.page for each in course.lessons))
        }
        self._pages |= {lesson.notebook: lesson.page for lesson in course.lessons}
        self._pages["index.html"] = self._front
        self._done = self._total = 0
        self._is_closed, self._lock = False, threading.Lock()
        self._running: list[subprocess.Popen[str]] = []
        self._drafter, self._builder = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._drafted: dict[str, Future[None]] = {}
        first = next((each.page for each in course.lessons if each.number), self._front)
        self._opening = self._draft(self._front, first)
        self._whole = self._builder.submit(self._build_the_rest)

    def folder_for(self, path: str) -> Path | None:
        if self._whole.done() and not self._whole.exception():
            return self.site
        page = self._pages.get(path)
        if page:
            job = self._drafted.get(page) or self._draft(page)
        elif self._needs_the_whole(path):
            job = self._whole
        else:  # A script or a picture, which is there if the page that asks for it is.
            return self._drafts / "html"
        if not job.done():
            return None
        if job.exception() and page:  # The next visit tries again, in case it has been mended.
            del self._drafted[page]
        job.result()
        return self._drafts / "html"

    def _needs_the_whole(self, path: str) -> bool:
        is_a_notebooks_page = (self._course.root / path).with_suffix(".ipynb").is_file()
        return path in _NEEDING_THE_WHOLE or path.startswith(f"{MANUAL}/") or is_a_notebooks_page

    def progress(self) -> dict[str, Any] | None:
        return None if self._whole.done() else {"done": self._done, "total": self._total}

    def _draft(self, *pages: str) -> Future[None]:
        job = self._drafter.submit(self._build, str(self._drafts / "html"), *pages)
        self._drafted |= dict.fromkeys(pages, job)
        return job

    def _build_the_rest(self) -> None:
        self._opening.exception()  # It waits, so that the first lesson has every core.
        try:
            self._build()
        except GraderError as error:
            if not self._is_closed:
                self._say(f"Pages are now built only as you open them.\n{error}")
            raise
        self._say("The whole book is built.")

    def _build(self, *draft: str) -> None:
        program = [sys.executable, "-P", "-m", "grader.site.background_build"]
        with tempfile.TemporaryFile("w+", errors="replace") as errors:
            with self._lock:
                if self._is_closed:
                    raise GraderError("The server is stopping.")
                process = subprocess.Popen(
                    [*program, str(os.getpid()), str(self._course.root), *draft],
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=errors,
                    errors="replace",
                    start_new_session=True,  # Ctrl-C is for the server, which then ends this.
                )
                self._running.append(process)
            with process:
                for line in () if process.stdout is None else process.stdout:
                    if draft or line.startswith("Building "):
                        continue
                    found = _PROGRESS.match(line)
                    if found:
                        self._done, self._total = int(found[1]), int(found[2])
                    else:
                        self._say(line.rstrip())
            if process.returncode:
                errors.seek(0)
                raise GraderError(errors.read().strip() or "The build was stopped.")

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
        for process in self._running:
            if process.poll() is None:
                processes.kill_all(processes.family(process.pid))
        for pool in (self._builder, self._drafter):
            pool.shutdown()
        shutil.rmtree(self._drafts, ignore_errors=True)


def open_book(course: Course, prebuilt: Path | None, say: Callable[[str], None]) -> Book:
    site = build_folder(course) / "html"
    if prebuilt or is_up_to_date(course, site):
        return Book(prebuilt or site)
    book = GrowingBook(course, say)
    say("The book is being built. You can start now: the page that you open comes first.")
    return book
