"""The sentences of a grade's working. They speak to the student."""

from collections.abc import Sequence
from datetime import datetime, tzinfo

from grader.classroom.grade.choosing import Candidate
from grader.classroom.roster.students import Deadline, Lateness, Student
from grader.classroom.tables.adjustments import Adjustment
from grader.course.deadlines import in_zone, range_of_days_late, shown_time
from grader.words import count, listing, plain_number


def answer(candidates: Sequence[Candidate], student: Student) -> str:
    """Say which answer counts, what it earns, and why it is the one."""
    best, *others = candidates
    result, hand_in = best.result, best.hand_in
    text = (
        f"{result.origin} earns {plain_number(result.score)} of {plain_number(result.task.points)}."
    )
    if hand_in is None:
        text += " It was graded before hand-ins were kept."
    elif len(student.hand_ins) > 1:
        number = student.hand_ins.index(hand_in) + 1
        when = f", from {shown_time(hand_in.time)}" if hand_in.time else ""
        text += f" It is in hand-in {number} of {len(student.hand_ins)}{when}."
    if others:
        text += (
            f" It is the best of {len(candidates)} different answers, after any late penalty. "
            f"The next, {others[0].result.origin}, would give "
            f"{plain_number(others[0].after_penalty)}."
        )
    return text


def not_attempted(exercises: Sequence[str], student: Student) -> str:
    if not student.has_handed_in:
        return "Nothing was handed in."
    return f"No answer was found to {listing([f'`{name}`' for name in exercises])}."


def lateness(time: datetime | None, deadline: Deadline, lateness: Lateness) -> str:
    due = shown_time(deadline.time) if deadline.time else ""
    if deadline.extended_by:
        due += f", by an extension from {deadline.extended_by}"
    cost = f"{lateness.percent:g}% is taken off" if lateness.percent else "Nothing is taken off"
    if time and lateness.days is not None:
        verdict = f"{count(lateness.days, 'day')} late. {cost}" if lateness.days else "in time"
        return f"Handed in {shown_time(time)}, and due {due}: {verdict}."
    if lateness.is_late:
        return f"Marked late, with no time to compare with a deadline. {cost}."
    return f"Due {due}. The time of hand-in is not known, so it is taken to be in time."


def override(row: Adjustment, student: Student) -> str:
    assert row.score is not None
    what = "score" if row.exercise else "total"
    text = f"Your instructor set the {what} to {plain_number(row.score)}."
    return text + _comments(row.exercise, student)


def excusal(exercise: str, student: Student) -> str:
    what = "this exercise" if exercise else "this assignment"
    return f"You are excused from {what}." + _comments(exercise, student)


def extension(row: Adjustment, zone: tzinfo | None) -> str:
    assert row.due
    comment = f" “{row.comment}”" if row.comment else ""
    return f"You have an extension until {shown_time(in_zone(row.due, zone))}.{comment}"


def scaling(counted: float, points: float) -> str:
    return (
        f"The exercises that count have {plain_number(counted)} points, so the sum is scaled to "
        f"{plain_number(points)}."
    )


def _comments(exercise: str, student: Student) -> str:
    rows = (each for each in student.adjustments if each.exercise == exercise)
    # A remark on a line, or to all who made one mistake, does not explain a score.
    rows = (each for each in rows if not each.edit or each.score is not None or each.excused)
    return "".join(f" “{text}”" for text in dict.fromkeys(row.comment for row in rows) if text)


def marked_late(lateness: Lateness) -> str:
    """Tell the instructor what became of work that is marked late, but has no time."""
    if not lateness.is_late:
        outcome = "It is taken to be within its extension."
    elif lateness.percent:
        outcome = "The flat penalty is taken off."
    else:
        outcome = "The days cannot be counted, so nothing is taken off: set a score to do so."
    return f"Marked late, with no time of hand-in. {outcome}"


def early_extension(deadline: Deadline, due: datetime | None) -> str:
    """Warn the instructor of an extension that ends before the due date, probably by a slip."""
    if not (deadline.extended_by and deadline.time and due):
        return ""
    if not range_of_days_late(due, deadline.time)[0]:
        return ""
    return f"Their extension ends {shown_time(deadline.time)}, which is before `due`."
