"""From the record to a list of students, each with their hand-ins, times and adjustments."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from grader.classroom import layout
from grader.classroom.intake.hand_ins import HandIn
from grader.classroom.intake.lms import lms_of
from grader.classroom.intake.names import Label, natural_order, printable
from grader.classroom.intake.receiving import Inputs
from grader.classroom.record import WHOLE, Record, ScoreContext, WorksheetTime
from grader.classroom.roster.adjusting import FindStudents, apply_edits
from grader.classroom.roster.owners import Owners
from grader.classroom.roster.people import Person
from grader.classroom.roster.students import Student, deadline_of, lateness_of
from grader.classroom.tables.adjustments import read_adjustments, require_agreement
from grader.classroom.tables.gradebook import MoodleStatus
from grader.course.deadlines import in_zone, shown_time
from grader.errors import RequestError
from grader.judge.assignment import Assignment
from grader.words import count, listing, shorten


@dataclass
class Enrolment:
    students: list[Student]  # In the order of their names.
    warnings: list[str]  # About no student in particular.
    find: FindStudents  # Whom an id, a login, a name or a group means.


def enrol(inputs: Inputs, assignment: Assignment) -> Enrolment:
    """Raises if anything is unknown that a grade depends on, so that no answer is run in vain.

    It adds to the record the times that a worksheet gives, and what each new score is applied to.
    """
    hand_ins = _without_unnamed_copies(inputs.hand_ins)
    owners = Owners(inputs, hand_ins)
    students = place_hand_ins(inputs, owners, hand_ins)
    _require_a_match(inputs, owners, students)
    _warn_of_strangers(inputs, owners, list(students.values()))
    note_worksheet_times(inputs, owners, students)
    for student in students.values():
        timed = (_with_its_time(each, inputs.record, assignment) for each in student.hand_ins)
        student.hand_ins = sorted(timed, key=_order_of_arrival)
        if student.moodle_extension:
            student.moodle_extension = in_zone(student.moodle_extension, assignment.zone)
    everyone = sorted(students.values(), key=_order_of_names)
    by_id = {student.id: [student] for student in everyone}

    def find(typed: str) -> list[Student]:
        return by_id.get(typed) or [students[person] for person in owners.meant_by(typed)]

    warnings = [
        *owners.general_warnings,
        *_assign_table_rows(inputs, assignment, find),
        *apply_edits(everyone, find, inputs.edits, assignment),
    ]
    for student in everyone:
        _require_known_lateness(student, assignment)
    _remind_of_earlier_work(inputs, everyone)
    return Enrolment(everyone, warnings + _about_times(everyone, assignment), find)


def place_hand_ins(
    inputs: Inputs, owners: Owners, hand_ins: Sequence[HandIn]
) -> dict[Person, Student]:
    students: dict[Person, Student] = {}

    def student_for(person: Person, label: Label | None, is_shared: bool = False) -> Student:
        if person not in students:
            is_listed = person in listed
            # With a gradebook, someone keeps the id that their work came under.
            keeps_own_id = inputs.gradebook and not is_shared and not owners.groups.of(person)
            is_own_id = label and keeps_own_id and label.source != "named"
            students[person] = Student(
                label.id if label and is_own_id else person.id,
                person.name or (label.name if label else ""),
                source=label.source if label else system,
                roster_id=person.id if is_listed else "",
                is_in_gradebook=person in in_gradebook,
                identifiers=_lasting_identifiers(person, label, is_listed, system),
                group=printable(owners.groups.of(person)),
            )
        return students[person]

    system = inputs.gradebook.system if inputs.gradebook else ""
    listed, in_gradebook = set(owners.listed.people), set(owners.in_gradebook.values())
    for hand_in in sorted(hand_ins, key=lambda each: (each.label.is_loose, each.key)):
        people = owners.of(hand_in.label)
        for person in people:
            student_for(person, hand_in.label, len(people) > 1).hand_ins.append(hand_in)
    for id, carried in inputs.record.carried.items():
        label = Label("earlier", id, carried.name, "")
        for person in owners.of(label):
            student_for(person, label).carried = carried
    for person in owners.listed.people:
        student_for(person, None)
    for person, warnings in owners.warnings.items():
        student_for(person, None).warnings += warnings
    # A group's number, or a file's name, may be a student's id too.
    uses = Counter(student.id for student in students.values())
    for student in students.values():
        if uses[student.id] > 1 and student.roster_id != student.id:
            student.id = f"{student.id} ({student.source})"
    return students


def _lasting_identifiers(
    person: Person, label: Label | None, is_listed: bool, system: str
) -> list[str]:
    """Moodle numbers its participants anew in each assignment, and so does anonymous Canvas."""
    if is_listed:
        is_participant = system == "Moodle" and person.id.isdigit()
        return [each for each in person.identifiers if not (is_participant and each == person.id)]
    assert label
    is_unknown = label.source == "earlier" and label.name != label.id
    lms = lms_of(label)
    is_temporary = lms is not None and lms.matched_by in ("name", "nothing")
    return [] if is_temporary or is_unknown else [person.id]


def _without_unnamed_copies(hand_ins: Sequence[HandIn]) -> list[HandIn]:
    """The same work may be given twice: before it was known whose it is, and after."""
    attachments = {
        label.revision for each in hand_ins for label in each.labels if label.source == "Canvas"
    }
    named = {each.contents for each in hand_ins if each.label.source == "named"}

    def is_named_elsewhere(hand_in: HandIn) -> bool:
        if hand_in.label.source == "anonymous Canvas":
            return any(label.revision in attachments - {0} for label in hand_in.labels)
        return hand_in.label.source == "folder" and hand_in.contents in named

    return [each for each in hand_ins if not is_named_elsewhere(each)]


def _require_a_match(inputs: Inputs, owners: Owners, students: dict[Person, Student]) -> None:
    handed_in = [student for student in students.values() if student.hand_ins]
    for student in handed_in:
        given = (each.label for each in student.hand_ins if each.key in inputs.given)
        is_named = any(label.source == "named" for label in given)
        if is_named and owners.listed.people and not student.roster_id:
            raise RequestError(f"--student {student.id} fits no single student of this class.")
    book = inputs.gradebook
    if not (book and handed_in) or any(each.is_in_gradebook for each in handed_in):
        return
    example = handed_in[0]
    if example.source == "anonymous Canvas":
        raise RequestError(
            f"This download is anonymous, so its ids are not those of {book.file.path}. Grade it "
            "without --gradebook, and download it into the same --out once Canvas shows names."
        )
    raise RequestError(
        f"No submission matches a student in {book.file.path}. It is from {book.system}, with ids "
        f"such as {book.layout.entries[0].id!r}; the submissions have ids such as "
        f"{example.id!r} ({example.source}). "
        + (example.warnings[0] if example.warnings else "Download both from one assignment.")
    )


def _warn_of_strangers(inputs: Inputs, owners: Owners, students: list[Student]) -> None:
    has_download = any(not each.label.is_loose for each in inputs.hand_ins)
    for student in students:
        added = [name for each in student.hand_ins if each.label.is_loose for name in each.names]
        if inputs.gradebook and not student.is_in_gradebook:
            student.warnings.insert(0, "Matches no single line of the gradebook.")
        elif owners.listed.people and not student.roster_id:
            student.warnings.insert(0, "Matches no single line of the roster.")
        elif has_download and added and len(added) < sum(len(h.names) for h in student.hand_ins):
            files = listing(list(dict.fromkeys(added)))
            student.warnings.append(f"You added {files}, which counts as one more hand-in.")
        elif has_download and added and not student.roster_id:
            student.warnings.append(
                "Fits nobody in the download, so it counts as one more student. If it is "
                "someone's second file, give it again with --student."
            )


def note_worksheet_times(inputs: Inputs, owners: Owners, students: dict[Person, Student]) -> None:
    statuses = inputs.gradebook.moodle_statuses() if inputs.gradebook else {}
    for id, status in statuses.items():
        student = students[owners.in_gradebook[id]]
        student.moodle_extension = status.extension
        _note_worksheet_time(student, status, inputs)


def _note_worksheet_time(student: Student, status: MoodleStatus, inputs: Inputs) -> None:
    """A worksheet has the time of a student's latest hand-in, so one time fits only one of them."""
    known = inputs.record.worksheet_times
    own = [each.key for each in student.hand_ins if each.label.source == "Moodle"]
    is_taken = status.time and any(known[key].time == status.time for key in own if key in known)
    if is_taken or not (own and (status.time or status.is_submitted)):
        return
    fitting = [k for k in own if k in inputs.given] or [k for k in own if k not in known]
    earlier = known.get(fitting[0]) if len(fitting) == 1 else None
    is_sooner = status.time and earlier and (not earlier.time or status.time < earlier.time)
    if len(fitting) == 1 and (earlier is None or is_sooner):
        known[fitting[0]] = WorksheetTime(status.time, status.is_late)
    elif status.time:
        student.reminders.append(
            f"The worksheet has a hand-in at {shown_time(status.time)}, and no new files came "
            "with it. If they changed their work, download the submissions again."
        )


def _with_its_time(hand_in: HandIn, record: Record, assignment: Assignment) -> HandIn:
    noted = record.worksheet_times.get(hand_in.key)
    if noted:
        hand_in = replace(hand_in, time=noted.time, is_marked_late=noted.is_late)
    return replace(hand_in, time=hand_in.time and in_zone(hand_in.time, assignment.zone))


def _order_of_arrival(hand_in: HandIn) -> tuple[bool, datetime, bool, int, str]:
    """Work with no time is taken to have come after work that has one."""
    time = in_zone(hand_in.time or datetime.max, UTC)
    return hand_in.label.is_loose, time, hand_in.is_marked_late, hand_in.label.revision, hand_in.key


def _order_of_names(student: Student) -> tuple[list[str], list[str], str]:
    return natural_order(student.name), natural_order(student.id), student.id


def _assign_table_rows(inputs: Inputs, assignment: Assignment, find: FindStudents) -> Iterator[str]:
    """Gives each student their rows, and yields a warning for each row that fits nobody."""
    if "adjustments" not in inputs.tables:
        return
    file = inputs.tables["adjustments"]
    points = {task.id: task.points for task in assignment.tasks}
    points[WHOLE] = sum(points.values())
    earlier, inputs.record.score_contexts = inputs.record.score_contexts, {}
    for row in read_adjustments(file, assignment.tasks):
        meant = find(row.student_id)
        if not meant:
            yield (
                f"Row {row.row} of the adjustments is not applied: {shorten(row.student_id)!r} "
                "fits no single student."
            )
        for student in meant:
            require_agreement(student.table_rows, row, file.path)
            student.table_rows.append(row)
        if meant and row.score is not None:
            work = sorted({each.key for student in meant for each in student.hand_ins})
            context = ScoreContext(points[row.exercise], work)
            inputs.record.score_contexts[row.key] = earlier.get(row.key, context)


def _require_known_lateness(student: Student, assignment: Assignment) -> None:
    """`lateness_of` raises if it needs a zone that nobody has given."""
    for deadline in {deadline_of(student, task.id, assignment) for task in assignment.tasks}:
        for hand_in in student.hand_ins:
            lateness_of(hand_in.time, hand_in.is_marked_late, deadline, assignment)


def _remind_of_earlier_work(inputs: Inputs, students: Sequence[Student]) -> None:
    """Someone who is missing from a download of the whole class may have left the course."""
    handed_in = [student for student in students if student.hand_ins]
    missing = [s for s in handed_in if inputs.given.isdisjoint(h.key for h in s.hand_ins)]
    for student in missing if 2 * len(missing) < len(handed_in) else ():
        zips = listing([f"{each.key}.zip" for each in student.hand_ins])
        student.reminders.append(
            f"Work that an earlier run was given still counts. To drop it, delete {zips} in "
            f"{layout.HANDED_IN}/."
        )


def _about_times(students: Sequence[Student], assignment: Assignment) -> list[str]:
    handed_in = [student for student in students if student.hand_ins]
    untimed = sum(all(each.time is None for each in s.hand_ins) for s in handed_in)
    if not (assignment.due and untimed):
        return []
    return [
        f"There is no time of hand-in for {untimed:,} of {count(len(handed_in), 'student')}, "
        "so `due` could not be applied. They count as late only where they are marked so."
    ]
