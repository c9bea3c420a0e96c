"""File names as a reader would say them."""

import os
import re

_CELL = re.compile(r"ipykernel_\d+[/\\]|<ipython-input-|ipython-input-\d|^<cell")


def is_cell(file: str) -> bool:
    return bool(_CELL.search(file))


def shown_file(file: str) -> str:
    if is_cell(file):
        return "notebook cell"
    inside = os.getcwd().rstrip(os.sep) + os.sep
    return file.removeprefix(inside)


def shown_line(file: str, line: int) -> str:
    return f"line {line}" if is_cell(file) else f"{shown_file(file)}:{line}"
