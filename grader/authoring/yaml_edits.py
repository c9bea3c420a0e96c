"""Change YAML in place. Loading and dumping it would lose the author's comments."""

import json
import re

import yaml


def scalar(text: str) -> str:
    """Write text as a YAML value, in quotes only if it needs them."""
    is_plain = re.fullmatch(r"[^\W\d][\w /.-]*", text) and yaml.safe_load(text) == text
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def entry(mapping: yaml.Node | None, key: str) -> tuple[yaml.Node, yaml.Node] | None:
    pairs = mapping.value if isinstance(mapping, yaml.MappingNode) else []
    return next((pair for pair in pairs if pair[0].value == key), None)


def end_of(text: str, node: yaml.Node) -> int:
    """Find where the line after `node` starts. YAML's own end of a node lies past any comments."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        node = node.value[-1] if isinstance(node, yaml.SequenceNode) else node.value[-1][1]
    return text.find("\n", node.end_mark.index - 1) + 1 or len(text)


def with_key(text: str, key: str, value: str | None) -> str:
    """Set a top-level key to `value`, which is YAML on one line, or remove it."""
    text = text.rstrip("\n") + "\n"
    line = "" if value is None else f"{key}: {value}\n"
    found = entry(yaml.compose(text, yaml.SafeLoader), key)
    if found:
        return text[: found[0].start_mark.index] + line + text[end_of(text, found[1]) :]
    return text + line


def with_item(text: str, items: yaml.Node, lines: list[str], after: int = -1) -> str:
    """Add a mapping, given as its lines, to a list that is written one `- item` to a line."""
    dash = items.start_mark.column
    indent = items.value[0].start_mark.column
    item = " " * dash + "-".ljust(indent - dash) + f"\n{' ' * indent}".join(lines) + "\n"
    end = end_of(text, items.value[after])
    return text[:end] + item + text[end:]
