"""A verdict as HTML."""

from html import escape

from grader.judge.results import Check, Report, Result
from grader.report.finding_views import source_line_html
from grader.report.html import folded, panel, prose
from grader.report.result_text import MARKS, environment, headline, printed_lines, reading


def report_html(report: Report) -> str:
    notes = "".join(f"<p>{prose(note)}</p>" for note in report.notes)
    footer = f'<p class="gr-dim">{escape(environment(report))}</p>'
    return panel("".join(map(_result, report.results)) + notes + footer, kind="result")


def _result(result: Result) -> str:
    parts = [
        f'<p class="gr-head" data-status="{result.status}"><code>{result.task.id}</code> '
        f'<span class="gr-verdict">{headline(result)}</span></p>'
    ]
    if result.status not in ("not_attempted", "error"):
        parts.append(f'<ul class="gr-checks">{"".join(map(_check, result.checks))}</ul>')
    if (failure := result.first_failure) and (problem := failure.problem):
        where = problem.location
        lines = [prose(problem.message)]
        lines += [f"<b>Try:</b> {prose(problem.advice)}"] if problem.advice else []
        lines += [f"Read: {escape(pages)}"] if (pages := reading(result)) else []
        lines += [f'Stuck? <code>grader.hint("{result.task.id}")</code>'] * bool(result.task.hints)
        code = source_line_html(f"{where.file}, line {where.line}", where.text) if where else ""
        parts.append(f'<div class="gr-problem">{code}<p>{"</p><p>".join(lines)}</p></div>')
    parts += [f"<p>{prose(note)}</p>" for note in result.notes]
    if printed := "\n".join(printed_lines(result)):
        parts.append(folded("Your code printed", f"<pre>{escape(printed)}</pre>", is_open=True))
    return "".join(parts)


def _check(check: Check) -> str:
    skipped = " (not checked)" if check.status == "skipped" else ""
    return (
        f'<li class="gr-{check.status}-check">{MARKS[check.status][0]} '
        f"{escape(check.label)}{skipped}</li>"
    )
