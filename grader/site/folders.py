"""Where builds and downloads are kept."""

import hashlib
from pathlib import Path

from grader.course.catalog import Course


def cache_folder() -> Path:
    import platformdirs

    return Path(platformdirs.user_cache_dir("jax-tracing-course"))


def build_folder(course: Course) -> Path:
    if course.root.name != "_course":
        return course.root / "_build"
    # The installed package is no place to write.
    return cache_folder() / hashlib.sha256(bytes(course.root)).hexdigest()[:12]
