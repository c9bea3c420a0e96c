"""The trace of an answer on its first example, as HTML."""

from dataclasses import replace
from html import escape

from grader.judge.results import AnswerTrace
from grader.report.html import panel
from grader.report.links import with_link
from grader.report.result_html import problem_html
from grader.report.trace_html import trace_html


def answer_trace_html(seen: AnswerTrace) -> str:
    example = f"<code>{escape(seen.example)}</code>"
    parts = []
    if seen.pictures and seen.used_jit:
        parts.append(f"<p>What your jitted code traces for {example}:</p>")
    elif seen.pictures:
        parts.append(f"<p>Your code calls no jit of its own. Under one, {example} would be:</p>")
    elif not seen.problem:
        parts.append(f"<p>For {example}, none of your code is traced under a jit of its own.</p>")
    for picture in seen.pictures:
        finding = picture.finding and with_link(picture.finding)
        parts.append(trace_html(replace(picture, finding=finding)))
    if seen.problem and not any(picture.finding for picture in seen.pictures):
        parts.append(panel(problem_html(seen.problem), kind="result"))
    return "".join(parts)
