"""A student with all that is theirs, and how late each of their hand-ins is."""

from dataclasses import dataclass, field
from datetime import datetime

from grader.classroom.intake.hand_ins import HandIn
from grader.classroom.record import WHOLE, CarriedWork
from grader.classroom.tables.adjustments import Adjustment
from grader.course.deadlines import days_late, in_zone
from grader.judge.assignment import Assignment


@dataclass(eq=False)
class Student:
    id: str  # As every output shows it.
    name: str
    source: str = ""  # Where that id came from, such as Canvas.
    roster_id: str = ""  # Their id in the gradebook or the roster, if they are in one.
    is_in_gradebook: bool = False
    identifiers: list[str] = field(default_factory=list)  # Those that hold in other weeks too.
    group: str = ""
    hand_ins: list[HandIn] = field(default_factory=list)  # Earliest first, as far as is known.
    carried: CarriedWork | None = None
    table_rows: list[Adjustment] = field(default_factory=list)
    adjustments: list[Adjustment] = field(default_factory=list)  # All that are in force.
    conflicts: list[str] = field(default_factory=list)  # Between adjustments, for the instructor.
    moodle_extension: datetime | None = None
    warnings: list[str] = field(default_factory=list)  # For the instructor.
    reminders: list[str] = field(default_factory=list)  # About this run, not about its results.

    @property
    def has_handed_in(self) -> bool:
        return bool(self.hand_ins or (self.carried and self.carried.is_handed_in))


@dataclass(frozen=True)
class Deadline:
    time: datetime | None
    extended_by: str = ""  # "your instructor" or "Moodle", for an extension.


@dataclass(frozen=True)
class Lateness:
    is_late: bool
    days: int | None  # It is None unless both times are known.
    percent: float  # What is taken off.


def deadline_of(student: Student, exercise: str, assignment: Assignment) -> Deadline:
    """Work out when a student's exercise is due.

    If they have an extension in the adjustments and another in Moodle, the later holds.
    """
    granted = {each.exercise: each.due for each in student.adjustments if each.due}
    typed, moodles = granted.get(exercise) or granted.get(WHOLE), student.moodle_extension
    if typed:
        typed = in_zone(typed, assignment.zone)
    if moodles and not (typed and days_late(typed, moodles)):
        return Deadline(moodles, "Moodle")
    return Deadline(typed, "your instructor") if typed else Deadline(assignment.due)


def lateness_of(
    time: datetime | None, is_marked_late: bool, deadline: Deadline, assignment: Assignment
) -> Lateness:
    """Work out how late a hand-in is, and its penalty.

    Without a time, only a mark makes work late, and only a flat penalty can be applied.
    """
    penalty = assignment.late_penalty
    if time and deadline.time and assignment.due:
        days = days_late(time, deadline.time)
        return Lateness(days > 0, days, penalty.for_days(days) if penalty else 0)
    is_late = is_marked_late and not deadline.extended_by
    is_flat = penalty is not None and not penalty.per_day
    return Lateness(is_late, None, penalty.percent if penalty and is_late and is_flat else 0)
