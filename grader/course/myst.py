"""The one reader of MyST. It finds a page's structure, and refuses nothing."""

import functools
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_DIRECTIVE = re.compile(r"\s*\{([^}\s]+)\}(.*)")
_YAML_OPTIONS = re.compile(r"-{3,}[ \t]*\n(.*?)^-{3,}[ \t]*$\n?", re.DOTALL | re.MULTILINE)
_SHORT_OPTIONS = re.compile(r"(?:[ \t]*:[\w-]+:.*\n?)*")


@dataclass(frozen=True)
class Heading:
    lines: range
    level: int
    title: str


@dataclass(frozen=True)
class Fence:
    """A directive, or with no `name` a literal block of code."""

    lines: range
    name: str
    argument: str
    options: str  # as YAML, whichever way they were written
    body: str
    is_closed: bool
    is_nested: bool  # in a list or a quotation


@dataclass
class Page:
    lines: list[str]
    front_matter: str = ""
    start: int = 0  # the first line after the front matter
    headings: list[Heading] = field(default_factory=list)
    fences: list[Fence] = field(default_factory=list)
    asides: list[range] = field(default_factory=list)  # comments, labels and `+++` breaks

    def text(self, start: int, stop: int | None = None) -> str:
        return "".join(self.lines[start:stop])

    def directives(self, *names: str) -> list[Fence]:
        return [fence for fence in self.fences if fence.name in names]

    def replacing(self, changes: Mapping[range, str], elsewhere: Callable[[str], str] = str) -> str:
        """The text with some lines replaced, and with the rest passed through `elsewhere`."""
        parts, position = [], 0
        for lines in sorted(changes, key=lambda lines: lines.start):
            parts += [elsewhere(self.text(position, lines.start)), changes[lines]]
            position = lines.stop
        return "".join(parts) + elsewhere(self.text(position))


@functools.cache
def _parser() -> "MarkdownIt":
    # Imported late, so that a check has JAX loading in another process by now.
    from markdown_it import MarkdownIt
    from mdit_py_plugins.colon_fence import colon_fence_plugin
    from mdit_py_plugins.front_matter import front_matter_plugin
    from mdit_py_plugins.myst_blocks import myst_block_plugin

    parser = MarkdownIt("commonmark").use(front_matter_plugin).use(colon_fence_plugin)
    return parser.use(myst_block_plugin).disable(["inline", "text_join"])  # Words stay as written.


@functools.lru_cache(maxsize=256)
def read_page(text: str) -> Page:
    page, tokens = Page(re.findall(r".*\n|.+", text)), _parser().parse(text)
    for index, token in enumerate(tokens):
        lines = range(*token.map) if token.map else range(0)
        if token.type == "front_matter":
            page.front_matter, page.start = page.text(1, lines.stop - 1), lines.stop
        elif token.type == "heading_open" and not token.level:
            page.headings.append(Heading(lines, int(token.tag[1]), tokens[index + 1].content))
        elif token.type in ("fence", "colon_fence"):
            page.fences.append(_fence(token, lines))
        elif token.type.startswith("myst_"):
            page.asides.append(lines)
    return page


def _fence(token: "Token", lines: range) -> Fence:
    name, argument, options, body = "", token.info, "", token.content
    directive = _DIRECTIVE.match(token.info)
    if directive:
        name, argument = directive.groups()
        header = _YAML_OPTIONS.match(body)
        if header:
            options, body = header[1], body[header.end() :]
        elif header := _SHORT_OPTIONS.match(body):
            options, body = re.sub(r"(?m)^[ \t]*:", "", header[0]), body[header.end() :]
    is_closed = len(lines) - len(re.findall(r".*\n|.+", token.content)) == 2
    return Fence(lines, name, argument.strip(), options, body, is_closed, token.level > 0)


def table_rows(text: str) -> list[list["Token"]]:
    """The inline tokens of each row of a page's tables."""
    from markdown_it import MarkdownIt

    tokens = MarkdownIt().enable("table").parse(text)
    rows: list[list[Token]] = []
    for before, token in pairwise(tokens):
        rows += [[]] if token.type == "tr_open" else []
        if before.type == "td_open":
            rows[-1] += token.children or []
    return rows


def paragraphs(text: str) -> list[tuple[str, bool]]:
    """The text of each paragraph, heading and list item, and whether it stands in a list."""
    inline = (token for token in _parser().parse(text) if token.type == "inline")
    return [(token.content, token.level > 1) for token in inline]
