"""The `explain` command."""

import contextlib
import json
import os
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

import click

from grader.cli import options
from grader.errors import RequestError


@click.command(context_settings={"allow_interspersed_args": False})
@options.as_json
@click.argument("script", type=click.Path(path_type=Path))
@click.argument("arguments", metavar="[ARGS]", nargs=-1, type=click.UNPROCESSED)
def explain(as_json: bool, script: Path, arguments: tuple[str, ...]) -> int:
    """Run a script as python would, and diagnose its tracing problems.

    Exit status: 0 if there are none, 1 if there are some, 2 if the script cannot be run or
    fails for another reason.
    """
    from grader.report.finding_views import findings_json, findings_text
    from grader.report.terminal import Terminal

    if not script.is_file() or script.suffix == ".ipynb":
        advice = " In a notebook, use %load_ext grader." if script.suffix == ".ipynb" else ""
        raise RequestError(f"{script} is not a Python script.{advice}")
    from grader.scripts import explain_script

    with _output_to_stderr() if as_json else contextlib.nullcontext():
        findings, failure = explain_script(script, arguments)
        if isinstance(failure, SystemExit):
            status = failure.code
            click.echo(
                f"The script exited with status {status}." if isinstance(status, int) else status,
                err=True,
            )
        elif failure:
            traceback.print_exception(failure)
    if as_json:
        click.echo(json.dumps(findings_json(findings), indent=1))
    else:
        Terminal().line(findings_text(findings))
    return 1 if findings else 2 if failure else 0


@contextlib.contextmanager
def _output_to_stderr() -> Iterator[None]:
    """By descriptor, so that subprocesses and native code are redirected too."""
    stdout = sys.stdout
    stdout.flush()
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        sys.stdout = stdout
        stdout.flush()
        os.dup2(saved, 1)
        os.close(saved)
