"""Add what a run was given to what its folder has. Nothing is written there until `keep`."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from grader.classroom import layout
from grader.classroom.edits import Edit, read_edits
from grader.classroom.hub.folder import migrate_hub_of
from grader.classroom.intake.hand_ins import HandIn, read_hand_in, store_hand_ins
from grader.classroom.intake.sorting import open_download, with_canvas_labels
from grader.classroom.record import Record, TableKind, TableOrigin
from grader.classroom.request import Request
from grader.classroom.tables.gradebook import Gradebook
from grader.classroom.tables.table import TableFile
from grader.course.catalog import Course
from grader.errors import RequestError
from grader.files import shown_path, write_atomically
from grader.judge.assignment import Assignment
from grader.words import count

_SYSTEMS = {"anonymous Canvas": "Canvas"}
_A_CLASS = 3  # So many students, or more, are taken for a class rather than for late work.


@dataclass
class Inputs:
    """The record, with the hand-ins and tables that belong to it."""

    record: Record
    hand_ins: list[HandIn] = field(default_factory=list)
    tables: dict[TableKind, TableFile] = field(default_factory=dict)
    gradebook: Gradebook | None = None
    edits: list[Edit] = field(default_factory=list)
    given: set[str] = field(default_factory=set)  # The keys of the hand-ins that this run brought.
    reminders: list[str] = field(default_factory=list)  # About this run, not about its results.


def take_in(
    course: Course, request: Request, assignment: Assignment, record: Record, staging: Path
) -> Inputs:
    """New hand-ins wait in `staging`, so that a request that is refused leaves no trace."""
    _take_options(request, record)
    inputs = _tables_and_edits(request, assignment, record)
    leave_out = [request.out, *assignment.files, *(each.path for each in inputs.tables.values())]
    migrate_hub_of(request.submissions)
    with open_download(request.submissions, course.tasks, leave_out, request.student) as uploads:
        names = [label.name for label, _ in uploads]
        inputs.gradebook = _read_gradebook(request, assignment, inputs, names)
        if inputs.gradebook and inputs.gradebook.system == "Canvas":
            uploads = with_canvas_labels(uploads, inputs.gradebook.cells())
        given = store_hand_ins(uploads, staging)
    inputs.given = {each.key for each in given}
    kept = _kept_hand_ins(request.out, inputs.given)
    inputs.reminders += _compare_classes(request.out, kept, given)
    by_key = {each.key: each for each in (*kept, *given)}
    inputs.hand_ins = [by_key[key] for key in sorted(by_key)]
    return inputs


def kept_inputs(folder: Path, assignment: Assignment, record: Record) -> Inputs:
    """What a run would have that was given nothing new."""
    request = Request(folder / layout.HANDED_IN, folder)
    inputs = _tables_and_edits(request, assignment, record)
    inputs.hand_ins = _kept_hand_ins(folder, set())
    names = [label.name for each in inputs.hand_ins for label in each.labels]
    inputs.gradebook = _read_gradebook(request, assignment, inputs, names)
    return inputs


def _tables_and_edits(request: Request, assignment: Assignment, record: Record) -> Inputs:
    inputs = Inputs(record, edits=read_edits(request.out))
    titles = (assignment.title, *(file.stem for file in assignment.files[:1]))
    for kind in get_args(TableKind):
        path = _table_to_read(kind, request, inputs)
        if path:
            inputs.tables[kind] = TableFile(path, record.options.sheets, titles)
    return inputs


def keep(inputs: Inputs, assignment: Assignment, folder: Path, staging: Path | None) -> None:
    """Save the hand-ins and tables, so that the next run finds them even if this one is killed."""
    for path in sorted(staging.iterdir()) if staging else ():
        write_atomically(folder / layout.HANDED_IN / path.name, path.read_bytes())
        path.unlink()
    for kind, table in inputs.tables.items():
        write_atomically(folder / layout.KEPT / kind, table.data)
    inputs.record.title = assignment.title
    inputs.record.assignment = str(assignment.files[0]) if assignment.files else ""
    inputs.record.save(folder)


def _take_options(request: Request, record: Record) -> None:
    options = record.options
    options.timeout = request.timeout or options.timeout
    options.backend = request.backend or options.backend
    options.sheets = list(request.sheets) or options.sheets


def _table_to_read(kind: TableKind, request: Request, inputs: Inputs) -> Path | None:
    """The file that is given, else the one that was given last, else the copy of that."""
    record, here = inputs.record, str(request.out.resolve())
    given = request.tables.get(kind)
    if given:
        record.tables[kind] = TableOrigin(str(given.resolve()), here)
        return given
    copy = request.out / layout.KEPT / kind
    if kind not in record.tables:
        return None
    origin = record.tables[kind]
    path = Path(origin.path)
    # Once the folder has moved, another file at the old path may be someone else's.
    if path.is_file() and (origin.results_folder == here or _is_same(path, copy)):
        return path
    if not origin.path:
        why = f"It is not known where the file for --{kind} is"
    elif path.is_file() and not origin.results_folder:
        why = f"{shown_path(path)} has changed, and may now be another table"
    elif path.is_file():
        why = f"This folder has moved, and {shown_path(path)} may now be another table"
    else:
        why = f"{shown_path(path)} is gone"
    if not copy.is_file():
        raise RequestError(f"{why}, and so is its copy. Give it with --{kind}.")
    inputs.reminders.append(f"{why}, so its last copy was used. To read another, give --{kind}.")
    return copy


def _is_same(one: Path, other: Path) -> bool:
    return other.is_file() and one.read_bytes() == other.read_bytes()


def _read_gradebook(
    request: Request, assignment: Assignment, inputs: Inputs, names: Sequence[str]
) -> Gradebook | None:
    record = inputs.record
    if "gradebook" not in inputs.tables:
        if request.column is not None:
            raise RequestError("--column names a column of the gradebook, so it needs --gradebook.")
        return None
    [first, *others] = assignment.tasks
    titles = [assignment.title, *([] if others else [first.id, first.title])]
    book = Gradebook(
        inputs.tables["gradebook"], titles, request.column, record.options.column, names
    )
    path = shown_path(book.file.path)
    before = record.cells.keys()
    if before and before.isdisjoint(book.cells()):
        raise RequestError(
            f"{path} has none of the students of {request.out}, which holds one class. "
            "Give this one its own --out."
        )
    # Canvas adds an id to the title of a column that it has imported.
    if record.options.column.split(" (")[0] not in ("", book.column.split(" (")[0]):
        record.cells = {}
    if book.may_be_another_assignment and not record.cells:
        raise RequestError(
            f"The only assignment in {path} is {book.column!r}, which has grades, and this is "
            f"{titles[0]!r}. Export the gradebook again once Canvas has this assignment, or to "
            f"overwrite that one, add --column {book.column!r}."
        )
    record.options.column = book.column
    return book


def _kept_hand_ins(folder: Path, given: set[str]) -> list[HandIn]:
    kept = []
    for path in sorted((folder / layout.HANDED_IN).glob("*.zip")):
        try:
            kept.append(read_hand_in(path))
        except (ValueError, LookupError, TypeError):
            if path.stem not in given:
                raise RequestError(
                    f"{path} is damaged, or from a newer grader. Give that student's work again, "
                    "or delete the file."
                ) from None
    return kept


def _compare_classes(folder: Path, kept: list[HandIn], given: list[HandIn]) -> list[str]:
    def systems(hand_ins: list[HandIn]) -> list[str]:
        sources = (each.label.source for each in hand_ins if not each.label.is_loose)
        return sorted({_SYSTEMS.get(source, source) for source in sources})

    old, new = systems(kept), systems(given)
    if old and new and old != new:
        raise RequestError(
            f"{folder} holds a class from {old[0]}, and this download is from {new[0]}. "
            "Choose another --out."
        )
    before, now = ({each.label.id.casefold() for each in group} for group in (kept, given))
    if min(len(before), len(now)) < _A_CLASS or before & now:
        return []
    return [
        f"None of these {len(now):,} students is among the {count(len(before), 'student')} graded "
        "here before. They are now one class: give another class its own --out."
    ]
