"""A trace as a stepper. Without its script it shows the last step, and lists the others."""

from collections.abc import Collection, Iterator, Sequence
from html import escape

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Number, String
from pygments.token import Name as NameToken

from grader.report.finding_views import finding_html
from grader.report.html import folded, panel, scrolling
from grader.report.locations import is_cell, shown_file
from grader.report.trace_text import news, outcome
from grader.tracing.stepping.picture import Listing, Name, ProgramLine, Step, TracePicture
from grader.words import count

_EQUATIONS_A_STEP = 25
_MARKS = {"static": "■", "traced": "◇"}
_TOKENS = ((Comment, "c"), (Keyword, "k"), (NameToken.Decorator, "k"), (String, "s"), (Number, "s"))


def trace_html(picture: TracePicture) -> str:
    parts = [f'<p class="gr-head"><code>{escape(picture.title)}</code> {outcome(picture)}</p>']
    cards = [_card(picture, step, changed) for step, changed in news(picture)]
    if cards:
        parts += [_controls(len(cards)), _columns(picture, cards[-1])]
    if picture.error:
        parts.append(f'<pre class="gr-error">{escape(picture.error)}</pre>')
    if picture.finding:
        parts.append(finding_html(picture.finding))
    key = _names([Name("function", "static", picture.title.partition("(")[0]), *picture.key])
    parts.append(
        folded(
            "Cache key: a later call reuses this trace if all of this matches",
            key,
            is_open=not cards,
        )
    )
    if cards:
        steps = "".join(f"<li>{card}</li>" for card in cards)
        parts.append(folded("Every step, as a list", f'<ol class="gr-steps">{steps}</ol>'))
    if picture.jaxpr:
        printed = scrolling("pre", "The whole jaxpr", escape(picture.jaxpr))
        parts.append(folded("The jaxpr as JAX prints it", printed))
    return panel("".join(parts), kind="trace", script=True)


def _controls(steps: int) -> str:
    return (
        '<div class="gr-controls" data-lm-suppress-shortcuts="true" hidden>'
        '<button type="button" data-move="-9999">Start</button>'
        '<button type="button" data-move="-1">◀ Back</button>'
        '<button type="button" data-move="1">Next ▶</button>'
        f'<input type="range" min="1" max="{steps}" value="{steps}" aria-label="Step">'
        f"<output>{steps} of {steps}</output></div>"
    )


def _columns(picture: TracePicture, card: str) -> str:
    last = picture.steps[-1]
    sources = "".join(_source(i, picture.listings, last) for i in range(len(picture.listings)))
    program = "".join(
        row for number, step in enumerate(picture.steps, 1) for row in _program(number, step)
    )
    if not picture.error:
        result = f"returns {escape(picture.result)}"
        program += _row("", result, f'data-step="{len(picture.steps)}"', "gr-dim")
    return (
        f'<div class="gr-columns"><div><p class="gr-label">Python</p>{sources}'
        f'<div class="gr-now" aria-live="polite">{card}</div></div>'
        '<div><p class="gr-label">jaxpr, with the line that recorded each equation</p>'
        f"{scrolling('div', 'Equations', program, 'gr-code gr-program')}</div></div>"
    )


def _row(gutter: object, html: str, attributes: str = "", classes: str = "") -> str:
    # A <pre> a row stays readable where a sanitiser removes the style.
    return (
        f'<pre class="gr-row {classes}" {attributes}><span>{gutter:>3} </span><span>'
        f"{html or ' '}</span></pre>"
    )


def _source(index: int, listings: Sequence[Listing], current: Step) -> str:
    listing = listings[index]
    is_new_file = index == 0 or listings[index - 1].file != listing.file
    rows = []
    for line, html in enumerate(_highlighted(listing.lines), listing.first_line):
        here = (index, line) == (current.listing, current.line)
        classes = ("gr-failed" if current.failed else "gr-here") if here else ""
        rows.append(_row(line, html, f'data-place="{index}:{line}"', classes))
    name = f'<p class="gr-dim gr-file">{escape(shown_file(listing.file))}</p>'
    file = name if is_new_file and not is_cell(listing.file) else ""
    label = f"Source of {listing.title}"
    return file + scrolling("div", label, "".join(rows), "gr-code gr-source")


def _highlighted(lines: Sequence[str]) -> list[str]:
    rows = [""]
    for token, text in PythonLexer(stripnl=False).get_tokens("\n".join(lines)):
        style = next((name for family, name in _TOKENS if token in family), None)
        for index, part in enumerate(text.split("\n")):
            rows += [""] * bool(index)
            rows[-1] += (
                f'<span class="gr-{style}">{escape(part)}</span>'
                if style and part
                else escape(part)
            )
    return rows[: len(lines)]


def _program(number: int, step: Step) -> Iterator[str]:
    def text(line: ProgramLine) -> str:
        return escape("│ " * line.depth + line.text)

    shown = step.program[: 0 if step.folded else _EQUATIONS_A_STEP]
    for line in shown:
        gutter = step.line or "" if line.is_equation else ""
        yield _row(
            gutter, text(line), f'data-step="{number}"', "" if line.is_equation else "gr-dim"
        )
    if rest := step.program[len(shown) :]:
        more = count(sum(line.is_equation for line in rest), "more equation")
        body = f"<pre>{chr(10).join(map(text, rest))}</pre>"
        yield f'<div data-step="{number}">{folded(more, body)}</div>'


def _card(picture: TracePicture, step: Step, changed: Collection[Name]) -> str:
    note = f"{count(step.folded, 'more line')} run, folded" if step.folded else step.note
    is_ambiguous = len(picture.listings) > 1 and "line" in note
    where = f" in {picture.listings[step.listing].title}" if is_ambiguous else ""
    added = sum(line.is_equation for line in step.program)
    recorded = f": {count(added, 'equation')} recorded" if added else ""
    return (
        f'<div data-at="{step.listing}:{step.line}"{" data-failed" * step.failed}>'
        f"<p>{escape(note + where)}{recorded}</p>"
        f"{_names(step.names, changed)}</div>"
    )


def _names(rows: Sequence[Name], changed: Collection[Name] = ()) -> str:
    cells = "".join(
        f'<tr class="{"gr-new" * (row in changed)}"><th scope="row">{escape(row.name)}</th>'
        f'<td><span class="gr-{row.role}">{_MARKS[row.role]}&nbsp;{row.role}</span></td>'
        f"<td>{escape(f'{row.variable}:{row.text}' if row.variable else row.text)}</td></tr>"
        for row in rows
    )
    return f'<table class="gr-names">{cells}</table>' if rows else ""
