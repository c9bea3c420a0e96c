"""Commands for a course's authors."""

import os
from typing import TYPE_CHECKING

import click

from grader.cli import options
from grader.errors import RequestError
from grader.words import count

if TYPE_CHECKING:
    from grader.course.catalog import Course


@click.command()
@options.exercises
@click.option(
    "--seeds", type=click.IntRange(1), default=3, metavar="N", help="Seeds to try (default 3)."
)
@click.option(
    "--draws",
    type=click.IntRange(1),
    default=300,
    metavar="N",
    help="Cases to try the model answer on (default 300).",
)
@options.backend
@options.timeout(120)
@options.with_course
def verify(
    course: "Course",
    exercises: tuple[str, ...],
    seeds: int,
    draws: int,
    backend: str,
    timeout: float,
) -> int:
    """Test the tests: starters and wrong answers must fail, right ones must pass."""
    from grader.authoring.parallel import verify_all
    from grader.report.terminal import Terminal

    if not (course.root / "solutions").is_dir():
        raise RequestError(
            f"{course.root} has no solutions/ folder, so there is nothing to verify."
        )
    tasks = [course.task(name) for name in exercises] or list(course.tasks.values())
    terminal, faulty = Terminal(), 0
    jobs = min(os.cpu_count() or 1, 8)
    for task, faults in verify_all(course, tasks, range(seeds), draws, backend, timeout, jobs):
        terminal.line(("✗", "red") if faults else ("✓", "green"), " ", task.id)
        for fault in faults:
            terminal.paragraph(fault, indent=4)
        faulty += bool(faults)
    terminal.line(f"{len(tasks) - faulty} of {count(len(tasks), 'exercise')} verified.")
    return 1 if faulty else 0


COMMANDS = (verify,)
