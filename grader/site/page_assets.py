"""The scripts, styles and data that every page loads from `_static`.

They are written by every build. Sphinx would copy them only if a page had changed.
"""

import base64
import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from grader.course.atlas import atlas_signs
from grader.course.catalog import Course
from grader.course.lessons import chapter_numbers, front_page
from grader.course.repository import binder_launch, find_repository
from grader.files import write_atomically
from grader.rendering.html import asset
from grader.site.model_answers import model_answer_html, with_model_answers
from grader.site.notebooks import CANNOT_INSTALL, INSTALL_FROM_SITE, set_up_cell
from grader.site.npm import FetchFailed, bundled, licences

# A server answers for this file itself, which is how a page knows that it is served.
SERVER_SCRIPT = "course-server.js"
SCRIPTS = ("codemirror.js", "course-data.js", SERVER_SCRIPT, "course.js")
MANUAL_SCRIPT = "manual.js"
STYLES = ("course.css", "workbench.css")
HOSTED_STYLES = "course-with-fonts.css"  # A hosted server sends this in place of the first.
SCRIPTS_FOLDER = Path(__file__).parent / "scripts"
_STYLES_FOLDER = Path(__file__).parent / "styles"
_FIND_ROOT = 'window.courseRoot = new URL("..", document.currentScript.src);\n'
_FONT_FACE = (
    b'@font-face { font-family: "Font Awesome 6 Free"; font-weight: %b; '
    b'src: url("data:font/woff2;base64,%b"); }\n'
)


@dataclass(frozen=True)
class Bundles:
    course: str
    editor: str
    manual: str


def assignment(name: str, value: Any) -> str:
    return f"window.{name} = {json.dumps(value)};\n"


def make_bundles() -> Bundles:
    editor = bundled(SCRIPTS_FOLDER, "codemirror.js") + licences(SCRIPTS_FOLDER)
    return Bundles(bundled(SCRIPTS_FOLDER, "main.js"), editor, bundled(SCRIPTS_FOLDER, "manual.js"))


def write_page_assets(
    course: Course,
    site: Path,
    *,
    solutions: bool,
    wheel: str | None = None,
    bundler: Callable[[], Bundles] = make_bundles,
) -> list[str]:
    """Write the scripts and styles of a site's pages.

    `wheel` is the path of the course's wheel in the site. Returns notes for the builder.
    """
    notes, folder = [], site / "_static"
    try:
        bundles = bundler()
    except FetchFailed as reason:
        notes.append(
            f"The code editor could not be fetched ({reason}), so pages use a plain text area. "
            "The next build tries again."
        )
        # With no esbuild either, the browser loads the modules one by one.
        for path in SCRIPTS_FOLDER.glob("*.js"):
            write_atomically(folder / "modules" / path.name, path.read_bytes())
        bundles = Bundles('import("./modules/main.js");\n', "", 'import("./modules/manual.js");\n')
    texts = (
        bundles.editor,
        course_script(course, solutions=solutions, wheel=wheel),
        assignment("courseServer", None),
        bundles.course + str(asset("trace.js")),
    )
    for name, text in zip(SCRIPTS, texts, strict=True):
        write_atomically(folder / name, text)
    write_atomically(folder / MANUAL_SCRIPT, bundles.manual)
    for name in STYLES:
        write_atomically(folder / name, (_STYLES_FOLDER / name).read_bytes())
    styles = (_STYLES_FOLDER / STYLES[0]).read_bytes()
    write_atomically(folder / HOSTED_STYLES, styles + _embedded_fonts(site))
    write_atomically(folder / "icon.svg", str(asset("icon.svg")))
    return notes


def _embedded_fonts(site: Path) -> bytes:
    """The theme's icons. A hub refuses a browser's request for a font, which has no XSRF token."""
    folder = site / "_static/vendor/fontawesome/webfonts"
    return b"".join(
        _FONT_FACE % (path.stem[-3:].encode(), base64.b64encode(path.read_bytes()))
        for name in ("fa-solid-900.woff2", "fa-regular-400.woff2")
        for path in folder.glob(name)
    )


def course_script(course: Course, *, solutions: bool, wheel: str | None) -> str:
    """Write the script that gives pages the course's data: `CourseData`, in scripts/types.d.ts."""
    shown = with_model_answers(course) if solutions else []
    repository, chapters = find_repository(course.root), chapter_numbers(course.lessons)
    from_site = {"instead": CANNOT_INSTALL, "code": INSTALL_FROM_SITE}
    data = {
        "frontPage": f"{front_page(course.root)}.html",
        "lessons": [
            {
                "id": lesson.id,
                "page": f"{lesson.page}.html",
                "title": lesson.title,
                "chapter": chapters.get(lesson.page, 0),
                "part": lesson.part,
                "exercises": lesson.exercises,
            }
            for lesson in course.lessons
            if lesson.number or lesson.exercises
        ],
        "atlas": list(map(asdict, atlas_signs(course.root))),
        "starters": {task.id: task.starter for task in course.tasks.values()},
        "points": {task.id: task.points for task in course.tasks.values()},
        "modelAnswers": {task.id: model_answer_html(course, task) for task in shown},
        "setUpCell": set_up_cell(repository),
        "installFromSite": from_site if wheel and not repository else None,
        "wheel": wheel,
        "binder": binder_launch(course.root),
    }
    return _FIND_ROOT + assignment("courseData", data)
