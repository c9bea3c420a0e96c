"""Build the book with Jupyter Book."""

import contextlib
import importlib.util
import io
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from grader.authoring import leaks
from grader.authoring.known_assignments import known_assignments
from grader.course.catalog import Course
from grader.errors import CourseError, GraderError, RequestError
from grader.files import write_atomically
from grader.site import publishing
from grader.site.folders import MANUAL, build_folder, manual_folder
from grader.site.freshness import sources_digest, stamp_path
from grader.site.model_answers import with_model_answers
from grader.site.page_assets import write_page_assets

_NEEDED = ("hatchling", "jupyter_book", "jupyter_server", "jupyterlab", "platformdirs")


def require_book_extra() -> None:
    if not all(map(importlib.util.find_spec, _NEEDED)):
        raise RequestError(
            "Building and serving the book need the `book` extra. In the course's repository, "
            'run: pip install -c grader/requirements.lock ".[book]"'
        )


def build_site(
    course: Course,
    out: Path | None = None,
    *,
    solutions: bool = False,
    is_for_publishing: bool = False,
    say: Callable[[str], None] = print,
) -> Path:
    """Only pages that changed since the last build are run again.

    A site that is for publishing carries the course's wheel, and is searched for
    the secrets of all the course's assignments.
    """
    require_book_extra()
    secrets = leaks.assignment_secrets(known_assignments(course)) if is_for_publishing else []
    if out and out.exists() and not (out.is_dir() and _is_site_or_empty(out)):
        raise RequestError(f"{out} holds other files. Name a new or empty folder for the site.")
    if solutions and not with_model_answers(course):
        raise RequestError(f"{course.root} has no solutions to publish.")
    site = build_folder(course) / "html"
    with _sole_builder(site.parent, say):
        # This comes first, since it may refuse the build.
        packaged = publishing.wheel_files(course) if is_for_publishing else None
        sources, stamp = sources_digest(course), stamp_path(site)
        stamp.unlink(missing_ok=True)
        run_sphinx(course, site)
        build_manual(course, site)
        _require_no_secret(site, secrets)
        is_copied = bool(out and out.resolve() != site)
        if is_copied:
            site = Path(shutil.copytree(site, str(out), dirs_exist_ok=True))
        wheel = publishing.write_wheel(packaged, site) if packaged else None
        if is_for_publishing:
            publishing.write_missing_page(course, site)
            publishing.write_preview(course, site)
        notes = write_page_assets(course, site, solutions=solutions, wheel=wheel)
        for note in notes:
            say(note)
        _require_no_secret(site, secrets)
        if not (is_copied or notes or solutions):
            write_atomically(stamp, sources)
    return site


def _require_no_secret(site: Path, secrets: Sequence[leaks.Secret]) -> None:
    if not secrets:
        return
    paths = [
        p
        for p in sorted(site.rglob("*"))
        # The wheel's files are searched before it is made.
        if p.is_file() and ".git" not in p.relative_to(site).parts and p.suffix != ".whl"
    ]
    contents = ((path.relative_to(site).as_posix(), path.read_bytes()) for path in paths)
    found = leaks.find_leaks(contents, secrets)
    if found:
        # Sphinx could not mend a site that lacks only some files, such as its search index.
        for path in paths:
            if path.name == ".buildinfo" or not path.relative_to(site).as_posix().startswith("."):
                path.unlink()
    leaks.refuse("The site was not kept", found)


def run_sphinx(course: Course, site: Path, drafted: Sequence[str] = ()) -> None:
    """Build the course's pages.

    With `drafted`, only those pages are written, and links into the others are not checked.
    """
    _build_book(
        course.root,
        site,
        site.parent / ".doctrees",
        settings={"course_draft_pages": list(drafted)},
        only=[_source_of(course, page) for page in drafted],
    )


def build_manual(course: Course, site: Path) -> None:
    folder = manual_folder(course)
    if folder:
        _build_book(folder, site / MANUAL, site.parent / ".manual-doctrees", settings={}, only=[])


def _build_book(
    source: Path, out: Path, doctrees: Path, *, settings: dict[str, Any], only: list[Path]
) -> None:
    from jupyter_book.sphinx import build_sphinx
    from sphinx.errors import ExtensionError

    contents = {"external_toc_path": (source / "_toc.yml").as_posix()}
    # Held back, since Sphinx takes a slip in a lesson for a bug of its own, and asks for a report.
    with contextlib.redirect_stderr(io.StringIO()) as said:
        status = build_sphinx(
            source,
            out,
            doctreedir=doctrees,
            noconfig=True,
            path_config=str(source / "_config.yml"),
            confoverrides=contents | {"latex_individualpages": False} | settings,
            quiet=True,
            warningiserror=not only,
            keep_going=True,
            filenames=list(map(str, only)),
        )
    if isinstance(status, KeyboardInterrupt):
        raise status
    if isinstance(status, ExtensionError) and isinstance(status.orig_exc, GraderError):
        raise status.orig_exc
    if status:
        _forget_pages_named(said.getvalue(), doctrees)
        raise CourseError(f"The book did not build.\n{said.getvalue().strip()}")


def _source_of(course: Course, page: str) -> Path:
    markdown = course.root / f"{page}.md"
    return markdown if markdown.exists() else markdown.with_suffix(".ipynb")


def _forget_pages_named(warnings: str, doctrees: Path) -> None:
    """Sphinx warns only as it reads a page, so the next build would pass with the slip unmended."""
    read = list(doctrees.rglob("*.doctree"))
    text = warnings.replace("\\", "/")
    named = [p for p in read if p.relative_to(doctrees).with_suffix(".md").as_posix() in text]
    for path in named or read:
        path.unlink()


def _sole_builder(folder: Path, say: Callable[[str], None]) -> contextlib.AbstractContextManager:
    import filelock

    lock = filelock.FileLock(folder / "build.lock")
    try:
        return lock.acquire(blocking=False)
    except filelock.Timeout:
        say("Waiting for another build of this book to finish.")
        return lock.acquire()


def _is_site_or_empty(folder: Path) -> bool:
    return (folder / ".buildinfo").exists() or all(p.name.startswith(".") for p in folder.iterdir())
