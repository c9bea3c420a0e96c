"""New courses, lessons and exercises, which pass `verify` and build as they are."""

import builtins
import datetime
import difflib
import keyword
import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path

from grader.authoring.contents import with_exercise, with_page
from grader.authoring.course_files import book_files, files_under, package_licence, read_files
from grader.authoring.inherited import RECORD, inherited_record
from grader.authoring.templating import template, templates
from grader.authoring.yaml_edits import scalar, with_key
from grader.course.catalog import Course, shipped_root
from grader.course.documents import read_text
from grader.course.lessons import Lesson
from grader.course.myst import read_page
from grader.errors import RequestError
from grader.files import shown_path, write_atomically

# A file that a learner saves as work/<id>.py would be imported in place of these.
_TAKEN = {*sys.stdlib_module_names, *vars(builtins), "grader", "jax", "jnp", "np", "numpy", "scipy"}
_ADDRESS_COMMENT = re.compile(r"^(#.*\n)*# repository:\n(#.*\n)*\n?", re.MULTILINE)


def new_course(folder: Path, title: str | None, copy_of: Course | None = None) -> Course:
    if folder.exists() and not (
        folder.is_dir() and all(p.name[0] == "." for p in folder.iterdir())
    ):
        raise RequestError(f"{folder} is not empty. Name a new or empty folder for the course.")
    title = _title(title, copy_of.title if copy_of else _words(folder.resolve().name))
    files: dict[str, str | bytes] = {"exercises/.gitkeep": "", "solutions/.gitkeep": ""}
    if copy_of:
        files |= _copied(copy_of)
        config = _config(copy_of.root)
    else:
        files |= templates("course", title=title)
        config = with_key(_config(shipped_root()), "author", scalar(f"the authors of {title}"))
        config = with_key(config, "copyright", scalar(str(datetime.date.today().year)))
    # The address of the original would send this course's students to that one.
    config = _ADDRESS_COMMENT.sub("", with_key(config, "repository", None))
    files["_config.yml"] = f"{with_key(config, 'title', scalar(title))}\n{template('address')}"
    files[".gitignore"] = template("gitignore")
    _create({folder / name: text for name, text in files.items() if not (folder / name).exists()})
    return Course(folder)


def _config(root: Path) -> str:
    return read_text((root if (root / "_config.yml").exists() else shipped_root()) / "_config.yml")


def _copied(course: Course) -> dict[str, bytes]:
    root = course.root
    paths = [
        *book_files(course),
        *files_under(root / "exercises"),
        *files_under(root / "solutions"),
    ]
    files = read_files(root, paths)
    if root == shipped_root().resolve() and (licence := package_licence()):
        files.setdefault("LICENSE", licence)
    unsolved = [t for t in course.tasks.values() if f"solutions/{t.id}/solution.py" not in files]
    if unsolved and not (root / "solutions").exists():
        files[RECORD] = inherited_record(unsolved).encode()
    return files


def new_lesson(course: Course, name: str, title: str | None, part: str | None) -> Lesson:
    name = name.replace("\\", "/").removeprefix("book/").removesuffix(".md")
    if not re.fullmatch(r"(\w[\w-]*/)*\w[\w-]*", name):
        raise RequestError(
            f"{name!r} cannot name a lesson. Use letters, digits and hyphens, after a folder if "
            "you like: scans, or control/while-loops."
        )
    page, lesson_id = f"book/{name}", name.rpartition("/")[2]
    twin = next((x for x in course.lessons if x.id.casefold() == lesson_id.casefold()), None)
    if twin:
        raise RequestError(
            f"There is a lesson called {lesson_id} already: {shown_path(twin.path)}."
        )
    contents = with_page(course.root / "_toc.yml", page, part)
    text = template("lesson.md", title=_title(title, _words(lesson_id)))
    _create({course.root / f"{page}.md": text})
    _rewrite(course.root / "_toc.yml", contents)
    return next(lesson for lesson in Course(course.root).lessons if lesson.page == page)


def new_exercise(
    course: Course, name: str, title: str | None, lesson_name: str | None
) -> tuple[list[Path], Lesson]:
    """Returns the new files, and the lesson that now shows the exercise."""
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name) or keyword.iskeyword(name):
        raise RequestError(
            f"{name!r} cannot name an exercise. It is the function to write, such as running_total."
        )
    if name in _TAKEN:
        raise RequestError(f"{name} would hide a builtin or a module of that name. Choose another.")
    for task in course.tasks.values():
        if name.casefold() == task.id.casefold() or name in task.requires:
            raise RequestError(
                f"The exercise in {shown_path(task.folder)} already asks for {name}."
            )
    fields = {"id": name, "quoted_title": scalar(_title(title, _words(name)))}
    files = {
        course.root / kind / name / path: text
        for kind in ("exercises", "solutions")
        for path, text in templates(f"exercise/{kind}", **fields).items()
    }
    _require_absent(files)
    showing = next((lesson for lesson in course.lessons if name in lesson.exercises), None)
    lesson = showing or _lesson_for(course, name, lesson_name)
    _create(files)
    if not showing:
        _rewrite(lesson.path, with_exercise(read_text(lesson.path), name))
    return list(files), lesson


def _lesson_for(course: Course, exercise: str, name: str | None) -> Lesson:
    """The one named, else the last numbered one, else a new one."""
    if name is None:
        lessons = [x for x in course.lessons if x.number] or [
            x for x in course.lessons if x.exercises
        ]
        return (
            lessons[-1] if lessons else new_lesson(course, exercise.replace("_", "-"), None, None)
        )
    wanted = name.replace("\\", "/").removesuffix(".md")
    for lesson in course.lessons:
        if f"/{lesson.page}".endswith(f"/{wanted}") or wanted == str(lesson.number):
            panels = read_page(read_text(lesson.path)).directives("course-map", "playground")
            if panels:
                raise RequestError(
                    f"{name} holds the {{{panels[0].name}}}, so it cannot show an exercise."
                )
            return lesson
    near = difflib.get_close_matches(wanted, [lesson.id for lesson in course.lessons], 1)
    advice = f"Did you mean {near[0]}?" if near else f"`grader new lesson {name}` makes it."
    raise RequestError(f"There is no lesson called {name!r}. {advice}")


def _words(name: str) -> str:
    words = re.sub(r"[-_]+", " ", name).strip()
    return words[:1].upper() + words[1:]


def _title(given: str | None, default: str) -> str:
    return " ".join((given or "").split()) or default


def _require_absent(files: Mapping[Path, object]) -> None:
    taken = next(filter(os.path.lexists, files), None)
    if taken:
        raise RequestError(f"{shown_path(taken)} is there already, so nothing was written.")


def _create(files: Mapping[Path, str | bytes]) -> None:
    _require_absent(files)
    for path, content in files.items():
        write_atomically(path, content)


def _rewrite(path: Path, text: str) -> None:
    """With the line endings that it had, so that a diff shows only the new lines."""
    write_atomically(path, text.replace("\n", "\r\n") if b"\r\n" in path.read_bytes() else text)
