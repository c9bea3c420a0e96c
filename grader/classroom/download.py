"""What the instructor gave, whether on disk or in a zip, as one tree that is read on demand."""

import os
from collections.abc import Callable, Collection, Iterable
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path, PurePosixPath

from grader.classroom.names import printable
from grader.errors import RequestError
from grader.submission import zips
from grader.submission.bundle import MAX_ZIP_BYTES, is_litter, walk, zip_members
from grader.submission.source_file import SourceFile


@dataclass
class Item:
    """A file or a folder."""

    name: str
    is_folder: bool
    files: Callable[[], list[SourceFile]]  # new objects at each call, by their paths within it
    list_children: Callable[[], list["Item"]]  # of a folder or a zip

    @cached_property
    def children(self) -> list["Item"]:
        return self.list_children()


def disk_item(path: Path, stack: ExitStack, leave_out: Collection[Path] = ()) -> Item:
    """Zips that get opened stay open as long as `stack`."""

    def children() -> list[Item]:
        if path.is_dir():
            paths = (each for each in sorted(path.iterdir()) if not is_litter(each.name))
            return [disk_item(p, stack, leave_out) for p in paths if p.resolve() not in leave_out]
        if path.suffix.lower() != ".zip":
            return []
        archive = stack.enter_context(zips.open_zip(path, str(path)))
        return _zip_items(zip_members(archive))

    def files() -> list[SourceFile]:
        if not path.is_dir():
            return [_disk_file(path, PurePosixPath())]
        return [_disk_file(path / relative, relative, inside=path) for relative in walk(path)]

    return Item(printable(path.name), path.is_dir(), files, children)


def _disk_file(path: Path, relative: PurePosixPath, inside: Path | None = None) -> SourceFile:
    def read() -> bytes:
        # The grader reads with the instructor's rights, so a link could fetch the solution.
        if inside and not Path(os.path.realpath(path)).is_relative_to(inside.resolve()):
            raise OSError("it is a link to a file outside the submission")
        if not path.is_file():
            raise OSError("it is not an ordinary file")
        return path.read_bytes()

    status = path.stat() if os.path.exists(path) else path.lstat()
    name = printable(str(relative))
    return SourceFile(name, PurePosixPath(name), status.st_size, status.st_mtime, read)


def _zip_items(files: Iterable[SourceFile]) -> list[Item]:
    groups: dict[str, list[SourceFile]] = {}
    for file in files:
        parts = file.path.parts
        # "../a.py" is the file of whoever "a.py" names, and still escapes.
        first = next(
            (i for i in range(len(parts)) if not zips.escapes(PurePosixPath(parts[i]))), None
        )
        if first is not None:
            rest = PurePosixPath(*[".."] * first, *parts[first + 1 :])
            groups.setdefault(printable(parts[first]), []).append(replace(file, path=rest))
    return [_zip_item(name, members) for name, members in groups.items()]


def _zip_item(name: str, members: list[SourceFile]) -> Item:
    is_folder = any(member.path.name not in ("", "..") for member in members)
    children = partial(_zip_items, members) if is_folder else partial(_nested, name, members[-1])
    return Item(name, is_folder, lambda: [replace(member) for member in members], children)


def _nested(name: str, packed: SourceFile) -> list[Item]:
    if not name.lower().endswith(".zip"):
        return []
    return _zip_items(zip_members(zips.open_zip(packed.read_within(MAX_ZIP_BYTES), name)))


def children_if_readable(item: Item) -> list[Item]:
    try:
        return item.children
    except (RequestError, OSError):
        return []
