"""The files in a folder that someone handed in, without what tools leave lying about."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from grader.errors import RequestError
from grader.submission.source_file import SourceFile

MAX_FILES = 5000
# Beside a _toc.yml, these hold a course's own starters and solutions, which are nobody's answers.
COURSE_FOLDERS = ("exercises", "solutions", "tests", "book", "benchmarks", "grader")
_LITTER_FOLDERS = ("__MACOSX", "__pycache__", "node_modules", "site-packages", "_build")


def is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name in (*_LITTER_FOLDERS, "Thumbs.db", "desktop.ini")


def walk(root: Path) -> Iterator[PurePosixPath]:
    seen = 0
    for folder, folders, names in os.walk(root):
        seen += len(names) + len(folders)
        if seen > MAX_FILES:
            raise RequestError(
                f"{root} holds more than {MAX_FILES:,} files. Give the folder with your answers."
            )
        here = Path(folder)
        theirs = COURSE_FOLDERS if "_toc.yml" in names else ()
        folders[:] = sorted(
            name
            for name in folders
            if not (is_litter(name) or name in theirs or os.path.exists(here / name / "pyvenv.cfg"))
        )
        for name in sorted(names):
            if not is_litter(name):
                yield PurePosixPath((here / name).relative_to(root).as_posix())


def file_at(
    path: Path, relative: PurePosixPath, name: str, inside: Path | None = None
) -> SourceFile:
    """Describe a file on disk, which cannot be read through a link that leads out of `inside`."""

    def read() -> bytes:
        # A class is read with the instructor's rights, so a link could fetch the solution.
        if inside and not Path(os.path.realpath(path)).is_relative_to(inside.resolve()):
            raise OSError("it is a link to a file outside the submission")
        if not path.is_file():
            raise OSError("it is not an ordinary file")
        return path.read_bytes()

    status = path.stat() if os.path.exists(path) else path.lstat()
    return SourceFile(name, relative, status.st_size, status.st_mtime, read, on_disk=path)
