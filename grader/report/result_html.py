"""A verdict as HTML."""

from collections.abc import Sequence
from html import escape

from grader.judge.results import Check, Report, Result
from grader.report.finding_views import source_line_html
from grader.report.html import folded, panel, prose
from grader.report.links import atlas_link
from grader.report.result_text import MARKS, environment, headline, printed_lines, reading
from grader.submission.problem import Problem


def report_html(report: Report, *, in_page: bool = False) -> str:
    """`in_page`: under the exercise in its own lesson, beside a Hint button."""
    notes = "".join(f"<p>{prose(note)}</p>" for note in report.notes)
    footer = f'<p class="gr-dim">{escape(environment(report))}</p>'
    results = "".join(_result(result, in_page) for result in report.results)
    return panel(results + notes + footer, kind="result")


def _result(result: Result, in_page: bool) -> str:
    parts = [
        f'<p class="gr-head" data-status="{result.status}"><code>{result.task.id}</code> '
        f'<span class="gr-verdict">{headline(result)}</span></p>'
    ]
    if result.status not in ("not_attempted", "error"):
        parts.append(f'<ul class="gr-checks">{"".join(map(_check, result.checks))}</ul>')
    if (failure := result.first_failure) and (problem := failure.problem):
        parts.append(problem_html(problem, _page_leads(problem) if in_page else _leads(result)))
    parts += [f"<p>{prose(note)}</p>" for note in result.notes]
    if printed := "\n".join(printed_lines(result)):
        parts.append(folded("Your code printed", f"<pre>{escape(printed)}</pre>", is_open=True))
    return "".join(parts)


def problem_html(problem: Problem, leads: Sequence[str] = ()) -> str:
    """`leads` are further paragraphs, already HTML."""
    where = problem.location
    advice = [f"<b>Try:</b> {prose(problem.advice)}"] if problem.advice else []
    text = "</p><p>".join([prose(problem.message), *advice, *leads])
    code = source_line_html(f"{where.file}, line {where.line}", where.text) if where else ""
    return f'<div class="gr-problem">{code}<p>{text}</p></div>'


def _leads(result: Result) -> list[str]:
    pages = [f"Read: {escape(pages)}"] if (pages := reading(result)) else []
    hint = f'Stuck? <code>grader.hint("{result.task.id}")</code>'
    return pages + [hint] * bool(result.task.hints)


def _page_leads(problem: Problem) -> list[str]:
    if not (link := problem.kind and atlas_link(problem.kind)):
        return []
    return [f'Read: <a href="{escape(link)}">{escape(problem.kind)}</a> in the error atlas']


def _check(check: Check) -> str:
    skipped = " (not checked)" if check.status == "skipped" else ""
    return (
        f'<li class="gr-{check.status}-check">{MARKS[check.status][0]} '
        f"{escape(check.label)}{skipped}</li>"
    )
