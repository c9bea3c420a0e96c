"""Write to a terminal. Users' text is never read as markup or as control codes."""

import re
import sys
from typing import IO, Any

from rich.console import Console
from rich.text import Text

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_ASCII_MARKS = str.maketrans({"✓": "+", "✗": "x", "·": "-", "│": "|", "├": "|", "└": "`", "─": "-"})


class Terminal:
    def __init__(self, file: IO[str] | None = None) -> None:
        """With a `file`, the text is plain."""
        plain: dict[str, Any] = {"color_system": None, "width": 90} if file else {}
        self._console = Console(
            file=file, markup=False, highlight=False, emoji=False, force_jupyter=False, **plain
        )
        self._encoding = getattr(file or sys.stdout, "encoding", None) or "utf-8"

    def line(self, *parts: str | tuple[str, str], indent: int = 0) -> None:
        """Parts are text, or text and a style. Long lines are left for the terminal to fold."""
        text = Text(" " * indent)
        for part in parts:
            words, style = (part, "") if isinstance(part, str) else part
            text.append(self._printable(words), style)
        self._console.print(text, soft_wrap=True)

    def paragraph(self, words: str, *, indent: int = 0, style: str = "") -> None:
        width = max(min(self._console.width, 100) - indent, 20)
        for line in Text(self._printable(words)).wrap(self._console, width):
            self.line((line.plain.rstrip(), style), indent=indent)

    def markdown(self, source: str) -> None:
        if not self._console.color_system:  # Only its backticks can then show what is code.
            self.line(source)
            return
        from rich.markdown import Markdown  # Slow to import.

        self._console.print(Markdown(self._printable(source), code_theme="ansi_dark"))

    def _printable(self, words: str) -> str:
        words = _CONTROL.sub("?", words)
        if not self._encoding.lower().startswith("utf"):
            words = words.translate(_ASCII_MARKS)
        return words.encode(self._encoding, "replace").decode(self._encoding)
