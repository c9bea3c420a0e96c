"""From bytes, as editors save them, to Python's syntax tree."""

import ast
import io
import re
import tokenize
import unicodedata
import warnings

from grader.submission.allowance import check_the_time
from grader.submission.problem import Location, Problem
from grader.text import decode

_PLAIN_FORMS = {
    **dict.fromkeys("‘’‚′´", "'"),
    **dict.fromkeys("“”„″«»", '"'),
    **dict.fromkeys("‐‑‒–—−", "-"),
    **{"×": "*", "∗": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "→": "->", "…": "..."},
}


def decode_source(data: bytes) -> str:
    """A `coding:` comment counts where the file is not UTF-8, whatever it says."""
    try:
        declared, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
    except SyntaxError:  # Python would refuse the file, but its author's editor showed it.
        return decode(data)
    return decode(data, (declared.removesuffix("-sig"), "cp1252"))


def parse(text: str, *, allow_await: bool = False) -> ast.Module:
    """Raises SyntaxError for anything that Python would refuse to compile."""
    check_the_time()
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if allow_await else 0
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise SyntaxError("a null byte, so this may not be a text file", ("", line, 1, ""))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            compile(text, "<answer>", "exec", flags, dont_inherit=True)
            return ast.parse(text)
        except (RecursionError, MemoryError):
            raise SyntaxError("the code is nested too deeply to compile") from None
        except ValueError as error:
            raise SyntaxError(str(error)) from None


def locate(file: str, text: str, line: int) -> Location:
    lines = text.split("\n")
    return Location(file, line, lines[line - 1].strip() if 0 < line <= len(lines) else "")


def syntax_problem(error: SyntaxError, file: str, text: str) -> Problem:
    location = locate(file, text, error.lineno or 1)
    code = re.search(r"U\+([0-9A-F]{4,6})", error.msg)
    if code:
        character = chr(int(code[1], 16))
        name = unicodedata.name(character, "control character").lower()
        return Problem(
            f"Line {location.line} has a character that Python rejects: {name} ({code[0]}). "
            "It often comes with code pasted from a web page or a document.",
            _replacement_advice(character),
            location,
        )
    advice = "indent with spaces only." if isinstance(error, TabError) else ""
    if location.text.startswith((">>>", "```", "%", "!")):
        advice = "remove prompts, Markdown fences and notebook commands: they are not Python."
    return Problem(
        f"{type(error).__name__} on line {location.line}: {error.msg}.", advice, location
    )


def _replacement_advice(character: str) -> str:
    if unicodedata.category(character) == "Zs":
        return "replace it with an ordinary space, here and on any other pasted line."
    plain = _PLAIN_FORMS.get(character, unicodedata.normalize("NFKC", character))
    if plain.isascii() and plain.isprintable():
        return f"type {plain} in its place."
    return "delete it. If you cannot see it, type the line again."
