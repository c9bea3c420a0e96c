"""The page that a student gets back. It holds no seed, and nothing of anyone else."""

from html import escape

from grader.judge.results import Check, Result
from grader.report.class_page import Links, page
from grader.report.class_results import Sheet, plain_number
from grader.report.html import folded, prose
from grader.report.result_text import MARKS, VERDICTS, printed_lines
from grader.words import count, shorten

_SPOKEN = {"passed": "Passed", "failed": "Failed", "skipped": "Not checked"}
# "Not yet" suits practice, not work that has been handed in.
_VERDICTS = VERDICTS | {"failed": "not passed"}


def feedback_page(sheet: Sheet, title: str, points: float, links: Links) -> str:
    who = sheet.name if sheet.name == sheet.id else f"{sheet.name} ({sheet.id})"
    late = ' <span class="tag">late</span>' * sheet.late
    parts = [f'<header><h1>{escape(title)}</h1><p class="dim">Feedback for {escape(who)}{late}</p>']
    if sheet.total is not None:
        total = f"<b>{plain_number(sheet.total)}</b> of {plain_number(points)} points"
        parts.append(f'<p class="total">{total}</p>')
    parts.append("</header>")
    parts += [f'<p class="notice">{escape(n)}</p>' for n in (sheet.reason, *sheet.notes) if n]
    if sheet.faults:
        parts.append(
            f'<p class="notice">Not graded yet: {_names(list(sheet.faults))}. '
            "The grader had a fault, and your answer is not to blame.</p>"
        )
    parts += [_result(r, links) for r in sheet.results if r.status != "not_attempted"]
    left = [result.task.id for result in sheet.results if result.status == "not_attempted"]
    if left and not sheet.reason:
        heading = f"{count(len(left), 'exercise')} not attempted"
        parts.append(f'<section class="card"><h2>{heading}</h2><p>{_names(left)}</p></section>')
    return page(f"{title}: feedback for {who}", "\n".join(parts))


def _names(names: list[str]) -> str:
    return ", ".join(f"<code>{escape(name)}</code>" for name in names)


def _result(result: Result, links: Links) -> str:
    task = result.task
    score = f"{plain_number(result.score)} of {plain_number(task.points)}"
    shown = [c for c in result.checks if result.status != "error" or c.status == "failed"]
    parts = [
        f'<section class="card"><div class="head"><h2>{prose(task.title)}</h2>'
        f'<span class="tag {result.status}">{_VERDICTS[result.status]}, {score}</span></div>',
        f'<p class="dim"><code>{escape(task.id)}</code> in {escape(result.origin)}</p>',
        f'<ul class="checks">{"".join(_check(check, result, links) for check in shown)}</ul>',
        *(f"<p>{prose(note)}</p>" for note in result.notes),
    ]
    if result.status != "passed" and task.lesson:
        parts.append(f"<p>Read: {links.lesson(task)}</p>")
    if printed := "\n".join(printed_lines(result)):
        parts.append(folded("Your code printed", f"<pre>{escape(printed)}</pre>"))
    return "\n".join([*parts, "</section>"])


def _check(check: Check, result: Result, links: Links) -> str:
    worth = check.share * result.task.points
    earned = f"{plain_number(worth * (check.status == 'passed'))} / {plain_number(worth)}"
    label = escape(check.label) + " (not checked)" * (check.status == "skipped")
    parts = [
        f'<li class="{check.status}"><span class="mark" role="img" '
        f'aria-label="{_SPOKEN[check.status]}">{MARKS[check.status][0]}</span>'
        f'<span>{label}</span><span class="dim">{earned if worth else ""}</span>'
    ]
    if problem := check.problem:
        parts.append('<div class="problem">')
        if where := problem.location:
            place = f'<span class="dim">{escape(where.file)}, line {where.line}</span>'
            parts.append(f"<pre>{place}\n{escape(shorten(where.text, 200))}</pre>")
        parts.append(f"<p>{prose(problem.message)}</p>")
        parts += [f"<p><b>Try:</b> {prose(problem.advice)}</p>"] * bool(problem.advice)
        parts += [f"<p>Read: {atlas}</p>"] if (atlas := links.atlas(problem.kind)) else []
        parts.append("</div>")
    return "".join([*parts, "</li>"])
