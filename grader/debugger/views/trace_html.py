"""A trace as a stepper. Without its script it shows the last step, and lists the others."""

from collections.abc import Iterator, Sequence

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Number, String
from pygments.token import Name as NameToken

from grader.debugger.stepping.picture import Listing, Name, Step, TracePicture
from grader.debugger.views.finding_views import view_of_finding
from grader.debugger.views.trace_text import news, outcome
from grader.rendering.html import render
from grader.rendering.locations import is_cell, shown_file
from grader.words import count

_EQUATIONS_A_STEP = 25
_TOKENS = ((Comment, "c"), (Keyword, "k"), (NameToken.Decorator, "k"), (String, "s"), (Number, "s"))
_Tokens = list[tuple[str, str]]  # a line, as pieces of text with their styles


def trace_html(picture: TracePicture) -> str:
    return render(
        "debugger/trace.html",
        picture=picture,
        outcome=outcome(picture),
        cards=[(step, changed, _caption(picture, step)) for step, changed in news(picture)],
        sources=_sources(picture.listings),
        key=[Name("function", "static", picture.function_name), *picture.key],
        diagnosis=picture.finding and view_of_finding(picture.finding),
        equations_a_step=_EQUATIONS_A_STEP,
        indented=lambda line: "│ " * line.depth + line.text,
    )


def _sources(listings: Sequence[Listing]) -> Iterator[tuple[Listing, str, list[_Tokens]]]:
    """Each with its file's name, unless the one before it said so."""
    previous = None
    for listing in listings:
        is_news = listing.file != previous and not is_cell(listing.file)
        yield listing, shown_file(listing.file) if is_news else "", _highlighted(listing.lines)
        previous = listing.file


def _highlighted(lines: Sequence[str]) -> list[_Tokens]:
    rows: list[_Tokens] = [[]]
    for token, text in PythonLexer(stripnl=False).get_tokens("\n".join(lines)):
        style = next((name for family, name in _TOKENS if token in family), "")
        first, *others = ([(style, part)] if part else [] for part in text.split("\n"))
        rows[-1] += first
        rows += others
    return rows[: len(lines)]


def _caption(picture: TracePicture, step: Step) -> str:
    note = f"{count(step.folded, 'more line')} run, folded" if step.folded else step.note
    is_ambiguous = len(picture.listings) > 1 and "line" in note
    where = f" in {picture.listings[step.listing].title}" if is_ambiguous else ""
    added = sum(line.is_equation for line in step.program)
    return note + where + (f": {count(added, 'equation')} recorded" if added else "")
