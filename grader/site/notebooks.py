"""Turn a lesson's blocks into a notebook. Nothing is executed."""

import json
import posixpath
from collections.abc import Iterator, Sequence
from typing import Any

from grader.course.blocks import (
    Block,
    Code,
    ExerciseBlock,
    Prose,
    Question,
    has_blocks,
    parse_lesson,
)
from grader.course.catalog import Course
from grader.course.documents import read_text
from grader.course.lessons import Lesson, site_path
from grader.course.repository import Repository, find_repository
from grader.course.tasks import Task
from grader.site.markdown import fenced, fold, plain_markdown

_SET_UP = """\
# Set-up. This installs the course if it is missing, as on Colab, and upgrades nothing.
import importlib.metadata

try:
    importlib.metadata.version("jax-tracing-course")
except importlib.metadata.PackageNotFoundError:
{install}

import grader

%load_ext grader"""
_INSTALL = """\
    import subprocess
    import sys

    course = {requirement!r}
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", course], check=True)
    importlib.invalidate_caches()"""
# A page puts this in place of the next, with its own address, as it hands out a notebook.
INSTALL_FROM_SITE = """\
    import subprocess
    import sys
    import urllib.request

    downloads = DOWNLOADS
    wheel = urllib.request.urlopen(downloads + "latest.txt").read().decode()
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", downloads + wheel], check=True)
    importlib.invalidate_caches()"""
CANNOT_INSTALL = """\
    raise SystemExit(
        "The course is not installed here. In a new cell, run %pip install followed by the "
        "course's wheel (upload it first) or git+ and its repository's URL. Then run this again."
    ) from None"""
_ADD_LIBRARIES = """

# This lesson's libraries are installed if they are missing or too old. JAX stays as it is.
%needs --install {libraries}"""
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_ABOUT_FAILS = "`%%fails` marks a cell that is meant to fail. You do not need it in your own code."
_ABOUT_HANDING_IN = "To hand in your answers, run `grader.submit()` in a new cell."
_FOLDING_TAGS = {
    "source_hidden": {"hide-input", "remove-input", "hide-cell"},
    "outputs_hidden": {"hide-output", "remove-output", "hide-cell"},
}

Cell = dict[str, Any]


def course_notebooks(
    course: Course, pages: Sequence[str] = (), *, numbered_only: bool = False
) -> dict[str, str]:
    """The text of each notebook, or of those of `pages`, by its relative path."""
    repository, notebooks = find_repository(course.root), {}
    for lesson in (each for each in course.lessons if not pages or each.page in pages):
        text = read_text(lesson.path)
        wanted = lesson.number or lesson.exercises or not numbered_only
        if wanted and has_blocks(text):
            blocks = parse_lesson(text, lesson.path)
            if has_notebook(blocks):
                writer = _Writer(course, lesson, repository)
                notebooks[site_path(lesson.page)] = writer.write(blocks)
    return notebooks


def set_up_cell(repository: Repository | None, libraries: Sequence[str] = ()) -> str:
    source = repository and repository.requirement
    install = _INSTALL.format(requirement=source) if source else CANNOT_INSTALL
    added = _ADD_LIBRARIES.format(libraries=" ".join(libraries))
    return _SET_UP.format(install=install) + (added if libraries else "")


def has_notebook(blocks: Sequence[Block]) -> bool:
    """Whether a page gets a notebook. It does not if its only cells are hidden claims."""
    code = (block for block in blocks if not isinstance(block, Prose))
    return any(not getattr(block, "is_claim", False) for block in code)


class _Writer:
    def __init__(self, course: Course, lesson: Lesson, repository: Repository | None) -> None:
        self._course, self._lesson, self._repository = course, lesson, repository

    def write(self, blocks: Sequence[Block]) -> str:
        libraries = self._course.libraries_of(self._lesson.page)
        cells = [_code(set_up_cell(self._repository, libraries))]
        cells += [cell for block in blocks for cell in self._cells(block)]
        failing = (n for n, cell in enumerate(cells) if cell["source"].startswith("%%fails"))
        first = next(failing, None)
        if first:
            cells.insert(first, self._markdown(_ABOUT_FAILS))
        if self._lesson.exercises:
            cells.append(self._markdown(_ABOUT_HANDING_IN))
        return _notebook_text(cells)

    def _cells(self, block: Block) -> Iterator[Cell]:
        match block:
            case Prose(text):
                yield from (cell for cell in [self._markdown(text)] if cell["source"])
            case Code(is_claim=False):
                yield _code(block.source, _metadata(block))
            case Question():
                yield from self._question(block)
            case ExerciseBlock(name):
                yield from self._exercise(self._course.task(name))

    def _question(self, question: Question) -> Iterator[Cell]:
        options = "\n".join(f"- {option}" for option in question.options)
        key = question.options[question.key]
        yield self._markdown(
            f"**Predict, before you run the next cell.** {question.prompt}\n\n{options}"
        )
        fails = question.check == "runs" and key.startswith("No")
        yield _code(f"%%fails\n{question.code}" if fails else question.code)
        yield self._markdown(fold("Answer", f"**{key}**\n\n{question.reason}"))

    def _exercise(self, task: Task) -> Iterator[Cell]:
        given = task.optional_source("given.py")
        library = "\n\n" + fold("The code that you are given", fenced(given)) if given else ""
        yield self._markdown(
            f"### {task.title}\n\n`{task.id}` · {task.difficulty} · {task.points:g} points\n\n"
            f'{task.statement}{library}\n\nStuck? Run `grader.hint("{task.id}")`.'
        )
        yield _code(task.starter.rstrip("\n"))
        yield _code(f'grader.check("{task.id}")')

    def _markdown(self, text: str) -> Cell:
        return {"cell_type": "markdown", "metadata": {}, "source": plain_markdown(text, self._link)}

    def _link(self, text: str, target: str, anchor: str) -> str:
        """To the published page if there is one. A notebook may travel alone, so else no link."""
        page = posixpath.join(posixpath.dirname(self._lesson.page), target)
        page, site = (
            posixpath.normpath(page).lstrip("/"),
            self._repository and self._repository.site,
        )
        titles = (lesson.title for lesson in self._course.lessons if lesson.page == page)
        text = text or next(titles, page)
        return f"[{text}]({site}{page}.html{anchor})" if site else text


def _code(source: str, metadata: dict[str, Any] | None = None) -> Cell:
    unrun: Cell = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata or {}, "source": source} | unrun


def _metadata(code: Code) -> dict[str, Any]:
    """The tags, and JupyterLab's own way of folding a cell."""
    folded = {part: True for part, tags in _FOLDING_TAGS.items() if tags.intersection(code.tags)}
    added = {"tags": list(code.tags), "jupyter": folded}
    return code.options | {key: value for key, value in added.items() if value}


def _notebook_text(cells: Sequence[Cell]) -> str:
    """As nbformat writes it. Beside Jupyter Server, importing that takes seconds."""
    notebook = {
        "cells": [
            cell | {"id": f"cell-{number}", "source": cell["source"].splitlines(keepends=True)}
            for number, cell in enumerate(cells, 1)
        ],
        "metadata": {"kernelspec": _KERNEL},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, ensure_ascii=False, indent=1, sort_keys=True, default=str) + "\n"
