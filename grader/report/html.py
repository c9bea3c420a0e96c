"""Pieces of self-contained HTML. Everything that a user wrote goes through `escape`."""

import functools
import re
from html import escape
from importlib import resources


@functools.cache
def asset(name: str) -> str:
    text = resources.files("grader.report").joinpath("assets", name).read_text(encoding="utf-8")
    return re.sub(r"\n\s*", "\n", text)


def prose(text: str) -> str:
    """Plain text in which `backticks` mark code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def panel(body: str, *, kind: str, script: bool = False) -> str:
    """Carries its own style, since each output of a notebook may be the only one shown."""
    styles = asset("panel.css") + (asset(f"{kind}.css") if kind in ("trace", "tree") else "")
    behaviour = f"<script>{asset(f'{kind}.js')}</script>" if script else ""
    classes = f"gr gr-{kind} tex2jax_ignore mathjax_ignore"
    return f'<style>{styles}</style><div class="{classes}">{body}</div>{behaviour}'


def folded(summary: str, body: str, *, is_open: bool = False) -> str:
    return f"<details{' open' * is_open}><summary>{summary}</summary>{body}</details>"


def scrolling(tag: str, label: str, body: str, classes: str = "") -> str:
    """A box of limited height, which the keyboard can reach and a screen reader can name."""
    attributes = f'class="gr-scroll {classes}" tabindex="0" role="group"'
    return f'<{tag} {attributes} aria-label="{escape(label)}">{body}</{tag}>'
