"""What is remembered of an exercise beside its versions."""

from dataclasses import replace
from typing import Any

from grader.workspace.folder import Workspace
from grader.workspace.records import ProgressRecord, read_record, write_record


class Progress:
    def __init__(self, workspace: Workspace, exercise: str) -> None:
        self._workspace = workspace
        self.path = workspace.state / "progress" / f"{exercise}.json"

    def read(self) -> ProgressRecord:
        return read_record(self.path, ProgressRecord)

    def update(self, **changes: Any) -> None:
        """Changes some of the record's fields, and keeps the others."""
        with self._workspace.lock:
            old = self.read()
            new = replace(old, **changes)
            if new != old:
                write_record(self.path, new)
