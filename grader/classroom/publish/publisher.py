"""Write each student's files as their grade comes, and then those of the whole class."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from grader.classroom import layout
from grader.classroom.grade.marking import Work
from grader.classroom.grade.working import Grade, work_out
from grader.classroom.intake.receiving import Inputs
from grader.classroom.publish import outputs
from grader.classroom.publish.changes import GradeChange, changes_between
from grader.classroom.publish.drafts import Drafts
from grader.classroom.publish.feedback import feedback_page, feedback_text
from grader.classroom.publish.gradebook import GradebookFiller
from grader.classroom.publish.links import Links
from grader.classroom.publish.overview import ClassOverview, StudentRow, attention_list
from grader.classroom.publish.report import class_report
from grader.classroom.publish.returning import feedback_file, name_in_zip, write_zip
from grader.classroom.publish.similarity import alike_in_class
from grader.classroom.record import Publication, PublishedGrade
from grader.classroom.roster.students import Student
from grader.course.catalog import Course
from grader.files import replace_file
from grader.judge.assignment import Assignment

_FOR_THE_GROUP = "This page is for your whole group. Your own grade may differ from it."


@dataclass
class Published:
    """What the instructor is told at the end of a run. The paths are within the results folder."""

    overview: ClassOverview
    about: str
    attention: list[tuple[StudentRow, str]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # About no student in particular.
    changes: list[GradeChange] = field(default_factory=list)
    to_import: str = ""
    gradebook_notes: list[str] = field(default_factory=list)
    to_upload: str = ""
    replaced: Path | None = None


class Publisher:
    """Writes a results folder's outputs. Nothing that the folder shows changes before `finish`."""

    def __init__(
        self,
        course: Course,
        assignment: Assignment,
        inputs: Inputs,
        students: Sequence[Student],
        publication: Publication,
        folder: Path,
        kept_until: int = 0,
    ) -> None:
        """`kept_until` is as for `Drafts`."""
        self._course, self._assignment, self._inputs = course, assignment, inputs
        self._students, self._publication, self._folder = students, publication, folder
        self._drafts, self._links = Drafts(folder, kept_until), Links(course, local=False)
        self._stems = layout.file_stems([student.id for student in students])
        self._overview = ClassOverview(assignment.title, assignment.tasks)
        book = inputs.gradebook
        self._filler = GradebookFiller(book, inputs.record, self._overview.points) if book else None
        self._rows: dict[Student, StudentRow] = {}
        self._grades: dict[Student, PublishedGrade] = {}
        self._code: dict[Student, dict[str, str]] = {}
        self._to_return: dict[str, Path] = {}  # By the name in the zip.

    def add(self, grade: Grade) -> None:
        student, page = grade.student, ""
        if self._filler:
            self._filler.fill(grade)
        if student.has_handed_in or student.adjustments:
            stem = self._stems[student.id]
            stated = outputs.student_json(grade, self._publication.settings)
            self._drafts.write(f"{layout.RESULTS}/{stem}.json", stated)
            page = f"{layout.FEEDBACK}/{stem}.html"
            html = feedback_page(grade, self._assignment.title, self._links)
            self._drafts.write(page, html)
            self._prepare_return(grade, html)
        self._rows[student] = self._overview.add(grade, page)
        self._grades[student] = _published_grade(grade)
        self._code[student] = {name: each.answer.code for name, each in grade.counted.items()}

    def finish(self, about: str, warnings: list[str], graded_work: Path | None = None) -> Published:
        """`about` says what the answers were run with, and `warnings` are about the whole class.

        `graded_work` is the draft of the file that `saved_work.py` reads, if answers were graded.
        """
        drafts, record, overview = self._drafts, self._inputs.record, self._overview
        rows = {student: self._rows[student] for student in self._students}
        overview.rows = list(rows.values())
        published = Published(overview, about, attention_list(rows, with_reminders=True))
        published.warnings = [*self._inputs.reminders, *warnings]
        self._write_gradebook(published)
        if self._to_return:
            files = ((name, path.read_bytes()) for name, path in sorted(self._to_return.items()))
            write_zip(drafts.path(layout.FEEDBACK_ZIP), files)
            published.to_upload = layout.FEEDBACK_ZIP
        attention = attention_list(rows, with_reminders=False)
        alike = alike_in_class(self._course, overview.tasks, rows, self._code)
        links = Links(self._course, local=True)
        report = class_report(overview, attention, warnings, alike, about, links)
        drafts.write(layout.REPORT, report)
        drafts.write(layout.RUN, outputs.run_json(self._publication.settings))
        drafts.write(layout.GRADES, outputs.grades_csv(overview))
        drafts.write(layout.STUDENTS, outputs.students_csv(overview))
        published.changes = self._record_grades()
        drafts.write(layout.CHANGES, outputs.changes_csv(record.changes))
        record.save(self._folder)
        if graded_work:
            replace_file(graded_work, self._folder / layout.GRADED_WORK)
        drafts.publish()
        published.replaced = drafts.replaced if drafts.replaced.exists() else None
        return published

    def _prepare_return(self, grade: Grade, page: str) -> None:
        student, title, notice = grade.student, self._assignment.title, ""
        name = name_in_zip(student, self._filler.system if self._filler else None)
        if name is None:
            if any(each.label.source == "Canvas" for each in student.hand_ins):
                grade.warnings.append(
                    f"{layout.FEEDBACK_ZIP} has nothing for them, since Canvas would give it the "
                    "name of their own file. Send their page yourself."
                )
            return
        if student.group and student.hand_ins:
            # Every member gets this one, so it has nothing that is any one member's.
            hand_ins = [each for each in student.hand_ins if not each.label.is_loose]
            shared = _without_other_hand_ins(grade, {each.key for each in hand_ins})
            group = Student(student.group, student.group, hand_ins=hand_ins)
            grade = work_out(group, shared, self._assignment, self._inputs.record)
            notice = _FOR_THE_GROUP
            page = feedback_page(grade, title, self._links, notice)
        data = feedback_file(name, page, feedback_text(grade, title, notice))
        self._to_return[name] = self._drafts.scratch(data)

    def _write_gradebook(self, published: Published) -> None:
        if not self._filler:
            return
        published.gradebook_notes = self._filler.finish()
        published.to_import = layout.GRADEBOOK
        self._drafts.write(layout.GRADEBOOK, self._filler.to_bytes())
        standard = self._filler.standard_copy()
        if standard is not None:
            published.gradebook_notes.append(
                f"{layout.GRADEBOOK} keeps your file's form, which {self._filler.system} may not "
                "read."
            )
            published.to_import = layout.STANDARD_GRADEBOOK
            self._drafts.write(layout.STANDARD_GRADEBOOK, standard)

    def _record_grades(self) -> list[GradeChange]:
        record = self._inputs.record
        self._publication.grades = {each.id: self._grades[each] for each in self._students}
        changes = list(changes_between(record.published, self._publication))
        now = datetime.now(UTC).isoformat(" ", "seconds")
        record.changes += [
            [now, c.student_id, c.name, c.exercise, c.before, c.after, c.why] for c in changes
        ]
        record.published = self._publication
        return changes


def _without_other_hand_ins(grade: Grade, keys: set[str]) -> Work:
    answers = {
        name: [
            replace(answer, hand_ins=[key for key in answer.hand_ins if key in keys])
            for answer in answers
            if keys.intersection(answer.hand_ins)
        ]
        for name, answers in grade.work.answers.items()
    }
    return replace(grade.work, answers=answers)


def _published_grade(grade: Grade) -> PublishedGrade:
    student = grade.student
    adjusted = {name: f"{row.score:g}" for name, row in grade.overrides.items()}
    return PublishedGrade(
        student.name,
        grade.status,
        grade.total,
        grade.scores,
        student.roster_id,
        student.source,
        student.identifiers,
        answers={
            name: layout.digest(each.answer.code)[:12] for name, each in grade.counted.items()
        },
        adjusted=adjusted | dict.fromkeys(sorted(grade.excused), "excused"),
        penalties=grade.penalties,
    )
