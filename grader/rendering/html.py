"""HTML, from the Jinja templates in a package's templates/ folder. All values are escaped."""

import functools
import re
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup, escape

from grader.words import count, shorten

_PACKAGE = Path(__file__).parents[1]


@functools.cache
def asset(name: str) -> Markup:
    text = (_PACKAGE / "rendering" / "assets" / name).read_text(encoding="utf-8")
    return Markup(re.sub(r"\n\s*", "\n", text))


def prose(text: str) -> Markup:
    """Plain text in which `backticks` mark code."""
    # Given a Markup, Python 3.11's `re.sub` would escape the tags, and the code a second time.
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _source(name: str) -> str:
    package, _, file = name.rpartition("/")
    text = (_PACKAGE / (package or "rendering") / "templates" / file).read_text(encoding="utf-8")
    # In HTML, line ends and indents only lay the template out. In Markdown they mean something.
    return re.sub(r"\n\s*", "", text) if file.endswith(".html") else text


_TEMPLATES = jinja2.Environment(
    loader=jinja2.FunctionLoader(_source),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
)
_TEMPLATES.filters.update(prose=prose, counted=count, shorten=shorten, grouped="{:,}".format)
_TEMPLATES.globals.update(asset=asset)


def render(template: str, /, **fields: Any) -> str:
    """Fill in a template, which is a file of this package, or else is named as `package/file`."""
    return _TEMPLATES.get_template(template).render(fields)
