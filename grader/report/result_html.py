"""A verdict as HTML."""

from collections.abc import Sequence

from grader.judge.results import Report, Result
from grader.rendering.html import render
from grader.rendering.links import Link, atlas
from grader.rendering.problems import ProblemView
from grader.report.problem_view import view_of_problem
from grader.report.result_text import MARKS, environment, headline, printed_lines, reading


def report_html(report: Report) -> str:
    return _html(report.results, report.notes, environment(report), in_page=False)


def page_verdict_html(result: Result, footer: str) -> str:
    """Render a verdict to stand under its exercise in a lesson, beside a Hint button."""
    return _html([result], [], footer, in_page=True)


def _html(results: Sequence[Result], notes: Sequence[str], footer: str, *, in_page: bool) -> str:
    return render(
        "report/result.html",
        results=[(result, _first_problem(result, in_page)) for result in results],
        notes=notes,
        environment=footer,
        in_page=in_page,
        marks=MARKS,
        headline=headline,
        printed_lines=printed_lines,
    )


def _first_problem(result: Result, in_page: bool) -> ProblemView | None:
    problem = result.first_failure and result.first_failure.problem
    if not problem:
        return None
    if in_page:
        return view_of_problem(problem, [atlas(problem.kind)])
    return view_of_problem(problem, [Link(pages)] if (pages := reading(result)) else [])
