"""The `gradescope` command."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import options
from grader.words import count

if TYPE_CHECKING:
    from grader.course.catalog import Course


@click.command()
@click.option(
    "--assignment",
    type=click.Path(path_type=Path, exists=True, dir_okay=False),
    help="Its exercises, points, seed and private cases.",
)
@options.exercises
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path, dir_okay=False),
    help="The zip to write.",
)
@options.with_course
def gradescope(
    course: "Course", assignment: Path | None, exercises: tuple[str, ...], out: Path
) -> None:
    """Write an autograder zip to upload to Gradescope."""
    from grader.classroom.gradescope.archive import jax_warning, write_autograder
    from grader.judge.assignment import choose_assignment
    from grader.rendering.terminal import Terminal

    chosen = choose_assignment(course, assignment, exercises)
    write_autograder(out, course, chosen)
    points = round(sum(task.points for task in chosen.tasks), 2)
    terminal = Terminal()
    terminal.line(f"Wrote {out}, which grades {count(len(chosen.tasks), 'exercise')}.")
    terminal.line(f"Upload it to a programming assignment with {points:g} autograder points.")
    if chosen.private or chosen.seed is not None:
        terminal.line("It holds the assignment's secrets, so keep it from students.")
    warning = jax_warning()
    if warning:
        terminal.line(warning)
