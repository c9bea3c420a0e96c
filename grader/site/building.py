"""Build the book with Jupyter Book."""

import contextlib
import hashlib
import importlib.util
import json
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from grader.course.catalog import Course
from grader.course.documents import read_text
from grader.errors import CourseError, RequestError
from grader.files import write_atomically
from grader.site.blocks import parse_lesson
from grader.site.notebooks import has_blocks


def build_site(course: Course, out: Path | None = None) -> Path:
    """Only pages that changed since the last build are run again."""
    if importlib.util.find_spec("jupyter_book") is None:
        raise RequestError(
            "Building the book needs the `book` extra. In the course's repository, run: "
            'pip install ".[book]"'
        )
    if out and out.exists() and not (out.is_dir() and _is_site_or_empty(out)):
        raise RequestError(f"{out} holds other files. Name a new or empty folder for the site.")
    from jupyter_book.sphinx import build_sphinx

    for lesson in course.lessons:  # A slip is reported here, where it needs no Sphinx traceback.
        if has_blocks(text := read_text(lesson.path)):
            parse_lesson(text, lesson.path)
    site = _build_folder(course) / "html"
    with _plain_kernels(site.parent / "ipython"):
        status = build_sphinx(
            course.root,
            site,
            noconfig=True,
            path_config=str(course.root / "_config.yml"),
            confoverrides={
                "external_toc_path": (course.root / "_toc.yml").as_posix(),
                "latex_individualpages": False,
            },
            warningiserror=True,
            keep_going=True,
            jobs=min(os.cpu_count() or 1, 4) if sys.platform == "linux" else 1,
        )
    if isinstance(status, KeyboardInterrupt):
        raise status
    if status:
        raise CourseError("The book did not build. The messages above say where it failed.")
    if out and out.resolve() != site:
        shutil.copytree(site, out, dirs_exist_ok=True)
    return out or site


@contextlib.contextmanager
def _plain_kernels(folder: Path) -> Iterator[None]:
    """Lessons run without the user's IPython start-up files, and add nothing to their history."""
    settings = {"IPKernelApp": {"log_level": "ERROR"}, "HistoryManager": {"enabled": False}}
    write_atomically(folder / "profile_default/ipython_kernel_config.json", json.dumps(settings))
    before = os.environ.copy()
    os.environ["IPYTHONDIR"] = str(folder)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


def _is_site_or_empty(folder: Path) -> bool:
    return (folder / ".buildinfo").exists() or all(p.name.startswith(".") for p in folder.iterdir())


def _build_folder(course: Course) -> Path:
    if course.root.name != "_course":
        return course.root / "_build"
    import platformdirs

    # The installed package is no place to write.
    name = hashlib.sha256(bytes(course.root)).hexdigest()[:12]
    return Path(platformdirs.user_cache_dir("jax-tracing-course")) / name
