"""Write the student copy of a course, once a search of it has found no secret."""

import hashlib
import os
import shlex
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from grader.authoring import leaks
from grader.authoring.course_files import Files
from grader.authoring.known_assignments import known_assignments, remember
from grader.authoring.student_copy import course_part, package_part, sort_files, withheld
from grader.authoring.templating import template
from grader.course.catalog import Course
from grader.course.repository import Repository, configured_repository, git_origin, repository_at
from grader.course.tasks import Task
from grader.errors import RequestError
from grader.files import write_atomically
from grader.formats import DamagedFile, read_stored, write_stored
from grader.judge import stored
from grader.judge.assignment import Assignment
from grader.words import listing

FORMAT = 1
MANIFEST = ".release.json"
_IGNORED_BY_GIT = ("work", "_build", "__pycache__", ".ipynb_checkpoints", ".git", ".venv")

Notebooks = Callable[[Course], dict[str, str]]


@dataclass(frozen=True)
class Release:
    tasks: list[Task]
    repository: Repository | None
    files_searched: int
    answers_sought: int
    left_out: list[Path]  # Files that nothing in the copy uses.
    protected: list[Assignment]  # All of the course's that have secrets.
    without_oracle: list[str]


def write_release(
    course: Course,
    assignments: Sequence[Assignment],
    out: Path,
    url: str | None,
    notebooks: Notebooks,
) -> Release:
    tasks = _tasks(assignments)
    earlier = _earlier_release(course, out)
    repository = _repository(course, out, url)
    known = known_assignments(course, assignments)
    stored_before = [task.id for task in tasks if f"exercises/{task.id}/{stored.FILE}" in earlier]
    private = withheld(known, [name for name in stored_before if _has_oracle(course.task(name))])
    files = course_part(course, tasks, assignments, private, repository)
    files |= package_part(files)
    answers = leaks.solution_secrets(course)
    secrets = leaks.assignment_secrets(known)
    with tempfile.TemporaryDirectory(prefix="grader-release-") as folder:
        draft = Path(folder)
        _write(draft, files)
        made = notebooks(Course(draft))
        made["README.md"] = _readme(course, assignments, repository, made)
        _write(draft, {name: text.encode() for name, text in made.items()})
        written = dict(_everything_in(draft))
        # What else lies in the folder will be published with it.
        kept = {n: p for n, p in _everything_in(out) if n not in written and n not in earlier}
        contents = ((name, path.read_bytes()) for name, path in (written | kept).items())
        found = leaks.find_leaks(contents, [*answers, *secrets, leaks.ANY_ASSIGNMENT])
        found += [leak for assignment in known for leak in leaks.published_cases(assignment)]
        leaks.refuse("Nothing was released", found)
        remember(course, known)
        _replace(out, {name: path.read_bytes() for name, path in written.items()}, earlier)
    return Release(
        tasks,
        repository,
        files_searched=len(written) + len(kept),
        answers_sought=len(answers),
        left_out=sort_files(course, tasks, private)[1],
        protected=[each for each in known if each.has_secrets],
        without_oracle=[task.id for task in tasks if task.id in private.oracles],
    )


def _has_oracle(task: Task) -> bool:
    """A course that is itself a student copy has only the stored examples."""
    return not (task.folder / stored.FILE).exists()


def _tasks(assignments: Sequence[Assignment]) -> list[Task]:
    tasks: dict[str, Task] = {}
    for task in (task for assignment in assignments for task in assignment.tasks):
        if tasks.setdefault(task.id, task).points != task.points:
            raise RequestError(
                f"{task.id} is worth {tasks[task.id].points:g} points in one assignment and "
                f"{task.points:g} in another. A copy shows one number, so release them apart."
            )
    if not tasks:
        raise RequestError("The course has no exercises yet. `grader new exercise` makes one.")
    return list(tasks.values())


def _repository(course: Course, out: Path, url: str | None) -> Repository | None:
    """Where the copy will be published: as asked, else where `out` pushes, else as configured."""
    own = repository_at(git_origin(course.root)).url if (course.root / "solutions").is_dir() else ""
    address = url or git_origin(out)
    if address:
        repository = repository_at(address.removeprefix("git+"))
        if repository.url.casefold() == own.casefold():
            raise RequestError(
                f"{own} is the course's own repository, which holds the solutions. Publish the "
                "student copy in another one."
            )
        parts = urlsplit(repository.url)
        if parts.scheme not in ("https", "http", "file") or parts.username or parts.password:
            raise RequestError(
                "Students need an address that they can install from with no password. Give it "
                "as --url https://github.com/OWNER/NAME."
            )
        return repository
    configured = configured_repository(course.root)
    installs_itself = (course.root / "pyproject.toml").exists() or course.root.name == "_course"
    if not configured or installs_itself or configured.url.casefold() == own.casefold():
        return None
    return configured


def _readme(
    course: Course,
    assignments: Sequence[Assignment],
    repository: Repository | None,
    notebooks: dict[str, str],
) -> str:
    def opens(task: Task) -> str:
        path = task.lesson.notebook if task.lesson else ""
        if not task.lesson or path not in notebooks:
            return ""
        colab = repository and repository.colab(path, repository.branch or "main")
        return f"[{task.lesson.title}]({path})" + (f" · [Open in Colab]({colab})" if colab else "")

    tables = [
        f"## {assignment.title if assignment.files else 'Exercises'}\n\n"
        "| Exercise | Points | Notebook |\n|---|---|---|\n"
        + "".join(f"| `{t.id}` | {t.points:g} | {opens(t)} |\n" for t in assignment.tasks)
        for assignment in assignments
    ]
    return template(
        "release/README.md",
        title=course.title,
        badges=_badges(repository),
        exercises="\n".join([*tables, "## Setting up"]),
        requirement=shlex.quote(repository.requirement) if repository else ".",
    )


def _badges(repository: Repository | None) -> str:
    if not (repository and repository.github):
        return ""
    return (
        f"\n[![Open on Binder](https://mybinder.org/badge_logo.svg)]({repository.binder})\n"
        "[![Open in a Codespace](https://github.com/codespaces/badge.svg)]"
        f"({repository.codespace})\n"
    )


@dataclass(frozen=True)
class ReleaseManifest:
    files: dict[str, str]  # The digest of each file that a release wrote, by its path.


def _earlier_release(course: Course, out: Path) -> dict[str, str]:
    """The digest of each file that the last release put in `out`."""
    place = out.resolve()
    sources = [course.root / name for name in ("book", "exercises", "solutions", "grader")]
    if course.root.is_relative_to(place) or any(map(place.is_relative_to, sources)):
        raise RequestError(f"{out} overlaps the course's own files. Name another folder.")
    if not (out / MANIFEST).exists():
        if out.exists() and not (out.is_dir() and all(p.name[0] == "." for p in out.iterdir())):
            raise RequestError(f"{out} holds other files. Name a new or empty folder.")
        return {}
    files = read_stored(out / MANIFEST, ReleaseManifest, FORMAT).files
    if not all((place / name).resolve().is_relative_to(place) for name in files):
        raise DamagedFile(f"{out / MANIFEST} is damaged: it names a file outside {out}.")
    return files


def _replace(out: Path, files: Files, earlier: dict[str, str]) -> None:
    digests = {name: _digest(content) for name, content in sorted(files.items())}
    present = {n: _digest((out / n).read_bytes()) for n in earlier | digests if (out / n).exists()}
    edited = [n for n, now in present.items() if now not in (earlier.get(n), digests.get(n))]
    if edited:
        raise RequestError(
            f"A release would overwrite your changes to {listing(edited[:5])} in {out}. Make "
            "them in the course instead, and delete them there."
        )
    for name in present.keys() - files.keys():
        (out / name).unlink()
        for parent in Path(name).parents[:-1]:
            if not any((out / parent).iterdir()):
                (out / parent).rmdir()
    # The manifest comes first in a new folder, so that a run that is cut short can be repeated.
    if not earlier:
        write_stored(out / MANIFEST, ReleaseManifest(digests), FORMAT)
    _write(out, files)
    write_stored(out / MANIFEST, ReleaseManifest(digests), FORMAT)


def _digest(content: bytes) -> str:
    """Git may change line endings in a clone."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _write(folder: Path, files: Files) -> None:
    for name, content in files.items():
        write_atomically(folder / name, content)


def _everything_in(folder: Path) -> Iterator[tuple[str, Path]]:
    """But for what is never published. Those names count at the top only."""
    for parent, folders, names in os.walk(folder):
        if Path(parent) == folder:
            folders[:] = [name for name in folders if name not in _IGNORED_BY_GIT]
        for path in filter(Path.is_file, (Path(parent, name) for name in names)):
            if path != folder / MANIFEST:
                yield path.relative_to(folder).as_posix(), path
