"""Tell, without Sphinx, whether a built site is that of the course as it stands."""

import hashlib
from pathlib import Path

from grader.authoring.course_files import book_files, files_under
from grader.course.catalog import Course
from grader.course.libraries import installed_version
from grader.course.repository import find_repository
from grader.site.folders import manual_folder

_PACKAGE = Path(__file__).parents[1]


def stamp_path(site: Path) -> Path:
    return site.with_name(f"{site.name}.sources")


def sources_digest(course: Course) -> str:
    libraries = sorted({"jax", *(name for t in course.tasks.values() for name in t.libraries)})
    facts = (find_repository(course.root), [*map(installed_version, libraries)])
    digest = hashlib.sha256(repr(facts).encode())
    manual = manual_folder(course)
    for path in (
        *(files_under(manual) if manual else ()),
        *book_files(course),
        *files_under(course.root / "exercises"),
        *files_under(_PACKAGE),
    ):
        digest.update(path.name.encode(errors="replace") + path.read_bytes())
    return digest.hexdigest()


def is_up_to_date(course: Course, site: Path) -> bool:
    stamp = stamp_path(site)
    is_built = stamp.exists() and (site / "index.html").exists()
    return is_built and stamp.read_text() == sources_digest(course)
