"""Who is in the class: from the download, what the folder keeps, and the instructor's tables."""

import contextlib
import os
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

from grader.classroom.adjustments import Adjustment, assign, read_adjustments
from grader.classroom.folder import layout
from grader.classroom.folder.drafts import Drafts
from grader.classroom.folder.hand_ins import HandIns
from grader.classroom.folder.ledger import Ledger
from grader.classroom.gradebook.filling import Gradebook, grade_key
from grader.classroom.gradebook.groups import read_groups
from grader.classroom.intake.joining import join_by_name, was_downloaded, with_canvas_uploads
from grader.classroom.intake.names import natural_order
from grader.classroom.intake.students import Student
from grader.classroom.request import Request
from grader.errors import RequestError
from grader.judge.assignment import Assignment
from grader.words import count, shorten


class Enrolment:
    """Making one writes nothing. A table that this run is not given is the one given last."""

    def __init__(
        self, request: Request, assignment: Assignment, ledger: Ledger, given: Sequence[Student]
    ) -> None:
        self._request, self._assignment, self._ledger = request, assignment, ledger
        self.doubts: list[str] = []  # about no student in particular
        self.reminders: list[str] = []  # those that are about this run alone
        self._tables = self._find_tables()
        self._hand_ins = HandIns(request.out, with_canvas_uploads(given, self._canvas_ids))
        self.reminders += self._hand_ins.doubts
        students = self._with_earlier(self._hand_ins.students())
        self.gradebook = self._gradebook(students)
        students = self.gradebook.everyone if self.gradebook else join_by_name(students)
        self._note_strangers(students)
        self.students = sorted(_with_distinct_ids(students), key=_by_name)
        self.adjustments = self._adjustments()

    def keep(self, drafts: Drafts) -> None:
        self._hand_ins.keep(drafts)
        for name, path in self._tables.items():
            drafts.keep_now(f"{layout.KEPT}/{name}", path.read_bytes())

    def _find_tables(self) -> dict[str, Path]:
        request, ledger = self._request, self._ledger
        adjustments = request.adjustments
        if adjustments:
            with contextlib.suppress(ValueError):  # On Windows it may be on another drive.
                ledger.adjustments = os.path.relpath(adjustments.resolve(), request.out.resolve())
        elif ledger.adjustments:
            adjustments = Path(os.path.normpath(request.out.resolve() / ledger.adjustments))
            if not adjustments.is_file():
                self.reminders.append(f"{adjustments} is gone, so its last copy was used.")
                adjustments = None
        given = {
            "gradebook": request.gradebook,
            "groups": request.groups,
            "adjustments": adjustments,
        }
        paths = {name: path or request.out / layout.KEPT / name for name, path in given.items()}
        return {name: path for name, path in paths.items() if path.exists()}

    def _with_earlier(self, students: list[Student]) -> list[Student]:
        for student in students:
            self._ledger.earlier.pop(student.id, None)
        return students + [
            Student(id, record["name"], "earlier", record["late"])
            for id, record in self._ledger.earlier.items()
        ]

    def _titles(self) -> list[str]:
        [first, *others] = self._assignment.tasks
        titles = [self._assignment.title, *([] if others else [first.id, first.title])]
        return [*titles, *filter(None, [self._ledger.column])]

    def _canvas_ids(self) -> Collection[str]:
        if not (path := self._tables.get("gradebook")):
            return ()
        book = Gradebook(path, [], self._titles(), self._request.column)
        return book.cells() if book.system == "Canvas" else ()

    def _gradebook(self, students: list[Student]) -> Gradebook | None:
        request, ledger = self._request, self._ledger
        if not (path := self._tables.get("gradebook")):
            if request.groups:
                raise RequestError("--groups says who shares a grade, so it needs --gradebook.")
            return None
        groups = read_groups(self._tables["groups"]) if "groups" in self._tables else {}
        book = Gradebook(path, students, titles := self._titles(), request.column, groups)
        self.doubts += [
            f"{shorten(typed)!r} in the table of groups is left out: it fits no single student, "
            "or one who is in another group."
            for typed in book.stray_members
        ]
        if request.gradebook:
            self._require_same_class(book, path)
            if book.column.split(" (")[0] != ledger.column.split(" (")[0]:
                ledger.cells = {} if ledger.column else self._cells_filled_before(book)
            if book.may_be_another_assignment and not ledger.cells:
                raise RequestError(
                    f"The only assignment in {path} is {book.column!r}, which has grades, and this "
                    f"is {titles[0]!r}. Export the gradebook again once Canvas has this "
                    f"assignment, or to overwrite that one, add --column {book.column!r}."
                )
            ledger.column = book.column
        return book

    def _require_same_class(self, book: Gradebook, path: Path) -> None:
        before = {each.book_id for each in self._ledger.students.values()} - {""}
        if before and before.isdisjoint(book.cells()):
            raise RequestError(
                f"{path} has none of the students of {self._request.out}, which holds one class. "
                "Give this one its own --out."
            )

    def _cells_filled_before(self, book: Gradebook) -> dict[str, list[str]]:
        """By a run that left no ledger."""
        out = self._request.out
        copies = [*out.glob(layout.GRADEBOOK), *out.glob(f"{layout.REPLACED}/*/{layout.GRADEBOOK}")]
        try:
            filled = Gradebook(copies[0], [], [""], book.column).cells()
        except (RequestError, OSError, IndexError):
            return {}
        ungraded = {id for id, each in self._ledger.students.items() if each.total is None}
        return {id: [grade_key(cell)] for id, cell in filled.items() if id not in ungraded}

    def _note_strangers(self, students: Sequence[Student]) -> None:
        has_download = any(was_downloaded(student) and student.uploads for student in students)
        for student in students:
            if self.gradebook and not student.book_id:
                student.doubts.insert(0, "Matches no single line of the gradebook.")
            elif not self.gradebook and has_download and student.source == "folder":
                student.doubts.append(
                    "Fits nobody in the download, so it counts as one more student. If it is "
                    "someone's second file, name it by their id, or add --gradebook."
                )

    def _adjustments(self) -> dict[Student, list[Adjustment]]:
        if not (path := self._tables.get("adjustments")):
            return {}
        own, strays = assign(read_adjustments(path, self._assignment.tasks), self.students, path)
        self.doubts += [
            f"Row {each.row} of the adjustments is not applied: {shorten(each.student_id)!r} fits "
            "no single student."
            for each in strays
        ]
        return own

    def about_times(self) -> list[str]:
        handed_in = [student for student in self.students if student.uploads]
        untimed = sum(student.handed_in_at is None for student in handed_in)
        if not (self._assignment.due and untimed):
            return []
        return [
            f"There is no time of hand-in for {untimed:,} of {count(len(handed_in), 'student')}, "
            "so `due` could not be applied. They count as late only where they are marked so."
        ]


def _with_distinct_ids(students: Sequence[Student]) -> Sequence[Student]:
    """A group's number, or a file's name, may be a student's id too."""
    uses = Counter(student.id for student in students)
    for student in students:
        if uses[student.id] > 1 and student.book_id != student.id:
            student.id = f"{student.id} ({student.source})"
    return students


def _by_name(student: Student) -> tuple[list[str], list[str], str]:
    return natural_order(student.name), natural_order(student.id), student.id
