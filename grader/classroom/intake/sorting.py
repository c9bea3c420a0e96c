"""Find the uploads in a folder or an LMS download, and label each with whose it is."""

import re
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath

from grader.classroom.intake import lms, names
from grader.classroom.intake.blackboard import with_user_names
from grader.classroom.intake.download import Item, children_if_readable, disk_item
from grader.classroom.intake.names import Upload
from grader.errors import RequestError
from grader.submission.archive import MANIFEST
from grader.submission.source_file import SIZE_LIMITS, without_added_suffix

# Our pages are called so for Canvas and Moodle. For a hub, each has its student's login.
_FEEDBACK_FILE = re.compile(r"(.*_)?feedback\.\w+|(?!(.*_|online)(text|link)\.html$).*\.html")
_DRAFT = re.compile(r"(?:(?:attempt|draft|final|version|try|old|new)[\W_\d]*)+", re.IGNORECASE)


@contextmanager
def open_download(
    path: Path, exercises: Collection[str], leave_out: Collection[Path] = (), student: str = ""
) -> Iterator[list[Upload]]:
    """`exercises` are the course's ids, and `leave_out` are the instructor's own files.

    With `student`, all that is at `path` is one upload of theirs.
    """
    if not path.exists():
        raise RequestError(f"There is no file or folder called {path}.")
    with ExitStack() as stack:
        root = disk_item(path.resolve(), stack, {each.resolve() for each in leave_out})
        if student:
            [(label, _)] = _labelled([root])
            whose = names.printable(student)
            yield [(replace(label, source="named", id=whose, name=whose), root)]
            return
        for item in (
            root,
            *(c for c in children_if_readable(root) if "feedback" in c.name.lower()),
        ):
            if _is_our_feedback(item):
                raise RequestError(
                    f"{item.name} holds the feedback that `grader grade` wrote, and no answers. "
                    "Give the download of the submissions, without it."
                )
        items = _handed_in(root, exercises)
        if not items:
            raise RequestError(f"There are no submissions in {path}.")
        yield _labelled(items)


def with_canvas_labels(uploads: list[Upload], canvas_ids: Collection[str]) -> list[Upload]:
    """Label the uploads whose names have the id of a student in Canvas's gradebook.

    If a download has more added files than uploads, its names alone do not show that it is
    Canvas's.
    """
    if any(label.source != "folder" for label, _ in uploads):
        return uploads
    read = [lms.canvas_label(item.name) for _, item in uploads]
    return [
        (new if new and new.source == "Canvas" and new.id in canvas_ids else old, item)
        for new, (old, item) in zip(read, uploads, strict=True)
    ]


def _is_our_feedback(item: Item) -> bool:
    def file_names(item: Item) -> Iterator[str]:
        for child in children_if_readable(item):
            yield from file_names(child) if child.is_folder else [child.name]

    has_files = next(file_names(item), None) is not None
    return has_files and all(map(_FEEDBACK_FILE.fullmatch, file_names(item)))


def _is_source(name: str) -> bool:
    return without_added_suffix(PurePosixPath(name)).suffix.lower() in SIZE_LIMITS


def _handed_in(root: Item, exercises: Collection[str]) -> list[Item]:
    """The items that each belong to one student."""
    if not root.is_folder and not root.name.lower().endswith(".zip"):
        if not _is_source(root.name):
            raise RequestError(f"Cannot grade {root.name}: give a folder or a zip of submissions.")
        return [root]
    items = root.children
    if _is_one_students(items, exercises) or lms.is_one_students_folder(root.name):
        return [root]
    if downloaded := _lms_items(items):
        return downloaded
    # Zipping or unzipping puts a folder around a class. On disk, two files are more likely one
    # student's answer and helper.
    inner = children_if_readable(items[0]) if len(items) == 1 else []
    is_class = len(inner) > (2 if root.is_folder else 1) and not _is_one_students(inner, exercises)
    return inner if is_class else items


def _is_one_students(items: list[Item], exercises: Collection[str]) -> bool:
    """Whether most of these are named after exercises or as drafts, and so not after people."""
    stems = [PurePosixPath(item.name).stem for item in items]
    named = sum(stem in exercises or bool(_DRAFT.fullmatch(stem)) for stem in stems)
    return 2 * named > len(items) or any(item.name == MANIFEST for item in items)


def _lms_items(items: list[Item], depth: int = 3) -> list[Item]:
    """These if an LMS named them, or else what is in them if all but added files are downloads."""
    if lms.recognise([item.name for item in items]):
        return items
    found: list[Item] = []
    for item in items if depth else ():
        is_added = not item.is_folder and _is_source(item.name)
        inner = [item] if is_added else _lms_items(children_if_readable(item), depth - 1)
        if not inner:
            return []
        found += inner
    system = lms.recognise([item.name for item in found])
    if system is None:
        return []
    labels = filter(None, (system.read(item.name) for item in found))
    # One student's week_1_2_notes.py is no evidence.
    is_sure = system.has_unmistakable_names or len({label.id for label in labels}) > 1
    return found if is_sure else []


def _labelled(items: list[Item]) -> list[Upload]:
    system = lms.recognise([item.name for item in items])
    labels = (
        (system and system.read(item.name))
        or names.plain_label(item.name, is_folder=item.is_folder)
        for item in items
    )
    return with_user_names(list(zip(labels, items, strict=True)))
