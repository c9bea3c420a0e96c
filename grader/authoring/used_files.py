"""Tell the files that a course uses from those that merely lie in its folders."""

import ast
import contextlib
import fnmatch
import math
import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import yaml

from grader.course.documents import parse_mapping
from grader.text import decode

_TEXT_SUFFIXES = (".md", ".rst", ".ipynb", ".yml", ".py", ".css", ".js", ".html", ".svg")
# A link's target, a quoted string, or what follows a directive or a key.
_MENTION = re.compile(
    r"""\]\(<?([^)>\n]+?)>?(?:\s+"[^"]*")?\)|url\(([^)"']+)\)|(?="([^"\\\n]+)\\?")|(?='([^'\n]+)')"""
    r"""|(?:\}|::|\]:|^\s*:?\w+:|^\s*-)[ \t]+([^\s"'][^\n]*?)\s*$""",
    re.MULTILINE,
)


def used_files(root: Path, starts: Collection[Path], others: Collection[Path]) -> list[Path]:
    """Return those of `others` that the files in `starts` name, directly or through one another."""
    waiting, unused, used = list(starts), list(others), []
    while waiting and unused:
        source = waiting.pop()
        if source.suffix not in _TEXT_SUFFIXES:
            continue
        mentions = set(_mentions(source))
        found = [path for path in unused if _is_named(path, mentions, source, root)]
        unused = [path for path in unused if path not in found]
        used += found
        waiting += found
    return used


def _mentions(source: Path) -> Iterator[str]:
    text = decode(source.read_bytes())
    if source.name == "_config.yml":
        # To exclude a folder from the book is not to use it.
        settings = _without_exclusions(parse_mapping(text, source))
        text = yaml.safe_dump(settings, allow_unicode=True, width=math.inf)
    if source.suffix != ".py":
        for found in _MENTION.finditer(text):
            yield unquote(re.sub(r"[#?].*", "", found[found.lastindex or 0]))
        return
    with contextlib.suppress(SyntaxError):
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.value
            elif isinstance(node, ast.JoinedStr):
                parts = (p.value if isinstance(p, ast.Constant) else "*" for p in node.values)
                yield "".join(map(str, parts))
            elif isinstance(node, (ast.alias, ast.ImportFrom)):
                yield f"{node.name if isinstance(node, ast.alias) else node.module}.py"


def _without_exclusions(settings: Any) -> Any:
    if not isinstance(settings, dict):
        return settings
    kept = (key for key in settings if not re.search(r"exclude|ignore", str(key)))
    return {key: _without_exclusions(settings[key]) for key in kept}


def _is_named(path: Path, mentions: Collection[str], source: Path, root: Path) -> bool:
    """By its path, or by code or settings that name its folder or a pattern."""
    spellings = {Path(os.path.relpath(path, base)).as_posix() for base in (source.parent, root)}
    names = {mention.strip().removeprefix("./").strip("/") for mention in mentions}
    if not spellings.isdisjoint(names):
        return True
    if source.suffix == ".py" and path.is_relative_to(source.parent):
        parts = [*path.relative_to(source.parent).parts, *spellings]
        patterns = (name for name in names if re.search(r"\w\w", name) and len(name) < 200)
        return any(fnmatch.filter(parts, pattern) for pattern in patterns)
    folders = {folder.as_posix() for folder in path.relative_to(root).parents[:-2]}
    return source.name == "_config.yml" and not folders.isdisjoint(names)
