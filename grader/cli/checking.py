"""The `check` command."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import options
from grader.cli.workspace import require_workspace
from grader.runner import limits

if TYPE_CHECKING:
    from grader.course.catalog import Course
    from grader.judge.engine import Judge
    from grader.judge.results import Report


@click.command()
@click.argument("path", required=False, type=click.Path(path_type=Path))
@options.exercises
@click.option("--seed", type=click.IntRange(0), metavar="N", help="Draw these hidden cases again.")
@options.backend
@options.timeout(limits.TIMEOUT_SECONDS)
@options.as_json
@options.with_course
def check(
    course: "Course",
    path: Path | None,
    exercises: tuple[str, ...],
    seed: int | None,
    backend: str,
    timeout: float,
    as_json: bool,
) -> int:
    """Grade a .py file, a notebook, a folder or a zip (default: your workspace).

    Exit status: 0 if all passed, 1 if not, 2 if the request cannot be served.
    """
    from grader.runner.runner import Runner

    # First of all, so that JAX loads in its own process while this one does its imports.
    with Runner(backend) as runner:
        from grader.judge.engine import Judge
        from grader.report.result_json import report_json

        if path and not path.exists() and str(path) in course.tasks:
            path, exercises = None, (*exercises, str(path))
        target = path or require_workspace(course).root
        judge = Judge(course, runner, timeout)
        report = check_path(judge, course, target, exercises, seed, quiet=as_json)
    if as_json:
        click.echo(json.dumps(report_json(report), indent=1))
    return 0 if report.passed else 1


def check_path(
    judge: "Judge",
    course: "Course",
    path: Path,
    exercises: Sequence[str],
    seed: int | None,
    *,
    quiet: bool = False,
) -> "Report":
    """Grade, record progress, and print each verdict as it comes."""
    from grader.judge.engine import fresh_seed
    from grader.report.result_text import print_result, print_summary
    from grader.report.terminal import Terminal
    from grader.submission.bundle import open_bundle, shown_path
    from grader.submission.finder import AnswerFinder
    from grader.submission.workspace import enclosing_workspace

    tasks = [course.task(name) for name in dict.fromkeys(exercises)]
    finder = AnswerFinder(open_bundle(path), course)
    answers = finder.answers(tasks)
    seed = fresh_seed() if seed is None else seed
    terminal, workspace, results = Terminal(), enclosing_workspace(path), []
    for task, answer in answers:
        results.append(result := judge.grade(answer, task, seed))
        # A starter in one file says nothing of an answer that passed in another.
        if workspace and answer.attempted:
            result.notes += workspace.record_result(task.id, result.status, result.score)
        if not quiet:
            print_result(terminal, result)
    report = judge.report(seed, results)
    report.notes += finder.notes()
    if not any(answer.attempted for _, answer in answers):
        report.notes.append(f"Nothing in {shown_path(path)} is attempted yet.")
    if not quiet:
        print_summary(terminal, report)
        ready = all(result.status in ("passed", "not_attempted") for result in results)
        if ready and workspace and (upcoming := workspace.next_task(course)):
            lesson = f" ({upcoming.lesson.citation})" if upcoming.lesson else ""
            terminal.line(f"Next: {shown_path(workspace.answer_path(upcoming))}{lesson}")
    return report
