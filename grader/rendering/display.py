"""Show one thing as HTML in a notebook, or as text anywhere else."""

import sys
from typing import Any


def kernel_shell() -> Any:
    """The IPython shell, if this is a notebook."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    return shell if hasattr(shell, "kernel") else None


def display(text: str, html: str) -> None:
    publish({"text/plain": text, "text/html": html})


def publish(views: dict[str, Any]) -> None:
    """Show one thing, given under several media types. Outside a notebook, its text is printed."""
    shell = kernel_shell()
    if shell:
        sys.stdout.flush()
        shell.display_pub.publish(views)
    else:
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        print(views["text/plain"].encode(encoding, "replace").decode(encoding))


class Displayable:
    """Renders as HTML where that is understood, and as text in `print` and a terminal."""

    def __init__(self, text: str, html: str) -> None:
        self._text, self._html = text, html

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return self._html
