"""The command group, and the one place where errors become messages and exit codes."""

import importlib.util
import os
import signal
import sys
from pathlib import Path
from typing import NoReturn

import click

from grader.cli import (
    authoring,
    checking,
    classroom,
    explaining,
    gradescope,
    hub,
    options,
    scaffolding,
    site,
    working,
    workspace,
)
from grader.errors import CourseError, GraderError, RunnerError
from grader.machine import why_unsupported

_INTERRUPTED = 130


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="jax-tracing-course")
@options.course_folder
def grader(course_folder: Path | None) -> None:
    """Exercises on JAX tracing, graded by behaviour. Start with `grader init`."""


for command in (
    *(workspace.init, workspace.list_exercises, workspace.hint, workspace.reset),
    *(workspace.history, workspace.restore),
    *(checking.check, working.watch, working.submit, explaining.explain, site.build, site.serve),
    *(scaffolding.new, authoring.verify, authoring.release),
    *(classroom.grade, classroom.review, classroom.term, gradescope.gradescope),
    *(hub.collect, hub.staff),
):
    grader.add_command(command)


def main() -> NoReturn:
    # Unwind on `kill` as on Ctrl-C, so that workers and their folders are cleared away.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    reason = why_unsupported()
    if reason and not importlib.util.find_spec("jax"):
        _stop(reason)
    try:
        sys.exit(grader.main(prog_name="grader", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except (click.Abort, KeyboardInterrupt):
        _stop("Stopped.", _INTERRUPTED)
    except CourseError as error:
        _stop(f"The course has a fault; your answer is not to blame.\n{error}")
    except RunnerError as error:
        _stop(f"The grader has a fault; your answer is not to blame.\n{error}")
    except GraderError as error:
        _stop(str(error))
    except OSError as error:
        _stop(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.")
    except Exception as error:
        if os.environ.get("GRADER_DEBUG"):
            raise
        _stop(
            f"The grader has a fault; your answer is not to blame.\n{error!r}\n"
            "Set GRADER_DEBUG=1 for a traceback, and please report it."
        )


def _stop(message: str, code: int = 2) -> NoReturn:
    click.echo(message, err=True)
    sys.exit(code)
