"""In a page's kernel: note which files of the grader and the course its cells use."""

import json
import os
import sys
from typing import Any


def watch(shell: Any, folders: tuple[str, ...], report: str) -> None:
    """Start noting the files under `folders` that are used, and list them in `report` after each
    cell.
    """
    opened: set[str] = set()

    def note(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and isinstance(arguments[0], str | os.PathLike) and arguments[1] == "r":
            opened.add(os.path.abspath(arguments[0]))

    def write() -> None:
        # A module's own dictionary, since lazy modules load when asked for an attribute.
        modules = [m for m in list(sys.modules.values()) if isinstance(m, type(sys))]
        sources = (object.__getattribute__(m, "__dict__").get("__file__") for m in modules)
        paths = {p for p in (*opened, *sources) if isinstance(p, str) and p.startswith(folders)}
        with open(report, "w", encoding="utf-8") as file:
            json.dump(sorted(path for path in paths if not path.endswith(".pyc")), file)

    sys.addaudithook(note)
    shell.events.register("post_execute", write)
