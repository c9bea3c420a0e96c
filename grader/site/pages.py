"""Turn a lesson's blocks into the MyST of its page."""

import hashlib
import itertools
import json
from collections.abc import Sequence

from markupsafe import Markup, escape

from grader.course.blocks import STRICT_VARIABLE, Block, Code, ExerciseBlock, Prose, Question
from grader.course.catalog import Course
from grader.course.lessons import chapter_numbers, front_page, site_path
from grader.course.myst import read_page
from grader.course.repository import Repository
from grader.errors import CourseError
from grader.judge.try_out import first_input
from grader.rendering.html import render
from grader.rendering.links import SITE_VARIABLE
from grader.site.markdown import fenced
from grader.site.notebooks import has_notebook

REVIEW_PAGE = "book/review"
_SET_UP_PAGE = "book/set-up"
_FRONT_MATTER = "---\nfile_format: mystnb\nkernelspec:\n  name: python3\n---"


def all_code(blocks: Sequence[Block], page: str, libraries: Sequence[str] = ()) -> list[str]:
    """Every piece of code on a page, in order: examples, claims and the checks of keys."""
    cells = (_code(block) for block in blocks)
    return [_set_up(page), *filter(None, [_needs_line(libraries), *cells])]


def _code(block: Block) -> str | None:
    if isinstance(block, Question):
        arguments = f"{block.check!r}, {block.code!r}, {block.options[block.key]!r}"
        return f"import grader.notebook.keys\ngrader.notebook.keys.check_key({arguments})"
    return block.source if isinstance(block, Code) else None


def _needs_line(libraries: Sequence[str]) -> str:
    return f"%needs {' '.join(libraries)}" if libraries else ""


def _set_up(page: str) -> str:
    settings = {STRICT_VARIABLE: "1", SITE_VARIABLE: to_root(page) or "."}
    # The page's name keeps two pages with the same code apart in the cache of outputs.
    return f"# {page}\n__import__('os').environ.update({settings!r})\n%load_ext grader"


def to_root(page: str) -> str:
    return "../" * page.count("/")


def page_source(
    blocks: Sequence[Block], page: str, course: Course, repository: Repository | None
) -> str:
    parts = []
    for block in blocks:
        match block:
            case Prose(text):
                parts.append(text)
            case Code():
                parts.append(_cell(block))
            case Question():
                parts += [_question(block, page, course), _hidden_cell(_code(block) or "")]
            case ExerciseBlock(name):
                parts.append(_exercise(name, page, course))
    parts.append(_link_to_review(page, course))
    opening = read_page(parts[0] if isinstance(blocks[0], Prose) else "")
    below_title = opening.headings[0].lines.stop if opening.headings else 0
    title = opening.text(0, below_title)
    is_lesson = page not in (front_page(course.root), REVIEW_PAGE)
    toolbar = _toolbar(page, course, repository) if is_lesson and has_notebook(blocks) else ""
    needs = _needs_line(course.libraries_of(page))
    check = _cell(Code(needs, ("remove-input",))) if needs else ""
    parts[:1] = [title, _hidden_cell(_set_up(page)), toolbar, check, parts[0].removeprefix(title)]
    return "\n\n".join([_FRONT_MATTER, *parts]) + "\n"


def with_panels(text: str, page: str, course: Course) -> str:
    """Writes out the course map and the playground, which a page without cells may hold too."""
    source = read_page(text)
    lessons = (lesson for lesson in course.lessons if lesson.number or lesson.exercises)
    parts = [(part, [*each]) for part, each in itertools.groupby(lessons, lambda x: x.part)]
    fields = {"course": course, "parts": parts, "root": to_root(page)}
    panels = source.directives("course-map", "playground")
    return source.replacing({p.lines: render(f"site/{p.name}.md", **fields) + "\n" for p in panels})


def _question(question: Question, page: str, course: Course) -> str:
    lesson = next((each for each in course.lessons if each.id == question.lesson), None)
    if question.lesson and not (lesson and lesson.number):
        raise CourseError(f"{page}.md has a question on {question.lesson}, which is no lesson.")
    # The browser keeps answers under this, so it stays the same when questions are moved.
    name = hashlib.sha256(f"{question.prompt}{question.code}".encode()).hexdigest()[:10]
    return render("site/question.md", question=question, name=name, lesson=lesson, listing=fenced)


def _exercise(name: str, page: str, course: Course) -> str:
    task = course.tasks.get(name)
    if not task:
        raise CourseError(f"{page}.md shows {name}, which is not in exercises/.")
    given = task.optional_source("given.py")
    try:
        call = first_input(task)
    except CourseError:  # An author can still read the page, and Check says what is wrong.
        call = ""
    # Markdown would end an HTML block at an empty line inside the attribute.
    call = str(escape(call)).replace("\n", "&#10;")
    return render("site/exercise.md", task=task, given=given, call=Markup(call), listing=fenced)


def _link_to_review(page: str, course: Course) -> str:
    """The last lesson of each chapter ends with one."""
    chapters = chapter_numbers(course.lessons)
    last_pages = {number: each for each, number in chapters.items()}
    has_review = any(lesson.page == REVIEW_PAGE for lesson in course.lessons)
    if not has_review or page not in last_pages.values():
        return ""
    address = f"{to_root(page)}{REVIEW_PAGE}.html#chapter-{chapters[page]}"
    return f'<div class="run-it"><a class="primary" href="{address}">Review this chapter</a></div>'


def _cell(code: Code) -> str:
    # A live page needs the code, so it is only kept out of sight.
    tags = ["unseen-input" if tag == "remove-input" else tag for tag in code.tags]
    options = json.dumps(code.options | {"tags": tags}, default=str)
    return fenced(f"---\n{options}\n---\n{code.source}", "{code-cell} ipython3")


def _hidden_cell(source: str) -> str:
    return _cell(Code(source, ("remove-cell",)))


def _toolbar(page: str, course: Course, repository: Repository | None) -> str:
    path = site_path(page)
    colab = repository and repository.colab(path)
    links = {"colab": colab, "codespace": repository and repository.codespace}
    has_set_up = any(lesson.page == _SET_UP_PAGE for lesson in course.lessons)
    links["set_up"] = f"{_SET_UP_PAGE}.html" if has_set_up else None
    return render("site/toolbar.html", page=page, root=to_root(page), notebook=path, **links)
