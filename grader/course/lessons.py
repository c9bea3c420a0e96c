"""The book's pages, in the order of its contents."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from grader.course.documents import parse_mapping, read_text
from grader.course.myst import read_page
from grader.errors import CourseError


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    number: int | None  # None for a page outside the numbered parts
    part: str
    page: str  # its path from the course's root, without a suffix
    path: Path
    exercises: tuple[str, ...]

    @property
    def notebook(self) -> str:
        return site_path(self.page)

    @property
    def citation(self) -> str:
        return f'lesson {self.number}, "{self.title}"' if self.number else f'"{self.title}"'


def site_path(page: str) -> str:
    """A page's notebook, relative to the site or to a workspace."""
    return f"notebooks/{page.removeprefix('book/')}.ipynb"


def front_page(root: Path) -> str:
    path = root / "_toc.yml"
    return re.sub(r"\.(md|ipynb)$", "", str(parse_mapping(read_text(path), path).get("root", "")))


def chapter_numbers(lessons: Sequence[Lesson]) -> dict[str, int]:
    """Return the chapter of each numbered lesson, by its page.

    A chapter is a numbered part of the book, counted from 1.
    """
    chapters = groupby((lesson for lesson in lessons if lesson.number), lambda each: each.part)
    return {each.page: number for number, (_, part) in enumerate(chapters, 1) for each in part}


def read_lessons(root: Path) -> list[Lesson]:
    contents = parse_mapping(read_text(root / "_toc.yml"), root / "_toc.yml")
    lessons, number = [], 0
    parts = contents.get("parts") or [contents]
    if not isinstance(parts, list) or not all(isinstance(part, dict) for part in parts):
        raise CourseError(f"{root / '_toc.yml'}: each of `parts` needs its own `chapters:`.")
    for part in parts:
        for page, is_chapter in _pages(part.get("chapters") or []):
            numbered = is_chapter and bool(part.get("numbered"))
            number += numbered
            path = root / f"{page}.md"
            if path.exists() or not path.with_suffix(".ipynb").exists():
                caption = part.get("caption", "")
                lessons.append(_lesson(path, page, number if numbered else None, caption))
    return lessons


def _pages(entries: list[Any], top: bool = True) -> Iterator[tuple[str, bool]]:
    for entry in entries:
        if isinstance(entry, dict) and "file" in entry:
            yield re.sub(r"\.(md|ipynb)$", "", str(entry["file"])), top
            yield from _pages(entry.get("sections") or [], top=False)


def _lesson(path: Path, page: str, number: int | None, part: str) -> Lesson:
    source = read_page(read_text(path))
    titles = (heading.title for heading in source.headings if heading.level == 1)
    title = next(titles, path.stem).replace("`", "")
    exercises = tuple(fence.argument for fence in source.directives("exercise") if fence.argument)
    return Lesson(path.stem, title, number, part, page, path, exercises)
