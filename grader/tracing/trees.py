"""A pytree's anatomy, as data."""

from dataclasses import dataclass, field
from typing import Any, Literal

import jax

from grader.tracing.signature import array_type, key_path, open_node
from grader.words import count, safe_repr


@dataclass
class TreeNode:
    role: Literal["container", "leaf", "rejected", "empty"]
    key: str
    path: str
    label: str
    detail: str = ""  # a container's static metadata, or a leaf's value
    children: list["TreeNode"] = field(default_factory=list)
    leaves: int = 0
    rejected: int = 0


@dataclass
class TreePicture:
    root: TreeNode
    structure: str


def picture_of(tree: Any, name: str = "tree") -> TreePicture:
    structure = jax.tree.structure(tree)
    return TreePicture(_node(tree, name, name), safe_repr(structure, 400))


def _node(value: Any, key: str, path: str) -> TreeNode:
    pairs, node_data = open_node(value)
    if node_data is None:
        return _leaf(value, key, path)
    if value is None:
        return TreeNode("empty", key, path, "None", "no leaf")
    steps = [key_path(child_path) for child_path, _ in pairs]
    children = [_node(child, s, path + s) for s, (_, child) in zip(steps, pairs, strict=True)]
    is_plain = isinstance(value, (dict, list, tuple)) or node_data[1] in (None, ())
    return TreeNode(
        "container",
        key,
        path,
        type(value).__name__,
        "" if is_plain else safe_repr(node_data[1], 120),
        children,
        leaves=sum(child.leaves for child in children),
        rejected=sum(child.rejected for child in children),
    )


def _leaf(value: Any, key: str, path: str) -> TreeNode:
    kind = array_type(value)
    if kind is None:
        return TreeNode("rejected", key, path, type(value).__name__, safe_repr(value, 50), [], 1, 1)
    is_number = type(value) in (bool, int, float, complex)
    detail = f"Python {type(value).__name__} {safe_repr(value, 30)}" if is_number else ""
    return TreeNode("leaf", key, path, str(kind), detail, leaves=1)


def summary(root: TreeNode) -> str:
    rejected = f", {root.rejected:,} that jit would reject" if root.rejected else ""
    return count(root.leaves, "leaf", "leaves") + rejected
