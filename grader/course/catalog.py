"""Find a course, and look things up in it."""

import difflib
from functools import cached_property
from pathlib import Path

from grader.course.documents import parse_mapping, read_text
from grader.course.lessons import Lesson, read_lessons
from grader.course.tasks import Task, read_task
from grader.errors import RequestError

_PACKAGE = Path(__file__).parents[1]


class Course:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    @cached_property
    def title(self) -> str:
        path = self.root / "_config.yml"
        settings = parse_mapping(read_text(path), path) if path.exists() else {}
        return str(settings.get("title") or self.root.name)

    @cached_property
    def lessons(self) -> list[Lesson]:
        return read_lessons(self.root)

    @cached_property
    def tasks(self) -> dict[str, Task]:
        """The exercises by id, in the course's order. Those that no lesson shows come last."""
        folders = {path.parent.name: path.parent for path in self.root.glob("exercises/*/task.md")}
        shown: dict[str, Lesson] = {}
        for lesson in self.lessons:
            for name in lesson.exercises:
                shown.setdefault(name, lesson)
        order = [*(name for name in shown if name in folders), *sorted(folders.keys() - shown)]
        return {name: read_task(folders[name], shown.get(name)) for name in order}

    @cached_property
    def given_sources(self) -> dict[str, str]:
        paths = sorted(self.root.glob("exercises/*/given.py"))
        return {path.parent.name: read_text(path) for path in paths}

    def libraries_of(self, page: str) -> list[str]:
        """A lesson needs what its exercises need."""
        shown = (task for task in self.tasks.values() if task.lesson and task.lesson.page == page)
        return list(dict.fromkeys(name for task in shown for name in task.libraries))

    def task(self, name: str) -> Task:
        if name in self.tasks:
            return self.tasks[name]
        near = difflib.get_close_matches(name, self.tasks, 1)
        advice = f"Did you mean {near[0]}?" if near else "`grader list` shows them all."
        raise RequestError(f"There is no exercise called {name!r}. {advice}")


def is_course(folder: Path) -> bool:
    return (folder / "_toc.yml").is_file() and (folder / "exercises").is_dir()


def shipped_root() -> Path:
    packaged = _PACKAGE / "_course"
    return packaged if is_course(packaged) else _PACKAGE.parent


def find_course(folder: Path | None = None) -> Course:
    """The course in `folder`, else in the current folder or above it, else the shipped one."""
    if folder is not None:
        if not is_course(folder):
            raise RequestError(f"{folder} is not a course: it needs _toc.yml and exercises/.")
        return Course(folder)
    here = Path.cwd()
    return Course(next(filter(is_course, (here, *here.parents)), shipped_root()))
