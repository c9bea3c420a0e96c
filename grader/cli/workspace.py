"""Commands on a learner's workspace: init, list, hint, reset, history and restore."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from grader.cli import options
from grader.errors import RequestError
from grader.words import count, listing

if TYPE_CHECKING:
    from grader.course.catalog import Course
    from grader.course.tasks import Task
    from grader.workspace.folder import Workspace


def require_workspace(course: "Course") -> "Workspace":
    from grader.workspace.folder import find_workspace

    if workspace := find_workspace(course):
        return workspace
    raise RequestError("There is no workspace here. Make one with `grader init`, or go to yours.")


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@options.with_course
def init(course: "Course", folder: Path | None) -> None:
    """Lay out starters and notebooks to work in. Never overwrites one."""
    from grader.files import shown_path
    from grader.site.workspaces import lay_out_course
    from grader.workspace.folder import DEFAULT_NAME, Workspace, enclosing_workspace
    from grader.workspace.overview import next_task

    default = enclosing_workspace(Path.cwd()) or Workspace(Path(DEFAULT_NAME))
    workspace = Workspace(folder) if folder else default
    written, kept = lay_out_course(course, workspace)
    left = f", and left {count(len(kept), 'existing file')} alone" if kept else ""
    click.echo(f"Wrote {count(len(written), 'file')} to {shown_path(workspace.root)}{left}.")
    task = next_task(workspace, course)
    if task:
        path = shown_path(workspace.answer_path(task))
        where = f"read {task.lesson.citation}, " if task.lesson else ""
        argument = f' "{folder}"' if folder else ""
        click.echo(f"Next: {where}edit {path}, then run: grader check{argument}")


@click.command("list")
@options.as_json
@options.with_course
def list_exercises(course: "Course", as_json: bool) -> None:
    """Show the exercises in order, with your progress."""
    from grader.workspace.folder import find_workspace

    workspace = find_workspace(course)
    rows = [_row(workspace, task) for task in course.tasks.values()]
    if as_json:
        click.echo(json.dumps({"format": 1, "exercises": rows}, indent=1))
        return
    from grader.rendering.terminal import Terminal
    from grader.report.listing import print_listing

    print_listing(Terminal(), course, rows)
    if workspace is None:
        click.echo("Start with: grader init")


def _row(workspace: "Workspace | None", task: "Task") -> dict[str, Any]:
    from grader.workspace.overview import standing_row

    return {
        "id": task.id,
        "lesson": task.lesson.id if task.lesson else None,
        "title": task.title,
        "difficulty": task.difficulty,
        **standing_row(workspace, task),
    }


@click.command()
@click.argument("exercise", metavar="ID")
@options.with_course
def hint(course: "Course", exercise: str) -> None:
    """Reveal the next hint for an exercise."""
    from grader.rendering.terminal import Terminal
    from grader.workspace.answer_file import AnswerFile
    from grader.workspace.folder import find_workspace
    from grader.workspace.hints import hints_for, reveal_hint

    task, terminal, workspace = course.task(exercise), Terminal(), find_workspace(course)
    hints = reveal_hint(AnswerFile(workspace, task)) if workspace else hints_for(task, 1, None)
    for number in hints.shown:
        terminal.line((f"Hint {number} of {len(task.hints)}", "bold"))
        terminal.markdown(task.hints[number - 1])
        terminal.line()
    if not hints.has_more:
        terminal.line("There are no more hints.")
    elif workspace:
        terminal.line(f"For another: grader hint {task.id}")
    else:
        terminal.line("For the others, run `grader init`: a workspace keeps count of your hints.")


@click.command()
@click.argument("exercise", metavar="ID")
@options.with_course
def reset(course: "Course", exercise: str) -> None:
    """Restore an exercise's starter. Your work stays in its history."""
    from grader.files import shown_path
    from grader.workspace.answer_file import AnswerFile

    file = AnswerFile(require_workspace(course), course.task(exercise))
    old = file.reset()
    click.echo(f"Restored the starter in {shown_path(file.path)}.")
    if old:
        click.echo(f"To undo that: grader restore {exercise} {old.number}")
        click.echo(f"Your work is kept in {shown_path(file.history.path(old.number))}.")


@click.command()
@click.argument("exercise", metavar="ID")
@options.as_json
@options.with_course
def history(course: "Course", exercise: str, as_json: bool) -> None:
    """List the versions of your answer to an exercise, oldest first."""
    from grader.workspace.answer_file import AnswerFile
    from grader.workspace.overview import history_rows

    file = AnswerFile(require_workspace(course), course.task(exercise))
    rows = history_rows(file)
    if as_json:
        click.echo(json.dumps({"format": 1, "versions": rows}, indent=1))
        return
    from grader.rendering.terminal import Terminal
    from grader.report.listing import print_history

    print_history(Terminal(), file.task, rows, file.read().text)


@click.command()
@click.argument("exercise", metavar="ID")
@click.argument("number", type=int)
@options.with_course
def restore(course: "Course", exercise: str, number: int) -> None:
    """Make a version from `grader history` your answer. The one that it replaces is kept."""
    from grader.files import shown_path
    from grader.workspace.answer_file import AnswerFile

    file = AnswerFile(require_workspace(course), course.task(exercise))
    old = file.restore(number)
    click.echo(f"Version {number} is now your answer, in {shown_path(file.path)}.")
    if old and old.number != number:
        click.echo(f"What it replaced is version {old.number}.")
    version = next(each for each in file.history.versions() if each.number == number)
    changed = file.changed_helpers(version)
    if changed:
        record = shown_path(file.history.path(number).with_suffix(".json"))
        click.echo(f"It was graded with an earlier {listing(changed)}, whose text is in {record}.")
