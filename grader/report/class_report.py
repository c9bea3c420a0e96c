"""The instructor's report. Its charts are lists and tables, so a screen reader can read them."""

import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from urllib.parse import quote

from grader.report.class_page import Links, page
from grader.report.class_results import ClassResults, Line, Misconception, plain_number
from grader.report.html import folded, prose
from grader.words import count

_BANDS = 10
_COMMONEST = _URGENT = 10
_SHOWN_EXERCISES = 4
_OUTCOMES = {
    "passed": ("Passed", ("passed",)),
    "failed": ("Failed a check", ("failed",)),
    "error": ("Error, timeout or crash", ("error", "timeout", "crashed")),
    "not_attempted": ("Not attempted", ("not_attempted",)),
}
_STANDINGS = {
    "graded": "",
    "not_gradable": "nothing to grade",
    "no_submission": "no submission",
    "grader_fault": "grader fault",
}


def class_report(
    results: ClassResults, attention: Sequence[tuple[Line, str]], about: str, links: Links
) -> str:
    """`attention` holds those whom the instructor should look at, and why."""
    totals = [line.total for line in results.lines if line.total is not None]
    size = f"{count(len(results.tasks), 'exercise')}, {plain_number(results.points)} points"
    sections = {
        f"Needs your attention ({len(attention):,})": _attention(attention),
        "Scores": _histogram(totals, results.points),
        "Commonest misconceptions": _misconceptions(results, links),
        "Exercises": _exercises(results, links),
        "Students": _students(results),
    }
    parts = [
        f'<header><h1>{escape(results.title)}</h1><p class="dim">Class report: {size}</p></header>',
        _figures(results, totals),
        *(
            f'<section class="card"><h2>{h}</h2>{body}</section>'
            for h, body in sections.items()
            if body
        ),
        f'<footer class="dim">{escape(about)}</footer>',
    ]
    return page(f"{results.title}: class report", "\n".join(parts))


def _figures(results: ClassResults, totals: list[float]) -> str:
    figures = {"Students": f"{len(results.lines):,}", "With a score": f"{len(totals):,}"}
    if totals:
        figures["Median"] = plain_number(statistics.median(totals))
        figures["Mean"] = plain_number(round(statistics.fmean(totals), 1))
        figures["Full marks"] = f"{sum(t >= round(results.points, 2) for t in totals):,}"
    figures["Late"] = f"{sum(line.late for line in results.lines):,}"
    items = "".join(
        f"<div><dt>{name}</dt><dd>{value}</dd></div>" for name, value in figures.items()
    )
    return f'<dl class="figures">{items}</dl>'


def _table(
    name: str, headers: Sequence[str], rows: Iterable[Sequence[str]], numeric: Sequence[int] = ()
) -> str:
    def cell(tag: str, index: int, html: str, scope: str = "") -> str:
        attributes = f' scope="{scope}"' * bool(scope) + ' class="number"' * (index in numeric)
        return f"<{tag}{attributes}>{html}</{tag}>"

    head = "".join(cell("th", index, text, "col") for index, text in enumerate(headers))
    body = "\n".join(
        f"<tr>{cell('th', 0, row[0], 'row')}"
        f"{''.join(cell('td', index, html) for index, html in enumerate(row[1:], 1))}</tr>"
        for row in rows
    )
    return (
        f'<div class="scroll" role="group" aria-label="{name}" tabindex="0">'
        f"<table><thead><tr>{head}</tr></thead><tbody>\n{body}</tbody></table></div>"
    )


def _student(line: Line) -> str:
    name = escape(line.name or line.id)
    return f'<a href="{quote(line.page)}">{name}</a>' if line.page else name


def _attention(attention: Sequence[tuple[Line, str]]) -> str:
    rows = [(_student(line), escape(line.id), escape(why)) for line, why in attention]
    headers = ("Student", "Id", "Why")
    first, rest = rows[:_URGENT], rows[_URGENT:]
    more = folded(f"{len(rest):,} more", _table("More who need attention", headers, rest))
    return _table("Students who need attention", headers, first) + more * bool(rest) if rows else ""


def _histogram(totals: list[float], points: float) -> str:
    if not totals:
        return ""
    # Rounded first: 0.3 of 1 must not fall in the band below.
    bands = Counter(min(int(round(total / points * _BANDS, 6)), _BANDS - 1) for total in totals)
    step, columns = 100 // _BANDS, []
    for band in range(_BANDS):
        top = 100 if band == _BANDS - 1 else step * (band + 1) - 1
        spoken = f"{step * band} to {top}%: {count(bands[band], 'student')}"
        size = bands[band] / max(bands.values())
        columns.append(
            f'<li title="{spoken}"><span class="spoken">{spoken}</span>'
            f'<span class="column" aria-hidden="true" style="--size:{size:.3f}">'
            f"{bands[band] or ''}<i></i></span>"
            f'<span class="band" aria-hidden="true">{step * band}<span>–{top}</span></span></li>'
        )
    caption = f"Students by total score, in per cent of {plain_number(points)} points"
    chart = f'<ol class="histogram">{"".join(columns)}</ol>'
    return f'<figure>{chart}<figcaption class="dim">{caption}</figcaption></figure>'


def _misconceptions(results: ClassResults, links: Links) -> str:
    found = results.misconceptions
    if not found:
        return "<p>No answer failed a check.</p>"
    items = [_misconception(each, found[0].students, results, links) for each in found]
    chart = f'<ol class="ranking">{"".join(items[:_COMMONEST])}</ol>'
    if rest := items[_COMMONEST:]:
        chart += folded(f"{len(rest)} more", f'<ol class="ranking">{"".join(rest)}</ol>')
    return chart


def _misconception(found: Misconception, most: int, results: ClassResults, links: Links) -> str:
    tasks = sorted(
        (t for t in results.tasks if t.id in found.exercises), key=lambda t: -found.exercises[t.id]
    )
    shown, others = tasks[:_SHOWN_EXERCISES], len(tasks) - _SHOWN_EXERCISES
    reading = dict.fromkeys([*map(links.lesson, shown), links.atlas(found.kind)])
    lines = []
    if found.advice:
        lines.append(
            f"Advice given: {prose(max(sorted(found.advice), key=found.advice.__getitem__))}"
        )
    if len(results.tasks) > 1 and f"`{tasks[0].id}`" not in found.title:
        places = [f"<code>{escape(t.id)}</code> ({found.exercises[t.id]:,})" for t in shown]
        lines.append("In " + ", ".join(places) + f" and {others} more" * (others > 0))
    if any(reading):
        lines.append(f"Read: {'; '.join(filter(None, reading))}")
    share = found.students / most
    return (
        f'<li><div class="head"><h3>{prose(found.title)}</h3>'
        f'<span class="number">{count(found.students, "student")}</span></div>'
        f'<div class="bar" aria-hidden="true"><i style="width:{share:.1%}"></i></div>'
        + "".join(f'<p class="dim">{line}</p>' for line in lines)
        + "</li>"
    )


def _exercises(results: ClassResults, links: Links) -> str:
    rows = []
    for index, task in enumerate(results.tasks):
        scores = [score for line in results.lines if (score := line.scores[index]) is not None]
        statuses = results.statuses[task.id]
        counts = {
            key: sum(n for s, n in statuses.items() if s in kinds)
            for key, (_, kinds) in _OUTCOMES.items()
        }
        spoken = ", ".join(f"{_OUTCOMES[key][0]}: {n:,}" for key, n in counts.items())
        parts = "".join(f'<i class="{key}" style="flex:{n}"></i>' for key, n in counts.items() if n)
        stack = f'<div class="stack" role="img" aria-label="{spoken}" title="{spoken}">'
        mean = plain_number(round(statistics.fmean(scores), 1)) if scores else "–"
        rows.append(
            (
                f"<code>{escape(task.id)}</code><br><small>{links.lesson(task)}</small>",
                f"{stack}{parts}</div>",
                f"{counts['passed']:,} of {len(scores):,}",
                f"{mean} of {plain_number(task.points)}",
            )
        )
    keys = "".join(
        f'<li><i class="{key}"></i>{label}</li>' for key, (label, _) in _OUTCOMES.items()
    )
    table = _table("Exercises", ("Exercise", "Outcomes", "Passed", "Mean"), rows, (2, 3))
    return f'<ul class="legend" aria-hidden="true">{keys}</ul>{table}'


def _students(results: ClassResults) -> str:
    def row(line: Line) -> tuple[str, ...]:
        tags = filter(None, ("late" * line.late, _STANDINGS[line.standing]))
        total = "–" if line.total is None else plain_number(line.total)
        return (
            _student(line),
            escape(line.id),
            " ".join(f'<span class="tag">{t}</span>' for t in tags),
            total,
        )

    return _table("Students", ("Student", "Id", "Notes", "Total"), map(row, results.lines), (3,))
