"""Which files make up a course, for copying it."""

import importlib.metadata
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grader.course.catalog import Course
from grader.course.documents import parse_mapping, read_text

Files = dict[str, bytes]  # by their paths from a root, with forward slashes

DISTRIBUTION = "jax-tracing-course"
_PAGE_SUFFIXES = (".md", ".ipynb", ".rst")
_NOT_SOURCE = ("__pycache__", "node_modules", "_build", "_course")


def files_under(folder: Path) -> Iterator[Path]:
    """List the files under a folder, apart from hidden files, caches and editors' backups."""
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(n for n in folders if n[0] != "." and n not in _NOT_SOURCE)
        paths = (Path(parent, n) for n in sorted(names) if n[0] != "." and n[-1] != "~")
        yield from filter(Path.is_file, paths)


def book_files(course: Course) -> list[Path]:
    """The listed files, and all beside them but drafts of pages."""
    beside = (p for p in files_under(course.root / "book") if p.suffix not in _PAGE_SUFFIXES)
    return list(dict.fromkeys([*listed_files(course), *beside]))


def listed_files(course: Course) -> list[Path]:
    """The settings, and the pages and files that they list."""
    root = course.root
    settings = [path for name in ("_toc.yml", "_config.yml") if (path := root / name).exists()]
    named = [value for p in settings for value in _values(parse_mapping(read_text(p), p))]
    paths = [*settings, root / "LICENSE"]
    for key, name in named:
        if key == "glob":
            paths += [path for suffix in _PAGE_SUFFIXES for path in root.glob(name + suffix)]
        elif key in ("root", "file", "logo", "favicon", "bibtex_bibfiles"):
            paths += [root / f"{name}{suffix}" for suffix in ("", *_PAGE_SUFFIXES)]
    inside = (p for p in paths if p.is_relative_to(root) and ".." not in p.parts)
    return list(dict.fromkeys(filter(Path.is_file, inside)))


def read_files(root: Path, paths: list[Path]) -> Files:
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}


def package_licence() -> bytes:
    """Return the licence, whose notice must go with every copy of the grader or of its course."""
    text = importlib.metadata.distribution(DISTRIBUTION).read_text("licenses/LICENSE")
    return (text or "").encode()


def _values(tree: Any, key: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(tree, dict):
        for name, value in tree.items():
            yield from _values(value, name)
    elif isinstance(tree, list):
        for item in tree:
            yield from _values(item, key)
    elif isinstance(tree, str):
        yield key, tree
