"""An assignment's file, from the form on a hub's staff page."""

import re
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path

import yaml

from grader.classroom.hub.folder import WHOLE_COURSE, HubFolder
from grader.course.assignment_file import FORMAT, read_assignment_file
from grader.errors import RequestError
from grader.files import write_atomically


def create_assignment(hub: HubFolder, form: Mapping[str, str], exercises: Sequence[str]) -> str:
    """Write a new, closed assignment from the staff's form, and return its name.

    It has no seed. Its first run draws one, which students never see.
    """
    if not (form.get("title") and exercises):
        raise RequestError("An assignment needs a title and at least one exercise.")
    fields = {
        "format": FORMAT,
        "title": form["title"],
        "exercises": {name: form.get(f"points-{name}", "") for name in exercises},
        "due": form.get("due", "").replace("T", " "),
        "timezone": form.get("zone", ""),
        "late_penalty": form.get("penalty") and {"per_day": form["penalty"]},
    }
    if fields["due"] and not fields["timezone"]:
        raise RequestError("A due date needs its zone, such as America/New_York.")
    stated = {key: value for key, value in fields.items() if value}
    text = yaml.safe_dump(stated, sort_keys=False, allow_unicode=True)
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "draft.yml")
        draft.write_text(text, encoding="utf-8")
        try:
            read_assignment_file(draft, hub.course)
        except RequestError as error:  # The instructor has seen no file.
            raise RequestError(
                re.sub(r"^.*?draft\.yml(, line \d+)?", "Not created", str(error))
            ) from None
    name = _unused_name(hub, form["title"])
    hub.set_open(name, False)
    write_atomically(hub.path / "assignments" / f"{name}.yml", text)
    return name


def _unused_name(hub: HubFolder, title: str) -> str:
    """A name that was ever used may have hand-ins, which must not become this one's."""
    folders = ("assignments", "handed-in", "results", "returned")
    used = {
        WHOLE_COURSE,
        *(p.stem.lower() for each in folders for p in (hub.path / each).glob("*")),
    }
    stem = "-".join(re.findall(r"[a-z0-9]+", title.lower()))[:40] or "assignment"
    names = (stem if number == 1 else f"{stem}-{number}" for number in range(1, len(used) + 2))
    return next(name for name in names if name not in used)
