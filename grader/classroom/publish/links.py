"""Links into the book, from the class report and the feedback pages."""

import os

from grader.course.catalog import Course
from grader.course.repository import find_repository
from grader.course.tasks import Task
from grader.rendering.links import SITE_VARIABLE, Link, atlas


class Links:
    """Links to lessons.

    With `local`, one that is not published is linked on this machine's disk.
    """

    def __init__(self, course: Course, *, local: bool) -> None:
        repository = find_repository(course.root)
        self._site = os.environ.get(SITE_VARIABLE) or (repository and repository.site)
        self._root, self._local = course.root, local

    def lesson(self, task: Task) -> Link | None:
        lesson = task.lesson
        if not lesson:
            return None
        built = self._root / "_build" / "html" / f"{lesson.page}.html"
        on_disk = (built if built.exists() else lesson.path).as_uri()
        address = f"{self._site.rstrip('/')}/{lesson.page}.html" if self._site else on_disk
        return self._link(lesson.citation, address)

    def atlas(self, kind: str) -> Link | None:
        page = atlas(kind)
        return page and self._link(page.text, page.address)

    def _link(self, text: str, address: str) -> Link:
        link = Link(text, address, from_disk=self._local)
        return link if link.can_be_followed else Link(text)
