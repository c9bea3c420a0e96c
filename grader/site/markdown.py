"""Markdown that Jupyter and Colab can show, from a lesson's MyST."""

import re
import textwrap
from collections.abc import Callable

from grader.course.blocks import LISTINGS, NOTES
from grader.course.myst import Fence, read_page
from grader.rendering.html import render

_CODE_OR_PAGE_LINK = re.compile(
    r"(?P<ticks>`+).+?(?P=ticks)"
    r"|\[(?P<text>(?:[^][]|\[[^][]*\])*)\]\((?P<page>[^)\s:]+)\.md(?P<anchor>#[^)\s]*)?\)",
    re.DOTALL,
)
Relink = Callable[[str, str, str], str]  # from a link's text, page and anchor


def fenced(code: str, info: str = "python") -> str:
    """Put code in a Markdown fence that nothing inside it can close."""
    fence = "`" * max([2, *map(len, re.findall(r"`+", code))]) + "`"
    return f"{fence}{info}\n{code.removesuffix(chr(10))}\n{fence}"


def fold(summary: str, text: str) -> str:
    return render("site/fold.md", summary=summary, text=text)


def plain_markdown(text: str, relink: Relink) -> str:
    def link(found: re.Match[str]) -> str:
        is_code = found["ticks"]
        return found[0] if is_code else relink(found["text"], found["page"], found["anchor"] or "")

    page = read_page(f"\n{text}")  # A rule on the first line is not front matter.
    changes = dict.fromkeys(page.asides, "")
    for fence in page.fences:
        written = page.text(fence.lines.start, fence.lines.stop)
        changes[fence.lines] = _plain_fence(fence, written, relink)
    return page.replacing(changes, lambda words: _CODE_OR_PAGE_LINK.sub(link, words)).strip("\n")


def _plain_fence(fence: Fence, written: str, relink: Relink) -> str:
    if fence.name in LISTINGS:
        plain = fenced(fence.body, fence.argument)
    elif fence.name == "dropdown":
        plain = fold(fence.argument, plain_markdown(fence.body, relink))
    elif fence.name in NOTES:
        title = fence.argument or fence.name.capitalize().replace("Seealso", "See also")
        lines = plain_markdown(f"**{title}**\n\n{fence.body}", relink).split("\n")
        plain = "\n".join(f"> {line}".rstrip() for line in lines)
    else:
        return written
    opening = re.split(r"[`~:]{3}", written)[0]  # A list's indent and marker, or a quotation's.
    indent = re.sub(r"[^>]", " ", opening)
    return opening + textwrap.indent(f"{plain}\n\n", indent, lambda _: True)[len(indent) :]
