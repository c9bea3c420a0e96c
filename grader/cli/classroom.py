"""The `grade`, `review` and `term` commands."""

import importlib.util
import math
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click
from click.core import ParameterSource

from grader.cli import options
from grader.errors import RequestError
from grader.runner import limits
from grader.words import count

if TYPE_CHECKING:
    from grader.classroom.publish.changes import GradeChange
    from grader.classroom.run import RunOutcome
    from grader.course.catalog import Course

_PATH = click.Path(path_type=Path)
_FILE = click.Path(path_type=Path, exists=True, dir_okay=False)


@click.command()
@click.argument("submissions", type=_PATH)
@click.option("--out", required=True, type=_PATH, metavar="DIR", help="Write the results here.")
@options.exercises
@click.option("--assignment", type=_FILE, help="Its exercises, points, seed and private cases.")
@click.option("--student", default="", metavar="ID", help="Whose work SUBMISSIONS is.")
@click.option("--gradebook", type=_FILE, help="A Canvas export or Moodle worksheet to fill in.")
@click.option("--column", metavar="HEADER", help="The gradebook's column, if several could be it.")
@click.option("--roster", type=_FILE, help="A list or table of the class.")
@click.option("--groups", type=_FILE, help="Canvas's export of who is in which group.")
@click.option("--adjustments", type=_FILE, help="Scores, comments, extensions and excusals.")
@click.option(
    "--sheet", "sheets", multiple=True, metavar="NAME", help="The sheet to read in a workbook."
)
@click.option(
    "--seed",
    type=click.IntRange(0),
    metavar="N",
    help="Default: the assignment's, else the one recorded in DIR.",
)
@options.timeout(limits.TIMEOUT_SECONDS)
@options.backend
@click.option(
    "--jobs",
    type=click.IntRange(1),
    metavar="N",
    help="Answers at once (default: one for each core).",
)
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@click.option("--no-sandbox", is_flag=True, help="Run answers with your own rights.")
@options.with_course
def grade(course: "Course", no_sandbox: bool, **choices: Any) -> int:
    """Grade a class: a folder, or the zip of submissions as your LMS gave it.

    Run it again to resume, to add late work or to grade what has changed. Exit status: 0 if it
    finished, whatever the scores; 2 if the request cannot be served or the grader had a fault.
    """
    from grader.classroom.publish.summary import show_progress
    from grader.classroom.record import TableKind
    from grader.classroom.request import Request
    from grader.classroom.run import grade_class

    tables = {kind: choices.pop(kind) for kind in get_args(TableKind)}
    for name in ("timeout", "backend"):  # Unless they are given, DIR has them.
        if click.get_current_context().get_parameter_source(name) is ParameterSource.DEFAULT:
            choices[name] = None
    given = {kind: path for kind, path in tables.items() if path}
    request = Request(**choices, tables=given, sandbox=not no_sandbox)
    if request.scheduler and request.jobs:
        raise RequestError("A cluster grades one answer on each of its threads. Leave out --jobs.")
    if no_sandbox:
        click.echo(
            "No sandbox: an answer can read and change your files, use the network and signal "
            "your processes.",
            err=True,
        )
    try:
        outcome = grade_class(course, request, show_progress)
    except KeyboardInterrupt:
        click.echo("\nThe results so far are kept. Run the command again to go on.", err=True)
        raise click.Abort from None
    return _print(outcome, request.out)


def _print(outcome: "RunOutcome", out: Path) -> int:
    from grader.classroom import layout
    from grader.classroom.publish.summary import print_attention, print_changes, print_scores
    from grader.rendering.terminal import Terminal

    terminal, published = Terminal(), outcome.published
    print_scores(terminal, published.overview)
    reused = f", and kept {count(outcome.reused, 'earlier result')}" if outcome.reused else ""
    terminal.line(f"Graded {count(outcome.graded, 'answer')}{reused}.")
    terminal.line((published.about, "dim"))
    print_attention(terminal, published.attention, published.warnings)
    terminal.line()
    terminal.line(f"Grades: {out / layout.GRADES}")
    terminal.line(f"Report: {out / layout.REPORT}")
    if published.to_import:
        terminal.line(f"Import: {out / published.to_import}")
    for note in published.gradebook_notes:
        terminal.line(note, indent=2)
    if published.to_upload:
        terminal.line(f"Upload: {out / published.to_upload}")
    if published.replaced:
        terminal.line(f"What this run replaced is kept in {published.replaced}")
    print_changes(terminal, _changes_by_student(published.changes), layout.CHANGES)
    faults = sum(row.status == "grader_fault" for row in published.overview.rows)
    if faults:
        click.echo(
            f"A fault in the course or the grader left {count(faults, 'student')} without a "
            "total. Mend it and run the command again.",
            err=True,
        )
    return 2 if faults else 0


def _changes_by_student(changes: list["GradeChange"]) -> list[tuple[str, str, str]]:
    """The total's change, or where that stayed the same, an exercise's."""
    from grader.classroom.publish.changes import TOTAL

    rows = []
    for change in {change.student_id: change for change in changes}.values():
        what = "" if change.exercise == TOTAL else f"{change.exercise} "
        text = f"{what}from {change.before or 'none'} to {change.after or 'none'}: {change.why}."
        rows.append((change.student_id, change.name, text))
    return rows


@click.command()
@click.argument("folder", metavar="DIR", type=_PATH)
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Default: any.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@options.with_course
def review(course: "Course", folder: Path, port: int, no_browser: bool) -> None:
    """Read a graded class's code beside its verdicts, and adjust grades, in a browser."""
    if not importlib.util.find_spec("tornado"):
        raise RequestError('A review needs the `class` extra: pip install ".[class]"')
    from grader.classroom.review.local import serve_review

    serve_review(course, folder, port, open_browser=not no_browser, say=click.echo)


def _weights(context: click.Context, option: click.Parameter, text: str | None) -> Any:
    try:
        weights = [float(each.strip(" %")) for each in text.split(",")] if text else None
        if weights is None or (min(weights) >= 0 and 0 < sum(weights) < math.inf):
            return weights
    except ValueError:
        pass
    raise click.BadParameter("give a number for each folder, as in 1,1,2")


@click.command()
@click.argument("folders", metavar="DIR...", type=_PATH, nargs=-1, required=True)
@click.option("--out", required=True, type=_PATH, metavar="DIR", help="Write the term here.")
@click.option(
    "--weights",
    callback=_weights,
    metavar="W,W,...",
    help="One for each DIR. Totals are then in %.",
)
@click.option("--roster", type=_FILE, help="A table of the class, to tie ids and logins together.")
def term(
    folders: tuple[Path, ...], out: Path, weights: list[float] | None, roster: Path | None
) -> None:
    """Join the results of several assignments, and show each student's trend."""
    from grader.classroom.publish.summary import print_term
    from grader.classroom.term import PAGE, TABLE, join_term, write_term
    from grader.rendering.terminal import Terminal

    joined, terminal = join_term(folders, weights, roster), Terminal()
    write_term(joined, out)
    print_term(terminal, joined)
    terminal.line()
    terminal.line(f"Grades: {out / TABLE}")
    terminal.line(f"Report: {out / PAGE}")
