"""The files of a course as students get it, and of the package that pip makes from them."""

import hashlib
import importlib.metadata
import json
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.authoring.course_files import (
    DISTRIBUTION,
    Files,
    files_under,
    listed_files,
    package_licence,
    read_files,
)
from grader.authoring.templating import template, templates
from grader.authoring.used_files import used_files
from grader.authoring.yaml_edits import with_key
from grader.course.catalog import Course
from grader.course.documents import read_text
from grader.course.myst import read_page
from grader.course.repository import Repository
from grader.course.tasks import Task, given_imports
from grader.errors import RequestError
from grader.judge import stored
from grader.judge.assignment import Assignment
from grader.judge.exercise import load_exercise

_LEFT_OUT = "*An exercise here is left out of this copy of the course.*\n"
_SEVERAL_LEFT_OUT = "*Some exercises here are left out of this copy of the course.*\n"
_PRIVATE_CASES = (
    "Your instructor also grades this exercise on private cases, which are not tried here."
)
_STORED = "This check uses stored examples, and your instructor will draw other cases."
_EXERCISE_FILES = ("task.md", "starter.py", "spec.py", "driver.py", "given.py")


@dataclass(frozen=True)
class Withheld:
    """What a copy must do without, for the sake of any of the course's assignments."""

    files: frozenset[Path]
    oracles: frozenset[str]  # These exercises get stored examples in place of their specs.


def withheld(assignments: Sequence[Assignment], stored_before: Collection[str] = ()) -> Withheld:
    """An oracle that an earlier copy withheld stays so until its assignment is made public."""
    secret = [each for each in assignments if not each.is_public]
    freed = {name for each in assignments if each.is_public for name in each.private_oracles}
    oracles = {name for each in secret for name in each.private_oracles}
    files = frozenset(path for each in secret for path in each.files)
    return Withheld(files, frozenset(oracles | (set(stored_before) - freed)))


def sort_files(
    course: Course, tasks: Sequence[Task], private: Withheld
) -> tuple[list[Path], list[Path]]:
    """Return the files that a student copy needs, and those beside them that nothing in it uses."""
    specs = ((task.folder / "spec.py").resolve() for task in tasks if task.id in private.oracles)
    secret = {*private.files, *specs}
    own = (task.folder / name for task in tasks for name in _EXERCISE_FILES)
    needed = [p for p in (*listed_files(course), *own) if p.exists() and p.resolve() not in secret]
    folders = (course.root / "book", *(task.folder for task in tasks))
    beside = (path for folder in folders for path in files_under(folder))
    others = [path for path in beside if path not in needed and path.resolve() not in secret]
    # A link to a page that the contents leave out does not publish that page.
    used = used_files(course.root, needed, [p for p in others if p.suffix != ".md"])
    return needed + used, [path for path in others if path not in used]


def course_part(
    course: Course,
    tasks: Sequence[Task],
    assignments: Sequence[Assignment],
    private: Withheld,
    url: Repository | None,
) -> Files:
    """The whole book, with only `tasks` as its exercises."""
    root, ids = course.root, {task.id for task in tasks}
    files = read_files(root, sort_files(course, tasks, private)[0])
    for lesson in course.lessons:
        if not ids.issuperset(lesson.exercises):
            files[f"{lesson.page}.md"] = _showing_only(ids, read_text(lesson.path)).encode()
    for task in tasks:
        further = []
        if any(each.private and task.id in each.private.exercises for each in assignments):
            further.append(_PRIVATE_CASES)
        if task.id in private.oracles:
            further.append(store_examples(task, files))
        page = read_page(read_text(task.folder / "task.md"))
        front_matter = with_key(page.front_matter, "points", str(task.points))
        if further:
            front_matter = with_key(front_matter, "graded_further", json.dumps(" ".join(further)))
        body = page.text(page.start)
        files[f"exercises/{task.id}/task.md"] = f"---\n{front_matter}---\n{body}".encode()
    while needed := _given_code_needed(course, files):
        files |= read_files(root, needed)
    config = read_text(root / "_config.yml") if "_config.yml" in files else "title: Course"
    address = json.dumps({"url": url.url, "branch": url.branch}) if url else None
    files["_config.yml"] = with_key(config, "repository", address).encode()
    return files


def store_examples(task: Task, files: Files) -> str:
    """Puts them in place of its spec. Returns what a student should know of that."""
    exercise = load_exercise(task)
    if exercise.oracle is None:
        raise RequestError(f"`private_oracles` names {task.id}, whose spec has no oracle.")
    files[f"exercises/{task.id}/spec.py"] = stored.SPEC.encode()
    files[f"exercises/{task.id}/{stored.FILE}"] = stored.stored_text(task, exercise).encode()
    rules = "; ".join(rule.label for rule in exercise.rules if not rule.maker)
    return _STORED + (f" They will also check these rules: {rules}." if rules else "")


def _showing_only(ids: Collection[str], lesson: str) -> str:
    page = read_page(lesson)
    others = (fence for fence in page.directives("exercise") if fence.argument not in ids)
    lesson = page.replacing({fence.lines: _LEFT_OUT for fence in others})
    return re.sub(rf"({re.escape(_LEFT_OUT)})(\n*\1)+", _SEVERAL_LEFT_OUT, lesson)


def _given_code_needed(course: Course, files: Files) -> list[Path]:
    """A page or a driver may import the given code of an exercise that is left out."""
    imported = {name for content in files.values() for name in given_imports(content)}
    names = (f"exercises/{name}/given.py" for name in imported & course.given_sources.keys())
    return [course.root / name for name in names if name not in files]


def package_part(course_files: Files) -> Files:
    """Return the files of this very grader, so that students get their instructor's verdicts."""
    package = Path(__file__).parents[1]
    files = read_files(package.parent, list(files_under(package)))
    files.setdefault("grader/LICENSE", package_licence())
    distribution = importlib.metadata.distribution(DISTRIBUTION)
    # pip keeps what is installed unless the version differs.
    digest = hashlib.sha256(repr(sorted((files | course_files).items())).encode()).hexdigest()
    requirements = distribution.requires or []
    tops = sorted({name.partition("/")[0] for name in course_files})
    fields = {
        "version": f"{distribution.version.partition('+')[0]}+r{digest[:10]}",
        "python": distribution.metadata["Requires-Python"],
        "dependencies": [line for line in requirements if "extra ==" not in line],
        **{extra: _needed_by(extra, requirements) for extra in ("book", "models", "hub")},
    }
    texts = {
        "pyproject.toml": template(
            "release/pyproject.toml",
            course="\n".join(
                f"{json.dumps(t)} = {json.dumps(f'grader/_course/{t}')}" for t in tops
            ),
            **{name: json.dumps(value, indent=4) for name, value in fields.items()},
        ),
        "Makefile": template("release/Makefile"),
        ".gitignore": template("gitignore"),
        ".github/workflows/pages.yml": template("release/pages.yml"),
    }
    for name, text in templates("hosting").items():  # The package holds no hidden folder.
        texts[name if name.startswith("hub/") else f".{name}"] = text
    return files | {name: text.encode() for name, text in texts.items()}


def _needed_by(extra: str, requirements: Sequence[str]) -> list[str]:
    """The requirements of one extra, each with its other conditions, such as a Python version."""
    clause = re.compile(rf"(;| and) extra == .{extra}.$")
    return [clause.sub("", line) for line in requirements if clause.search(line)]
