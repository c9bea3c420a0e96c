"""The folder of a hub's class: assignments, what was handed in, and feedback to give back."""

import hashlib
import io
import json
import logging
import zipfile
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from grader.classroom.intake.lms import hub_label, hub_name, hub_stem
from grader.classroom.publish.returning import hub_feedback_name
from grader.course.assignment_file import read_assignment_file
from grader.course.catalog import Course
from grader.course.deadlines import range_of_days_late
from grader.errors import GraderError, RequestError
from grader.files import replace_file, write_atomically
from grader.submission.source_file import MEGABYTE

FORMAT = 2
LARGEST_BYTES = 20 * MEGABYTE
WHOLE_COURSE = "course"
_QUOTA_BYTES = 100 * MEGABYTE  # for one student and assignment, over all their hand-ins
_log = logging.getLogger(__name__)

Reply = dict[str, Any]


def migrate_hub_of(handed_in: Path) -> None:
    """Bring a hub's folder up to date, if `handed_in` is one assignment's part of it."""
    parent = handed_in.resolve().parent
    if parent.name == "handed-in" and (parent.parent / "FORMAT").is_file():
        _migrate(parent.parent)


def _migrate(folder: Path) -> None:
    """Format 1 moved each hand-in but a student's latest to replaced/, where it did not count."""
    version = (folder / "FORMAT").read_bytes().strip()
    if version not in (b"1", str(FORMAT).encode()):
        raise RequestError(f"{folder} is from a newer grader. Upgrade this one.")
    for path in sorted(folder.glob("replaced/*/*.zip")):
        place = folder / "handed-in" / path.parent.name
        place.mkdir(parents=True, exist_ok=True)
        replace_file(path, place / path.name)
    if version == b"1":
        write_atomically(folder / "FORMAT", f"{FORMAT}\n")


class HubFolder:
    """The hub's assignments, hand-ins and feedback.

    It tells a student only what is theirs, so `user` must always come from the hub.
    """

    def __init__(self, folder: Path, course: Course) -> None:
        self.path, self.course = folder, course
        if not (folder / "FORMAT").exists():
            write_atomically(folder / "FORMAT", f"{FORMAT}\n")
        _migrate(folder)
        folder.chmod(0o700)
        for name in ("assignments", "closed", "handed-in", "progress", "returned"):
            (folder / name).mkdir(exist_ok=True)

    def assignments(self, user: str) -> list[Reply]:
        """List the open assignments, and the closed ones in which this user has a receipt or
        feedback.
        """
        is_open, files = self._open(), self.assignment_files()
        collected = (path.name for path in (self.path / "handed-in").iterdir())
        returned = (path.stem for path in (self.path / "returned").glob("*.zip"))
        listed = []
        for name in sorted({*is_open, *collected, *returned}):
            facts, due = self._about(name, files.get(name))
            receipts = [_receipt(path, due) for path in self._hand_ins(user, name)]
            has_feedback = self._returned(name, hub_feedback_name(user)) is not None
            if name in is_open or receipts or has_feedback:
                grade = json.loads(self._returned(name, _grade_name(user)) or "null")
                own = {"receipts": receipts, "has_feedback": has_feedback, "grade": grade}
                listed.append({"name": name, "is_open": name in is_open} | facts | own)
        return listed

    def take(self, user: str, name: str, archive: bytes) -> Reply:
        if name not in (is_open := self._open()):
            raise RequestError(f"The hub is not taking hand-ins for {name!r}.")
        if len(archive) > LARGEST_BYTES or not zipfile.is_zipfile(io.BytesIO(archive)):
            raise RequestError(f"A hand-in is a zip of at most {LARGEST_BYTES // MEGABYTE} MB.")
        earlier, now = self._hand_ins(user, name), datetime.now(UTC)
        if (
            len(archive) + sum(max(p.stat().st_size, MEGABYTE // 10) for p in earlier)
            > _QUOTA_BYTES
        ):
            raise RequestError("You have no room for more hand-ins. Ask your instructor.")
        if earlier:  # The order must hold, even if the clock is set back.
            now = max(now, _time_of(earlier[-1]) + timedelta(milliseconds=1))
        path = self.path / "handed-in" / name / hub_name(user, now)
        write_atomically(path, archive)
        return _receipt(path, self._about(name, is_open[name])[1])

    def feedback(self, user: str, name: str) -> str:
        page = self._returned(name, hub_feedback_name(user))
        if page is None:
            raise RequestError(f"You have no feedback on {name!r} yet.")
        return page

    def assignment_files(self) -> dict[str, Path]:
        """Return each assignment's file by its name, whether it is open or closed."""
        paths = sorted((self.path / "assignments").iterdir())
        return {
            p.stem: p for p in paths if p.suffix.lower() in (".yml", ".yaml") and p.name[0] != "."
        }

    def is_open(self, name: str) -> bool:
        return name in self._open()

    def set_open(self, name: str, is_open: bool) -> None:
        """A mark closes it, since a results folder needs the file to stay where it is."""
        mark = self.path / "closed" / name
        if is_open:
            mark.unlink(missing_ok=True)
        else:
            mark.touch()

    def give_back(self, name: str, feedback: bytes, grades: Mapping[str, Reply]) -> None:
        """Let students read their feedback on an assignment.

        `feedback` is a run's zip. `grades` has the total and the points of each user.
        """
        buffer = io.BytesIO(feedback)
        with zipfile.ZipFile(buffer, "a") as archive:
            for user, grade in grades.items():
                archive.writestr(_grade_name(user), json.dumps(grade))
        write_atomically(self.path / "returned" / f"{name}.zip", buffer.getvalue())

    def _open(self) -> dict[str, Path | None]:
        """Until there has been an assignment, the whole course is one."""
        files = self.assignment_files()
        collected = {path.name for path in (self.path / "handed-in").iterdir()}
        if not files and collected <= {WHOLE_COURSE}:
            return {WHOLE_COURSE: None}
        return {n: path for n, path in files.items() if not (self.path / "closed" / n).exists()}

    def _about(self, name: str, path: Path | None) -> tuple[Reply, datetime | None]:
        """Never the seed or the private cases."""
        title = self.course.title if name == WHOLE_COURSE else name
        facts: Reply = {"title": title, "exercises": [], "due": None, "is_past_due": False}
        try:
            assignment = path and read_assignment_file(path, self.course)
        except GraderError as error:  # A slip of the instructor's must not stop a hand-in.
            _log.warning("Any exercise is taken for %s, with no due date: %s", name, error)
            assignment = None
        if not assignment:
            return facts, None
        facts |= {"title": assignment.title, "exercises": list(assignment.points)}
        due = assignment.due
        if due:
            if not due.tzinfo:
                _log.warning("%s needs a `timezone`, to tell which hand-ins are late.", path)
            facts |= {"due": due.isoformat(), "is_past_due": _is_late(datetime.now(UTC), due)}
        return facts, due

    def _hand_ins(self, user: str, name: str) -> list[Path]:
        paths = (self.path / "handed-in" / name).glob("*.zip")
        labels = ((path, hub_label(path.name)) for path in paths)
        own = (path for path, x in labels if x and x.time and path.name == hub_name(user, x.time))
        return sorted(own, key=_time_of)

    def _returned(self, name: str, file: str) -> str | None:
        zips = {path.stem: path for path in (self.path / "returned").glob("*.zip")}
        try:
            with zipfile.ZipFile(zips[name]) as archive:
                return archive.read(file).decode()
        except (KeyError, zipfile.BadZipFile):  # It may be half copied.
            return None


def _grade_name(user: str) -> str:
    return f"{hub_stem(user)}.json"


def _time_of(path: Path) -> datetime:
    label = hub_label(path.name)
    assert label and label.time
    return label.time


def _receipt(path: Path, due: datetime | None) -> Reply:
    time, digest = _time_of(path), hashlib.sha256(path.read_bytes()).hexdigest()
    is_late = bool(due and _is_late(time, due))
    return {"time": time.isoformat(), "sha256": digest, "is_late": is_late}


def _is_late(time: datetime, due: datetime) -> bool:
    """If `due` has no zone, only what is late in every zone is called late."""
    return range_of_days_late(time, due)[0] > 0
