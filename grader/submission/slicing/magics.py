"""Take IPython's own syntax out of a cell, keeping the line numbers."""

import re
import textwrap

from grader.submission.syntax import parse

_CELL_MAGIC = re.compile(r"\A(\s*)%%(\w+)(.*)")
_RUNS_ITS_BODY = ("time", "capture", "prun")
# Possessive, or a long run of spaces takes quadratic time.
_TIMED = re.compile(r"^(\s*+(?:[\w, ]++=\s*+)?)%time\s+")
_IPYTHON_LINE = re.compile(r"\s*+(?:[%!?]|[\w., ]++=\s*[%!]|\S+\?\s*$|(?:pip|cd|ls|conda)\s)")


def written_file(source: str) -> tuple[str, str] | None:
    """The name and text of the file that a `%%writefile` cell writes."""
    magic = _CELL_MAGIC.match(source)
    if magic and magic[2] in ("writefile", "file") and magic[3].split():
        return magic[3].split()[-1].strip("'\""), source[magic.end() + 1 :]
    return None


def to_python(source: str) -> str:
    magic = _CELL_MAGIC.match(source)
    if magic:
        return to_python(magic[1] + source[magic.end() :]) if magic[2] in _RUNS_ITS_BODY else ""
    lines = textwrap.dedent(source).split("\n") if source[:1].isspace() else source.split("\n")
    return _without_commands(lines)


def _without_commands(lines: list[str]) -> str:
    # Only lines that Python refuses are touched, since `% width` may continue an expression.
    for _ in range(min(len(lines), 500)):
        try:
            parse("\n".join(lines), allow_await=True)
        except SyntaxError as error:
            if _neutralise(lines, min(error.lineno or 1, len(lines)) - 1):
                continue
        break
    return "\n".join(lines)


def script_as_python(source: str) -> str:
    """A notebook that was saved as a script keeps its commands. Any other fault stays as it is."""
    if not re.search(r"^[ \t]*+(?:[\w., ]++=\s*+)?[%!]", source, re.MULTILINE):
        return source
    plain = _without_commands(source.split("\n"))
    try:
        parse(plain)
    except SyntaxError:
        return source
    return plain


def _neutralise(lines: list[str], refused: int) -> bool:
    # A stray quote or bracket in a shell line can make Python complain further down.
    for index in (refused, *range(refused)):
        line = lines[index]
        if _TIMED.match(line):
            lines[index] = _TIMED.sub(r"\1", line)
            return True
        if _IPYTHON_LINE.match(line):
            lines[index] = line[: len(line) - len(line.lstrip())] + "pass"
            while line.endswith("\\") and index + 1 < len(lines):
                index += 1
                line, lines[index] = lines[index], ""
            return True
    return False
