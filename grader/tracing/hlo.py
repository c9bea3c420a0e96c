"""Read the text of a compiled program."""

import re
from collections.abc import Iterator

from grader.tracing.places import Place, is_user_file

COLLECTIVES = ("all-gather", "all-reduce", "all-to-all", "collective-permute", "reduce-scatter")
_COLLECTIVE = re.compile(rf"^.* = .*? ({'|'.join(COLLECTIVES)})(?:-start)?\(.*$", re.MULTILINE)


def collectives(text: str) -> Iterator[tuple[str, Place | None]]:
    """Yield each operation that moves data between devices, with the user's line if XLA kept it."""
    for found in _COLLECTIVE.finditer(text):
        places = (place for place in _places(found[0], text) if is_user_file(place.file))
        yield found[1], next(places, None)


def _places(instruction: str, text: str) -> Iterator[Place]:
    """Innermost first. Older versions of XLA write the line, and newer ones refer to a table."""
    written = re.search(r'source_file="([^"]*)" source_line=(\d+)', instruction)
    if written:
        yield Place(written[1], int(written[2]))
    elif frame := re.search(r"stack_frame_id=(\d+)", instruction):
        files = dict(re.findall(r'^(\d+) "(.*)"$', _table(text, "FileNames"), re.MULTILINE))
        lines = _rows(text, "FileLocations")
        row = _rows(text, "StackFrames").get(frame[1], {})
        line = lines.get(row.get("file_location_id", ""))
        if line:
            yield Place(files.get(line["file_name_id"], ""), int(line["line"]))


def _table(text: str, name: str) -> str:
    return text.partition(f"\n{name}\n")[2].partition("\n\n")[0]


def _rows(text: str, name: str) -> dict[str, dict[str, str]]:
    rows = re.findall(r"^(\d+) \{(.*)\}$", _table(text, name), re.MULTILINE)
    return {number: dict(re.findall(r"(\w+)=(\d+)", fields)) for number, fields in rows}
