"""The files under templates/, with their `${name}` fields filled in."""

import re
from pathlib import Path

_TEMPLATES = Path(__file__).parent / "templates"


def template(name: str, /, **fields: str) -> str:
    text = (_TEMPLATES / f"{name}.in").read_text("utf-8")
    return re.sub(r"\$\{(\w+)\}", lambda field: fields[field[1]], text)


def templates(folder: str, /, **fields: str) -> dict[str, str]:
    """Fill in every template in a folder, and return the texts by their paths within it."""
    root = _TEMPLATES / folder
    names = (path.relative_to(root).with_suffix("").as_posix() for path in root.rglob("*.in"))
    return {name: template(f"{folder}/{name}", **fields) for name in sorted(names)}
