"""Add a page to _toc.yml, and an exercise to a page."""

import posixpath
from pathlib import Path

import yaml

from grader.authoring.yaml_edits import entry, scalar, with_item
from grader.course.documents import parse_mapping, read_text
from grader.course.myst import read_page
from grader.errors import RequestError

_FIRST_PART = "Lessons"


def with_page(path: Path, page: str, part: str | None) -> str:
    """The text of _toc.yml with `page` at the end of a part. A part that is not there is made."""
    text = read_text(path).rstrip("\n") + "\n"
    contents = parse_mapping(text, path)
    root, line = yaml.compose(text, yaml.SafeLoader), f"file: {scalar(page)}"

    def items(mapping: yaml.Node | None, key: str) -> yaml.Node:
        found = entry(mapping, key)
        if not found or not isinstance(found[1], yaml.SequenceNode) or found[1].flow_style:
            raise RequestError(
                f"Cannot add to {path}. Write its `{key}` as a list with one `- item` to a line."
            )
        return found[1]

    if "parts" not in contents:
        if part:
            raise RequestError(f"{path} has no `parts`, so leave out --part.")
        if "chapters" not in contents:
            return f"{text}chapters:\n  - {line}\n"
        return with_item(text, items(root, "chapters"), [line])
    nodes, parts = items(root, "parts"), contents["parts"]
    index = _chosen_part(parts, page, part)
    if index is not None:
        return with_item(text, items(nodes.value[index], "chapters"), [line])
    numbered = [index for index, each in enumerate(parts) if each.get("numbered")]
    lines = [f"caption: {scalar(part or _FIRST_PART)}", "numbered: 1", "chapters:", f"  - {line}"]
    return with_item(text, nodes, lines, after=numbered[-1] if numbered else -1)


def _chosen_part(parts: list[dict], page: str, caption: str | None) -> int | None:
    """The one named, else the last with a page in the same folder, else the last numbered."""
    captions = [str(part.get("caption", "")).casefold() for part in parts]
    folder, neighbours, numbered = posixpath.dirname(page), [], []
    for index, part in enumerate(parts):
        files = (str(c.get("file")) for c in part.get("chapters") or [] if isinstance(c, dict))
        if folder != "book" and folder in map(posixpath.dirname, files):
            neighbours.append(index)
        if part.get("numbered"):
            numbered.append(index)
    if not caption and (neighbours or numbered):
        return (neighbours or numbered)[-1]
    wanted = (caption or _FIRST_PART).casefold()
    return captions.index(wanted) if wanted in captions else None


def with_exercise(lesson: str, exercise: str) -> str:
    """Add an exercise to a lesson's text, after its last one.

    If it has none, this one ends the section `## Exercises`, which is made if need be.
    """
    page, block = read_page(lesson.rstrip("\n") + "\n"), f"```{{exercise}} {exercise}\n```\n"
    sections = [heading for heading in page.headings if heading.level == 2]
    starts = {heading.title: heading.lines.start for heading in reversed(sections)}
    shown = page.directives("exercise")
    if shown:
        position = shown[-1].lines.stop
    elif (heading := starts.get("Exercises", starts.get("Exercise"))) is not None:
        position = heading + 1
    else:
        position, block = starts.get("Remember", len(page.lines)), f"## Exercises\n\n{block}"
    end = next((h.lines.start for h in sections if h.lines.start >= position), len(page.lines))
    return "\n".join(filter(None, [page.text(0, end).rstrip("\n") + "\n", block, page.text(end)]))
