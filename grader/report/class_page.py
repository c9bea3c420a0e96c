"""What the class report and the feedback pages share: a frame, and links into the book."""

import os
from html import escape

from grader.course.catalog import Course
from grader.course.repository import find_repository
from grader.course.tasks import Task
from grader.report.html import asset
from grader.report.links import SITE_VARIABLE, atlas_link

# Should any text ever get past `escape`, it still cannot run or fetch anything.
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def page(title: str, body: str) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<title>{escape(title)}</title>\n<style>{asset('class.css')}</style></head>\n"
        f"<body><main>\n{body}\n</main></body></html>\n"
    )


class Links:
    """With `local`, pages that are not published are linked on this machine's disk."""

    def __init__(self, course: Course, *, local: bool) -> None:
        repository = find_repository(course.root)
        self._site = os.environ.get(SITE_VARIABLE) or (repository and repository.site)
        self._root, self._local = course.root, local

    def lesson(self, task: Task) -> str:
        if not (lesson := task.lesson):
            return ""
        built = self._root / "_build" / "html" / f"{lesson.page}.html"
        on_disk = (built if built.exists() else lesson.path).as_uri()
        address = f"{self._site.rstrip('/')}/{lesson.page}.html" if self._site else on_disk
        return self._anchor(address, lesson.citation)

    def atlas(self, kind: str) -> str:
        address = kind and atlas_link(kind)
        return address and self._anchor(address, f"{kind} in the error atlas")

    def _anchor(self, address: str, text: str) -> str:
        if address.startswith("file:") and not self._local:
            return escape(text)
        return f'<a href="{escape(address)}">{escape(text)}</a>'
