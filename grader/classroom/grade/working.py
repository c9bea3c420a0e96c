"""A student's grade, worked out line by line. Every figure in every output comes from here."""

import math
from dataclasses import dataclass, field
from fractions import Fraction

from grader.classroom.grade import wording
from grader.classroom.grade.choosing import Candidate, candidates_for
from grader.classroom.grade.marking import Work
from grader.classroom.intake.hand_ins import HandIn
from grader.classroom.record import WHOLE, GradeStatus, Record
from grader.classroom.roster.students import Student, deadline_of, lateness_of
from grader.classroom.tables.adjustments import Adjustment
from grader.course.tasks import Task
from grader.judge.assignment import Assignment
from grader.judge.results import Result
from grader.words import plain_number

_NOT_KEPT = "The answer was graded before hand-ins were kept. Give its download again."
_UNTIMED = (
    "The worksheet has no time for these files, so it is not known whether they are late. Give a "
    "fresh one with --gradebook, or set an extension or the total in the adjustments."
)


@dataclass(frozen=True)
class WorkingLine:
    """One line of the working. The points of all lines add up to the total."""

    exercise: str  # It is WHOLE for a line about the assignment.
    text: str
    points: float | None  # It is None for a line that adds nothing.


@dataclass
class Grade:
    student: Student
    tasks: list[Task]
    work: Work
    counted: dict[str, Candidate] = field(default_factory=dict)  # By exercise, if attempted.
    scores: dict[str, float | None] = field(default_factory=dict)  # Before any late penalty.
    penalties: dict[str, float] = field(default_factory=dict)  # In per cent.
    total: float | None = None
    status: GradeStatus = "graded"
    is_late: bool = False
    working: list[WorkingLine] = field(default_factory=list)
    in_gradebook: str = ""  # How the gradebook's figure follows from the total, if they differ.
    reason: str = ""  # Why there was nothing to grade.
    obstacles: dict[str, str] = field(default_factory=dict)  # What keeps an exercise from a score.
    warnings: list[str] = field(default_factory=list)  # For the instructor.

    @property
    def results(self) -> list[Result]:
        """One for each exercise on which the grader had no fault."""
        return [
            self.counted[task.id].result
            if task.id in self.counted
            else Result(task, "", "not_attempted", [])
            for task in self.tasks
            if task.id not in self.work.faults
        ]

    @property
    def overrides(self) -> dict[str, Adjustment]:
        return {each.exercise: each for each in self.student.adjustments if each.score is not None}

    @property
    def excused(self) -> set[str]:
        return {each.exercise for each in self.student.adjustments if each.excused}

    def is_excused(self, exercise: str) -> bool:
        return not self.excused.isdisjoint((WHOLE, exercise))


def work_out(student: Student, work: Work, assignment: Assignment, record: Record) -> Grade:
    return _Working(student, work, assignment, record).finish()


class _Working:
    def __init__(
        self, student: Student, work: Work, assignment: Assignment, record: Record
    ) -> None:
        self._student, self._assignment, self._record = student, assignment, record
        self._grade = Grade(student, assignment.tasks, work, reason=_reason(student, work))
        self._sum = Fraction(0)  # It is exact, so that rounding the lines loses nothing.
        self._not_attempted: list[str] = []

    def finish(self) -> Grade:
        grade = self._grade
        counting = [task for task in grade.tasks if not grade.is_excused(task.id)]
        for row in self._student.adjustments:
            if row.due:
                self._say(row.exercise, wording.extension(row, self._assignment.zone))
        for task in grade.tasks:
            self._exercise(task)
        if self._not_attempted:
            self._add(WHOLE, wording.not_attempted(self._not_attempted, self._student), 0)
        if WHOLE in grade.excused:
            self._say(WHOLE, wording.excusal(WHOLE, self._student))
        elif counting:
            self._total(counting)
        grade.is_late = self._is_late()
        grade.status = self._status(counting)
        grade.warnings = list(dict.fromkeys([*self._student.conflicts, *grade.warnings]))
        return grade

    def _add(self, exercise: str, text: str, points: Fraction | int) -> None:
        before = _hundredths(self._sum)
        self._sum += points
        self._grade.working.append(
            WorkingLine(exercise, text, (_hundredths(self._sum) - before) / 100)
        )

    def _say(self, exercise: str, text: str) -> None:
        self._grade.working.append(WorkingLine(exercise, text, None))

    def _exercise(self, task: Task) -> None:
        grade, student = self._grade, self._student
        candidates = candidates_for(student, grade.work, task, self._assignment)
        if candidates:
            grade.counted[task.id] = candidates[0]
        grade.scores[task.id] = None
        if grade.is_excused(task.id):
            if WHOLE not in grade.excused:
                self._say(task.id, wording.excusal(task.id, student))
            return
        score, override = self._raw_score(task, candidates), grade.overrides.get(task.id)
        if override and override.score is not None:
            text = wording.override(override, student)
            self._add(task.id, text, _exact(override.score) - _exact(score or 0))
            self._check_override(override, score, task.points)
            score = override.score
            grade.obstacles.pop(task.id, None)
        grade.scores[task.id] = score
        if score is not None and (candidates or override):
            # A score that was set by hand belongs to no hand-in, so it takes the least penalty.
            self._penalise(task, score, candidates if override else candidates[:1])

    def _raw_score(self, task: Task, candidates: list[Candidate]) -> float | None:
        grade, student = self._grade, self._student
        obstacle = self._obstacle(task, candidates)
        if obstacle:
            grade.obstacles[task.id] = obstacle
            self._say(task.id, "Not graded yet.")
            return None
        if not candidates:
            if not (student.has_handed_in or grade.overrides.keys() - {WHOLE}):
                return None
            self._not_attempted.append(task.id)
            return 0
        best = candidates[0]
        self._add(task.id, wording.answer(candidates, student), _exact(best.result.score))
        latest = max(candidates, key=lambda each: each.last_seen)
        # Only a time, or Canvas's number for a file, shows that one hand-in is the later.
        is_later = latest.last_seen > best.last_seen and student.hand_ins[latest.last_seen].is_dated
        if is_later and latest.result.score < best.result.score:
            grade.warnings.append(
                f"Their latest answer to {task.id} earns {plain_number(latest.result.score)}, so "
                f"an earlier one counts, with {plain_number(best.result.score)}."
            )
        return best.result.score

    def _obstacle(self, task: Task, candidates: list[Candidate]) -> str:
        student, faults = self._student, self._grade.work.faults
        if task.id in faults:
            return f"{task.id}: {faults[task.id]}"
        if candidates and candidates[0].result.status == "unavailable":
            return candidates[0].result.notes[-1]
        carried = None if student.hand_ins else student.carried
        if carried and not carried.reason and task.id not in carried.results:
            return f"{task.id}: {_NOT_KEPT}"
        return ""

    def _penalise(self, task: Task, score: float, candidates: list[Candidate]) -> None:
        """Take off the least that the hand-in of any of `candidates` costs."""
        grade, student, assignment = self._grade, self._student, self._assignment
        deadline = deadline_of(student, task.id, assignment)
        options = [(each.lateness, each.hand_in) for each in candidates] or [
            (lateness_of(each.time, each.is_marked_late, deadline, assignment), each)
            for each in student.hand_ins
        ]
        if not options:
            return
        lateness, hand_in = min(options, key=lambda each: (each[0].percent, each[0].is_late))
        matters = score and assignment.late_penalty and WHOLE not in grade.overrides
        if matters and not deadline.extended_by and self._is_missing_from_worksheet(hand_in):
            grade.obstacles[task.id] = _UNTIMED
            self._say(task.id, "It is not known yet whether this was in time.")
            return
        is_marked_late = hand_in.is_marked_late if hand_in else lateness.is_late
        if matters and is_marked_late and lateness.days is None:
            grade.warnings.append(wording.marked_late(lateness))
        if lateness.percent:
            grade.penalties[task.id] = lateness.percent
        if lateness.is_late or (deadline.extended_by and assignment.due):
            text = wording.lateness(hand_in.time if hand_in else None, deadline, lateness)
            self._add(task.id, text, -_exact(score) * _exact(lateness.percent) / 100)

    def _is_missing_from_worksheet(self, hand_in: HandIn | None) -> bool:
        """Whether a Moodle worksheet that gives times is older than this hand-in."""
        if not (hand_in and hand_in.label.source == "Moodle" and self._student.is_in_gradebook):
            return False
        times = self._record.worksheet_times
        return any(each.time for each in times.values()) and hand_in.key not in times

    def _total(self, counting: list[Task]) -> None:
        grade = self._grade
        points, counted = (sum(_exact(t.points) for t in ts) for ts in (grade.tasks, counting))
        is_known = not grade.obstacles and None not in (grade.scores[t.id] for t in counting)
        if counted != points and is_known and counted:
            text = wording.scaling(float(counted), float(points))
            self._add(WHOLE, text, self._sum * points / counted - self._sum)
        override = grade.overrides.get(WHOLE)
        if override and override.score is not None:
            earned = _hundredths(self._sum) / 100 if is_known else None
            text = wording.override(override, self._student)
            self._add(WHOLE, text, _exact(override.score) - self._sum)
            self._check_override(override, earned, float(points))
        if is_known or override:
            grade.total = _hundredths(self._sum) / 100
        self._check_extensions()

    def _check_override(self, row: Adjustment, earned: float | None, points: float) -> None:
        """A score was set for some work and some points. It may not suit what they are now."""
        assert row.score is not None
        warnings, context = (
            self._grade.warnings,
            row.context or self._record.score_contexts[row.key],
        )
        gives = f"{row.origin} gives {plain_number(row.score)}"
        gives += f" for {row.exercise}" if row.exercise else ""
        if context.points != points:
            warnings.append(
                f"{gives}. That was of {plain_number(context.points)} points, and there are now "
                f"{plain_number(points)}. Change its score, or its comment to confirm it."
            )
        elif row.score > points:
            warnings.append(f"{gives}, of {plain_number(points)} points.")
        if earned is not None and earned > row.score:
            is_newer = any(each.key not in context.hand_ins for each in self._student.hand_ins)
            work = "work that has come since" if is_newer else "the work"
            warnings.append(f"{gives}, but {work} earns {plain_number(earned)}.")

    def _check_extensions(self) -> None:
        for task in self._grade.tasks:
            deadline = deadline_of(self._student, task.id, self._assignment)
            warning = wording.early_extension(deadline, self._assignment.due)
            if warning:
                self._grade.warnings.append(warning)

    def _is_late(self) -> bool:
        """Whether an answer that counts is late. With none, whether all that came is."""
        grade, student = self._grade, self._student
        if grade.counted:
            counting = (each for name, each in grade.counted.items() if not grade.is_excused(name))
            return any(each.lateness.is_late for each in counting)
        deadline = deadline_of(student, WHOLE, self._assignment)
        arrivals = [(each.time, each.is_marked_late) for each in student.hand_ins]
        arrivals += [(None, student.carried.is_late)] if student.carried else []
        late = [lateness_of(*arrival, deadline, self._assignment).is_late for arrival in arrivals]
        return bool(late) and all(late)

    def _status(self, counting: list[Task]) -> GradeStatus:
        grade = self._grade
        if not counting:
            return "excused"
        if grade.total is not None:
            return "not_gradable" if grade.reason and not grade.overrides else "graded"
        if not self._student.has_handed_in:
            return "no_submission"
        return "grader_fault" if grade.work.faults.keys() & grade.obstacles else "not_graded"


def _reason(student: Student, work: Work) -> str:
    if not student.has_handed_in:
        return "Nothing was handed in."
    if student.carried and not (student.hand_ins and student.carried.reason):
        return student.carried.reason
    return work.reason


def _exact(number: float) -> Fraction:
    return Fraction(str(number))


def _hundredths(points: Fraction) -> int:
    return math.floor(100 * points + Fraction(1, 2))
