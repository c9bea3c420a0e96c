"""Commands for a stretch of work: `watch` while writing, `submit` at the end."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import options
from grader.cli.workspace import require_workspace
from grader.runner import limits

if TYPE_CHECKING:
    from grader.course.catalog import Course

_POLL_SECONDS = 0.2


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@options.backend
@options.timeout(limits.TIMEOUT_SECONDS)
@options.with_course
def watch(course: "Course", folder: Path | None, backend: str, timeout: float) -> None:
    """Check an answer each time you save it. Ctrl-C stops."""
    import contextlib

    from grader.cli.checking import grade_and_print, print_next
    from grader.files import shown_path
    from grader.judge.engine import Judge
    from grader.rendering.terminal import Terminal
    from grader.runner.runner import Runner
    from grader.workspace.changes import ChangedAnswers
    from grader.workspace.folder import enclosing_workspace

    root = folder or require_workspace(course).root
    changed, terminal = ChangedAnswers(root, course), Terminal()
    workspace = enclosing_workspace(root)
    with Runner(backend, keep_warm=True) as runner, contextlib.suppress(KeyboardInterrupt):
        judge = Judge(course, runner, timeout)
        changed.poll()
        terminal.line(f"Watching {shown_path(root)}. Save an answer to check it; Ctrl-C stops.")
        print_next(terminal, course, workspace)
        runner.describe()
        while True:
            time.sleep(_POLL_SECONDS)
            answers = changed.poll()
            if answers:
                terminal.line()
                grade_and_print(judge, course, workspace, answers, seed=None)


@click.command()
@click.argument("path", required=False, type=click.Path(path_type=Path))
@click.option("--out", type=click.Path(path_type=Path), metavar="FILE", help="The zip to write.")
@options.with_course
def submit(course: "Course", path: Path | None, out: Path | None) -> None:
    """Pack your answers for handing in, and grade what was packed."""
    from grader.rendering.terminal import Terminal
    from grader.report.result_text import print_result, print_summary, submitted
    from grader.submission.archive import DEFAULT_NAME
    from grader.workspace.attempts import find_answers, workspace_at
    from grader.workspace.folder import enclosing_workspace
    from grader.workspace.submitting import submit_answers, submit_workspace

    source, terminal = path or require_workspace(course).root, Terminal()
    target = out or (source if source.is_dir() else source.parent) / DEFAULT_NAME
    workspace = workspace_at(source)
    if workspace:
        report = submit_workspace(course, workspace, target)
    else:
        answers, notes = find_answers(source, course)
        report = submit_answers(course, answers, target, enclosing_workspace(source))
        report.notes += notes
    for result in report.results:
        print_result(terminal, result)
    print_summary(terminal, report)
    terminal.line(submitted(report, target))
