"""All the assignments of a course, so that publishing one never gives away another's secrets.

Those in the course's folder are found. One that lies elsewhere is remembered once it has been
released, and those beside it are found too.
"""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from grader.authoring.assignment_search import REGISTRY, assignments_under, is_secret_assignment
from grader.course.catalog import Course
from grader.errors import GraderError, RequestError
from grader.files import shown_path
from grader.formats import read_stored, write_stored
from grader.judge.assignment import Assignment, read_assignment

FORMAT = 1


@dataclass
class Registry:
    assignments: dict[str, str] = field(default_factory=dict)  # The title, by the file's path.


def known_assignments(course: Course, named: Sequence[Assignment] = ()) -> list[Assignment]:
    """Raises if one cannot be read, since its secrets could then not be looked for."""
    known = {each.files[0]: each for each in named if each.files}
    remembered = {Path(path): title for path, title in _registry(course).assignments.items()}
    for path in (*assignments_under(course.root), *filter(Path.is_file, remembered)):
        try:
            known[path.resolve()] = known.get(path.resolve()) or read_assignment(path, course)
        except GraderError as error:
            raise RequestError(
                f"{error}\nMend that first: {shown_path(path)} is an assignment of this course, "
                "and what is published is searched for its secrets."
            ) from None
    for folder in sorted({path.parent for path in known}):
        for path in filter(is_secret_assignment, sorted(folder.iterdir())):
            with contextlib.suppress(GraderError):  # It may be another course's.
                known[path.resolve()] = known.get(path.resolve()) or read_assignment(path, course)
    titles = {each.title for each in known.values()}
    for path, title in remembered.items():
        if not path.is_file() and title not in titles:
            raise RequestError(
                f"The assignment {title!r} is no longer at {path}, so its secrets cannot be looked "
                "for. Put it in the course's folder, or name it to `grader release`. If it has no "
                f"secrets any more, delete its line in {shown_path(course.root / REGISTRY)}."
            )
    return list(known.values())


def remember(course: Course, assignments: Sequence[Assignment]) -> None:
    """Record where the assignments outside the course are, given all that are known."""
    outside = {
        str(each.files[0]): each.title
        for each in assignments
        if each.has_secrets and not each.files[0].is_relative_to(course.root.resolve())
    }
    if outside != _registry(course).assignments:
        write_stored(course.root / REGISTRY, Registry(outside), FORMAT)


def _registry(course: Course) -> Registry:
    path = course.root / REGISTRY
    return read_stored(path, Registry, FORMAT) if path.exists() else Registry()
