"""File names as a reader would say them."""

import os
import re

_CELL = re.compile(r"ipykernel_\d+[/\\]|<ipython-input-|ipython-input-\d|^<cell")
_PLAYGROUND = re.compile(r"<playground (\w+) \w+>")


def playground_file(box: str, revision: str) -> str:
    """The file name under which one text of the playground's Code or Calls box is run."""
    return f"<playground {box} {revision}>"


def is_cell(file: str) -> bool:
    return bool(_CELL.search(file))


def shown_file(file: str) -> str:
    in_playground = _PLAYGROUND.fullmatch(file)
    if in_playground:
        return in_playground[1]
    if is_cell(file):
        return "notebook cell"
    inside = os.getcwd().rstrip(os.sep) + os.sep
    return file.removeprefix(inside)


def shown_line(file: str, line: int) -> str:
    if _PLAYGROUND.fullmatch(file):
        return f"{shown_file(file)}, line {line}"
    return f"line {line}" if is_cell(file) else f"{shown_file(file)}:{line}"
