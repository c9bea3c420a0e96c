"""Commands for a course's authors."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import options
from grader.errors import RequestError
from grader.words import count, listing

if TYPE_CHECKING:
    from grader.course.catalog import Course
    from grader.rendering.terminal import Terminal

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("assignment", type=_FILE, required=False)
@options.exercises
@click.option(
    "--seeds", type=click.IntRange(1), default=3, metavar="N", help="Seeds to try (default 3)."
)
@click.option(
    "--seed", type=click.IntRange(0), default=0, metavar="N", help="The first of them (default 0)."
)
@click.option(
    "--draws",
    type=click.IntRange(1),
    default=300,
    metavar="N",
    help="Cases to try each right answer on (default 300).",
)
@click.option(
    "--mutants",
    is_flag=True,
    help="Instead, try small mistakes and valid rewrites, made from the right answers.",
)
@click.option(
    "--sample",
    type=click.IntRange(1),
    metavar="N",
    help="With --mutants: only N mutants and N rewrites of each exercise, chosen by --seed.",
)
@options.backend
@options.timeout(120)
@options.scheduler
@options.with_course
def verify(
    course: "Course",
    assignment: Path | None,
    exercises: tuple[str, ...],
    seeds: int,
    seed: int,
    draws: int,
    mutants: bool,
    sample: int | None,
    backend: str,
    timeout: float,
    scheduler: str | None,
) -> int:
    """Test the tests: starters and wrong answers must fail, right ones must pass.

    With an ASSIGNMENT file: only its exercises, and also with its seed and private cases.
    """
    from grader.authoring.inherited import is_inherited
    from grader.authoring.layout import course_faults
    from grader.authoring.parallel import VerifyOptions, verify_all
    from grader.authoring.requirements import lacks_requirements
    from grader.judge.assignment import choose_assignment
    from grader.parallel.worker import Setup
    from grader.rendering.terminal import Terminal

    if sample and not mutants:
        raise RequestError("--sample chooses among mutants, so it needs --mutants.")
    solutions = course.root / "solutions"
    if not solutions.is_dir():
        raise RequestError(
            f"{course.root} has no solutions/ folder, so there is nothing to verify."
        )
    chosen = choose_assignment(course, assignment, exercises)
    terminal, faulty, trusted, skipped = Terminal(), 0, 0, 0
    loose = [] if exercises or assignment else list(course_faults(course))
    if loose:
        _show_faults(terminal, "the course", loose)
    setup, counts = Setup(course, timeout, backend, runs_samples=True), Counter[str]()
    how = VerifyOptions(range(seed, seed + (1 if mutants else seeds)), draws, mutants, sample)
    for task, outcome in verify_all(setup, chosen, how, scheduler):
        faults = outcome.faults
        counts += outcome.counts
        has_model = (solutions / task.id / "solution.py").exists()
        if outcome.skipped:
            terminal.paragraph(f"· {outcome.skipped}", style="yellow")
            skipped += 1
        elif not faults and not has_model and is_inherited(course.root, task):
            trusted += 1
        else:
            _show_faults(terminal, task.id, faults)
            faulty += bool(faults)
    total = len(chosen.tasks) - trusted
    terminal.line(f"{total - faulty - skipped} of {count(total, 'exercise')} verified.")
    if mutants:
        terminal.paragraph(_tally(counts))
    unlinked = [task.id for task in chosen.tasks if lacks_requirements(solutions / task.id)]
    if unlinked and not mutants:
        terminal.paragraph(
            f"Not checked: that all which the statement asks is enforced, for {listing(unlinked)}. "
            "Add a requirements.yml beside each model answer."
        )
    if trusted:
        terminal.paragraph(
            f"No answers were tried on {count(trusted, 'exercise')} copied without solutions, "
            "whose tests are unchanged."
        )
    return 1 if faulty or loose else 0


def _tally(counts: Counter[str]) -> str:
    caught, harmless, holes, refused = (
        counts[k] for k in ("caught", "harmless", "hole", "refused")
    )
    return (
        f"{count(caught + harmless + holes, 'mutant')}: {caught:,} caught, {harmless:,} right on "
        f"every further case, {count(holes, 'hole')}. "
        f"{count(counts['accepted'] + refused, 'rewrite')}: {count(refused, 'false refusal')}."
    )


def _show_faults(terminal: "Terminal", subject: str, faults: list[str]) -> None:
    terminal.line(("✗", "red") if faults else ("✓", "green"), " ", subject)
    for fault in faults:
        terminal.paragraph(fault, indent=4)


@click.command()
@click.argument("assignments", metavar="[ASSIGNMENT]...", type=_FILE, nargs=-1)
@click.option(
    "--out", type=click.Path(path_type=Path), required=True, metavar="DIR", help="Put it here."
)
@click.option("--url", metavar="URL", help="The repository that you will push DIR to.")
@options.with_course
def release(course: "Course", assignments: tuple[Path, ...], out: Path, url: str | None) -> None:
    """Write the copy that students install, and prove that it holds no secret.

    It has the book, the grader and each ASSIGNMENT's exercises. With none, it has every exercise.
    """
    from grader.authoring.leaks import SECRET_SEED_DIGITS
    from grader.authoring.release import write_release
    from grader.judge.assignment import read_assignment, whole_course
    from grader.rendering.terminal import Terminal
    from grader.site.notebooks import course_notebooks

    chosen = [read_assignment(path, course) for path in assignments] or [whole_course(course)]
    done = write_release(course, chosen, out, url, course_notebooks)
    seeds = [str(each.seed) for each in done.protected if each.seed is not None]
    weak = [seed for seed in seeds if len(seed) < SECRET_SEED_DIGITS]
    sought = []
    if done.answers_sought:
        sought.append(f"the {count(done.answers_sought, 'right answer')} in solutions/")
    if len(seeds) > len(weak):
        sought.append("the seed")
    if any(each.private for each in done.protected):
        sought.append("the private cases")
    terminal = Terminal()
    terminal.line(f"The student copy, with {count(len(done.tasks), 'exercise')}, is in {out}")
    if done.left_out:
        terminal.line("Left out, since no page or exercise in the copy uses them:")
    for path in done.left_out:
        terminal.line(path.relative_to(course.root).as_posix(), indent=2)
    if sought:
        searched = count(done.files_searched, "file")
        terminal.paragraph(f"Searched its {searched} for {listing(sought)}: none is there.")
    if done.protected:
        titles = listing([each.title for each in done.protected])
        terminal.paragraph(f"It keeps the secrets of {titles}.")
    if done.without_oracle:
        terminal.paragraph(
            f"It has stored examples in place of the spec of {listing(done.without_oracle)}. To "
            "publish a spec, add `public: true` to each assignment whose `private_oracles` has it."
        )
    if weak:
        terminal.paragraph(
            f"A seed of fewer than {SECRET_SEED_DIGITS} digits is easy to guess, and was not "
            "searched for. Choose a longer one.",
            style="yellow",
        )
    if done.repository:
        terminal.line(f"Push it to {done.repository.url}, which its notebooks install from.")
    else:
        terminal.paragraph(
            "Its notebooks have no address to install from, so Colab will ask students for one. "
            "To give them one, release again with --url.",
            style="yellow",
        )
