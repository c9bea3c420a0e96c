"""The names in a results folder, and what must not be overwritten."""

import hashlib
import json
import re
import sys
from collections import Counter
from collections.abc import Collection
from pathlib import Path

from grader.errors import RequestError

RUN, GRADES, STUDENTS, REPORT = "run.json", "grades.csv", "students.csv", "report.html"
GRADEBOOK, STANDARD_GRADEBOOK = "gradebook.csv", "gradebook-utf8.csv"
CHANGES, FEEDBACK_ZIP, UNFINISHED = "changes.csv", "feedback.zip", "UNFINISHED.txt"
FEEDBACK, RESULTS, KEPT, REPLACED, DRAFT = "feedback", "results", "kept", "replaced", ".next"
RECORD, HANDED_IN, STORE = f"{KEPT}/record.json", f"{KEPT}/handed-in", "store.sqlite"
EDITS, GRADED_WORK = f"{KEPT}/edits", "graded-work.jsonl"
SINGLE_FILES = (RUN, GRADES, STUDENTS, REPORT, GRADEBOOK, STANDARD_GRADEBOOK, CHANGES, FEEDBACK_ZIP)
_OURS = (*SINGLE_FILES, FEEDBACK, RESULTS, KEPT, REPLACED)
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)


def own_paths(folder: Path) -> list[Path]:
    return [
        folder / name for name in (*_OURS, UNFINISHED, DRAFT, GRADED_WORK, STORE, f"{STORE}-wal")
    ]


def has_results(folder: Path) -> bool:
    return any((folder / name).exists() for name in (RUN, RECORD, HANDED_IN)) or all(
        (folder / name).exists() for name in (RESULTS, STUDENTS)
    )


def require_usable(folder: Path) -> None:
    """Refuses a folder in which a run would overwrite what is not the grader's."""
    if folder.exists() and not folder.is_dir():
        raise RequestError(f"{folder} is a file. Give --out a folder.")
    taken = next((name for name in _OURS if (folder / name).exists()), None)
    if taken and not has_results(folder):
        raise RequestError(
            f"{folder} has a {taken} that `grader grade` did not write. Choose another --out."
        )


def file_stems(ids: Collection[str]) -> dict[str, str]:
    """The id itself where any disk can take it, even one that does not tell case apart."""
    alike = Counter(id.casefold() for id in ids)

    def stem(id: str) -> str:
        is_safe = safe_name(id) == id and not _WINDOWS_DEVICE.fullmatch(id)
        if is_safe and alike[id.casefold()] == 1:
            return id
        return f"{safe_name(id).replace('.', '_')}-{digest(id)[:8]}"

    return {id: stem(id) for id in ids}


def safe_name(text: str, letters: re.RegexFlag | None = None) -> str:
    """Return as much of `text` as a file's name can have."""
    letters = letters or (re.UNICODE if sys.getfilesystemencoding() == "utf-8" else re.ASCII)
    return re.sub(r"[^\w.-]+", "_", text, flags=letters)[:48].strip("._-") or "student"


def digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()
