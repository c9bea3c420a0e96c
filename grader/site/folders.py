"""Where builds, downloads and the manual are kept."""

import hashlib
from pathlib import Path

from grader.course.catalog import Course

MANUAL = "manual"  # Its folder in a built site.


def manual_folder(course: Course) -> Path | None:
    """The source of the course's manual, if it has one."""
    folder = course.root / "docs"
    return folder if all((folder / n).exists() for n in ("_toc.yml", "_config.yml")) else None


def cache_folder() -> Path:
    import platformdirs

    return Path(platformdirs.user_cache_dir("jax-tracing-course"))


def build_folder(course: Course) -> Path:
    if course.root.name != "_course":
        return course.root / "_build"
    # The installed package is no place to write.
    return cache_folder() / hashlib.sha256(bytes(course.root)).hexdigest()[:12]
