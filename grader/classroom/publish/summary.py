"""A class run in the terminal: its progress, and what came of it."""

import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from grader.classroom.publish.overview import ClassOverview, StudentRow
from grader.classroom.term import Term
from grader.rendering.terminal import Terminal
from grader.words import count, plain_number

_LOG_SECONDS = 10
_LISTED = 20
# Parts of a student, added up, must come to a whole one.
_ROUNDING = 1e-6


@contextmanager
def show_progress(students: int) -> Iterator[Callable[[float], None]]:
    """A bar in a terminal, and a line now and then in a log."""
    console = Console(stderr=True)
    if not console.is_interactive:
        yield _log(students)
        return
    columns = ("Grading", BarColumn(), MofNCompleteColumn(), "students", TimeRemainingColumn())
    with Progress(*columns, console=console, refresh_per_second=4, transient=True) as bar:
        task = bar.add_task("", total=students)
        bar.advance(task, _ROUNDING)
        yield lambda part: bar.advance(task, part)


def _log(students: int) -> Callable[[float], None]:
    done, said = _ROUNDING, time.monotonic()
    print(f"Grading {count(students, 'student')}.", file=sys.stderr, flush=True)

    def advance(part: float) -> None:
        nonlocal done, said
        done += part
        if time.monotonic() - said >= _LOG_SECONDS:
            said = time.monotonic()
            print(
                f"{int(done):,} of {students:,} ({done / students:.0%})",
                file=sys.stderr,
                flush=True,
            )

    return advance


def print_scores(terminal: Terminal, overview: ClassOverview) -> None:
    totals = [row.total for row in overview.rows if row.total is not None]
    words = count(len(overview.rows), "student")
    if totals:
        median, points = plain_number(statistics.median(totals)), plain_number(overview.points)
        words += f", median {median} of {points} points"
    late = sum(row.is_late for row in overview.rows)
    terminal.line((f"{words}, {late:,} late" if late else words, "bold"))


def print_attention(
    terminal: Terminal, attention: Sequence[tuple[StudentRow, str]], warnings: Sequence[str]
) -> None:
    if attention or warnings:
        terminal.line()
        terminal.line((f"Needs your attention ({len(attention) + len(warnings):,})", "yellow"))
    for warning in warnings:
        terminal.line(warning, indent=2)
    _print_some(terminal, [(row.id, row.name, why) for row, why in attention], "The report")


def print_changes(terminal: Terminal, changes: Sequence[tuple[str, str, str]], file: str) -> None:
    """Print the scores that changed, each given as an id, a name and what changed."""
    if changes:
        terminal.line()
        terminal.line((f"Scores that changed ({len(changes):,})", "yellow"))
    _print_some(terminal, changes, file)


def print_term(terminal: Terminal, term: Term) -> None:
    falling = sum(term.trend(line) == "falling" for line in term.lines)
    sizes = f"{count(len(term.lines), 'student')}, {count(len(term.columns), 'assignment')}"
    terminal.line((f"{sizes}, {falling:,} with falling scores", "bold"))
    listed = [(x.id, x.name, " ".join(x.warnings)) for x in term.lines if x.warnings]
    if listed:
        terminal.line()
        terminal.line((f"Needs your attention ({len(listed):,})", "yellow"))
        _print_some(terminal, listed, "The report")


def _print_some(terminal: Terminal, rows: Sequence[tuple[str, str, str]], whole: str) -> None:
    for id, name, text in rows[:_LISTED]:
        terminal.line(
            (f"{name} ({id})" if name not in (id, "") else id, "bold"), f": {text}", indent=2
        )
    if len(rows) > _LISTED:
        terminal.line(f"{whole} lists {len(rows) - _LISTED:,} more.", indent=2)
