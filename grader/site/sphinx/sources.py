"""Give Sphinx each page's text, with its exercises, questions and panels written out."""

import functools
import json
from dataclasses import dataclass
from pathlib import Path

from sphinx.application import Sphinx

from grader.course.blocks import ExerciseBlock, has_blocks, parse_lesson
from grader.course.catalog import Course
from grader.course.myst import read_page
from grader.course.repository import Repository, find_repository
from grader.site.pages import page_source, with_panels

_PACKAGE = Path(__file__).parents[2]
# A page is read again when one of these, which write its text, changes.
_WRITERS = [
    *(_PACKAGE / "course" / name for name in ("blocks.py", "myst.py")),
    *(_PACKAGE / "site" / name for name in ("markdown.py", "pages.py")),
    *(_PACKAGE / "site" / "templates").iterdir(),
]


@dataclass(frozen=True)
class ExpandedPage:
    text: str
    dependencies: list[Path]


@functools.cache
def _open_course(root: Path) -> tuple[Course, Repository | None]:
    return Course(root), find_repository(root)


def course_of(app: Sphinx) -> Course:
    return _open_course(Path(app.srcdir))[0]


def is_left_out(app: Sphinx, page: str) -> bool:
    """Whether this is a draft of other pages, which needs only this page's title for its sidebar.

    A page that an earlier draft wrote is kept whole, since Sphinx may write it again.
    """
    drafted = app.config.course_draft_pages
    return bool(drafted) and page not in drafted and not (app.outdir / f"{page}.html").exists()


def expand(app: Sphinx, page: str, text: str) -> ExpandedPage:
    course, repository = _open_course(Path(app.srcdir))
    dependencies = []
    expanded = with_panels(text, page, course)
    if expanded != text:
        dependencies += [course.root / "_toc.yml", *_WRITERS]
        dependencies += [lesson.path for lesson in course.lessons]
        dependencies += [task.folder / "task.md" for task in course.tasks.values()]
    if has_blocks(expanded):
        blocks = parse_lesson(expanded, f"{page}.md")
        expanded = page_source(blocks, page, course, repository)
        folders = [course.tasks[b.id].folder for b in blocks if isinstance(b, ExerciseBlock)]
        shown = (path for folder in folders for path in folder.iterdir())
        dependencies += [path for path in shown if path.suffix in (".md", ".py")]
        dependencies += [course.root / "_config.yml", *_WRITERS]
    return ExpandedPage(expanded, dependencies)


def replace_source(app: Sphinx, page: str, source: list[str]) -> None:
    suffix = Path(app.env.doc2path(page)).suffix
    if is_left_out(app, page) and suffix == ".md":
        source[0] = _title(source[0])
    elif is_left_out(app, page) and suffix == ".ipynb":
        source[0] = _not_to_be_run(source[0])
    else:
        expanded = expand(app, page, source[0])
        source[0] = expanded.text
        for path in expanded.dependencies:
            app.env.note_dependency(str(path))


def _title(text: str) -> str:
    page = read_page(text)
    if not page.headings:
        return ""
    lines = page.headings[0].lines
    return page.text(lines.start, lines.stop)


def _not_to_be_run(text: str) -> str:
    notebook = json.loads(text)
    notebook["metadata"]["mystnb"] = {"execution_mode": "off"}
    return json.dumps(notebook)
