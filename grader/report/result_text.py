"""A verdict as terminal text: every check, then one problem in full."""

import io
from pathlib import Path

from grader.files import shown_path
from grader.judge.results import Report, Result
from grader.rendering.links import atlas
from grader.rendering.terminal import Terminal
from grader.runner import limits
from grader.words import count, shorten

MARKS = {"passed": ("✓", "green"), "failed": ("✗", "red"), "skipped": ("·", "dim")}
VERDICTS = {
    "passed": "passed",
    "failed": "not yet",
    "error": "does not load",
    "timeout": "ran out of time",
    "crashed": "crashed",
    "not_attempted": "not attempted",
    "unavailable": "not graded",
}
_PRINTED_LINES = 8


def headline(result: Result) -> str:
    if result.status == "unavailable":
        return VERDICTS[result.status]
    return f"{VERDICTS[result.status]}, {result.score:g} of {result.task.points:g} points"


def environment(report: Report) -> str:
    device = "" if report.backend == "cpu" else f" ({report.device})"
    note = f" ({report.backend_note})" if report.backend_note else ""
    return f"JAX {report.jax} on {report.backend}{device}{note}, seed {report.seed}"


def reading(result: Result) -> str:
    problem = result.first_failure.problem if result.first_failure else None
    pages = [result.task.lesson.citation] if result.task.lesson else []
    if problem and (link := atlas(problem.kind)):
        pages.append(link.text)
    return "; ".join(pages)


def submitted(report: Report, path: Path) -> str:
    unfinished = sum(result.status != "passed" for result in report.results)
    warning = f" Not passing yet: {unfinished}." if unfinished else ""
    return f"Packed {count(len(report.results), 'answer')} in {shown_path(path)}.{warning}"


def report_text(report: Report) -> str:
    terminal = Terminal(file=(text := io.StringIO()))
    for result in report.results:
        print_result(terminal, result)
        print_counterexample(terminal, result)
    print_summary(terminal, report)
    return text.getvalue().rstrip()


def printed_lines(result: Result) -> list[str]:
    lines = result.printed.splitlines()
    more = len(lines) > _PRINTED_LINES or len(result.printed) > limits.PRINTED_CHARACTERS
    shown = [shorten(line, 200) for line in lines[:_PRINTED_LINES]]
    return [*shown, "..."] if more else shown


def print_result(terminal: Terminal, result: Result) -> None:
    style = {"passed": "green", "unavailable": "yellow"}.get(result.status, "red")
    terminal.line((result.task.id, "bold"), ": ", (headline(result), style))
    for check in result.listed_checks:
        skipped = (" (not checked)", "dim") if check.status == "skipped" else ""
        terminal.line(MARKS[check.status], " ", check.label, skipped)
    failure = result.first_failure
    if failure and (problem := failure.problem):
        terminal.line()
        where = problem.location
        if where:
            terminal.line(
                (f"{where.file}:{where.line}", "cyan"), "   ", shorten(where.text, 200), indent=2
            )
        terminal.paragraph(problem.message, indent=2)
        if problem.advice:
            terminal.paragraph(f"Try: {problem.advice}", indent=2)
        pages = reading(result)
        if pages:
            terminal.paragraph(f"Read: {pages}", indent=2)
        if result.task.hints:
            terminal.line(f"Stuck? grader hint {result.task.id}", indent=2)
    for note in result.notes:
        terminal.paragraph(note, indent=2, style="yellow")
    lines = printed_lines(result)
    if lines:
        terminal.line(("Your code printed:", "dim"), indent=2)
        for line in lines:
            terminal.line((line, "dim"), indent=4)
    terminal.line()


def print_counterexample(terminal: Terminal, result: Result) -> None:
    found = result.counterexample
    if found:
        terminal.line("The smallest call that was found to show it:", indent=2)
        terminal.line((found.call, "bold"), indent=4)
        terminal.line(f"gave      {found.got}", indent=4)
        terminal.line(f"expected  {found.expected}", indent=4)
        if found.pattern:
            terminal.paragraph(found.pattern, indent=2)
        terminal.line()


def print_summary(terminal: Terminal, report: Report) -> None:
    for note in report.notes:
        terminal.paragraph(note, style="yellow")
    if len(report.results) > 1:
        passed = sum(result.status == "passed" for result in report.results)
        score = sum(result.score for result in report.results)
        points = sum(result.task.points for result in report.results)
        total = count(len(report.results), "exercise")
        terminal.line((f"{passed} of {total} passed, {score:g} of {points:g} points", "bold"))
    terminal.paragraph(environment(report), style="dim")
