"""The review's pages. They are plain links and forms, and need scripts only for their keys."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode, urlsplit

from tornado import web

from grader.classroom import layout
from grader.classroom.edits import Edit, in_force
from grader.classroom.grade.marking import GradedAnswer
from grader.classroom.grade.working import Grade
from grader.classroom.publish.overview import attention_list, causes_of, notes_of
from grader.classroom.publish.report import class_figures
from grader.classroom.review import forms, views
from grader.classroom.review.graded_class import GradedClass, ResultsFolder
from grader.course.deadlines import in_zone, shown_time
from grader.errors import GraderError, RequestError
from grader.rendering.html import render
from grader.report.problem_view import view_of_problem
from grader.report.result_text import MARKS, printed_lines
from grader.words import plain_number

DOWNLOADS = (
    layout.GRADES,
    layout.STUDENTS,
    layout.GRADEBOOK,
    layout.STANDARD_GRADEBOOK,
    layout.FEEDBACK_ZIP,
)
_SECONDS_TO_WAIT_FOR_FILES = 120
_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'nonce-{}'; "
    "frame-ancestors 'none'; base-uri 'none'"
)


@dataclass(frozen=True)
class ReviewSite:
    """What differs between `grader review` and a hub."""

    # It gives the user's name, or None once it has sent them to log in. It raises to refuse them.
    log_in: Callable[[web.RequestHandler], Awaitable[str | None]]
    results: Callable[[str], ResultsFolder]  # By the assignment's name in the address.
    home: str = ""  # The page above a class's own, if there is one.


class StaffPage(web.RequestHandler):
    """Every page for staff has these guards."""

    def initialize(self, site: ReviewSite) -> None:
        self.site, self.user = site, ""

    def set_default_headers(self) -> None:
        self.nonce = secrets.token_hex(16)
        self.set_header("Content-Security-Policy", _POLICY.format(self.nonce))
        self.set_header("Cross-Origin-Opener-Policy", "same-origin")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-store")

    async def prepare(self) -> None:
        # A browser sends our cookie with a form from another port or subdomain too.
        origin = self.request.headers.get("Origin")
        if (origin or self.request.method == "POST") and urlsplit(
            origin or ""
        ).netloc != self.request.host:
            raise web.HTTPError(403, reason="That came from another site.")
        self.user = await self.site.log_in(self) or ""

    @property
    def form(self) -> dict[str, str]:
        return {name: self.get_body_argument(name) for name in self.request.body_arguments}

    def show(self, template: str, **fields: Any) -> None:
        shared = {"nonce": self.nonce, "home": self.site.home, "number": plain_number}
        xsrf = self.xsrf_token.decode() if self.user else ""  # A hub asks for it with each form.
        page = render(f"classroom/{template}.html", **shared, xsrf=xsrf, **fields)
        self.finish(page.encode(errors="replace"))  # An answer can print half of a surrogate pair.

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details.get("exc_info", (None, None))[1]
        is_explained = isinstance(error, (GraderError, OSError))
        message = str(error) if is_explained else self._reason
        if is_explained:
            self.set_status(400)
        # What was typed must not be lost with the form.
        self.show("review_refusal", message=message, typed=self.get_body_argument("comment", ""))

    def log_exception(self, kind: Any, error: Any, traceback: Any) -> None:
        if not isinstance(error, (GraderError, OSError, web.HTTPError)):
            super().log_exception(kind, error, traceback)


async def files_written(results: ResultsFolder) -> None:
    """Waits until the folder's files have every edit."""
    for _ in range(10 * _SECONDS_TO_WAIT_FOR_FILES):
        if not results.is_writing:
            break
        await asyncio.sleep(0.1)
    if results.trouble:
        raise RequestError(results.trouble)
    if results.is_writing or (results.path / layout.UNFINISHED).exists():
        raise RequestError("A run is writing these files, or did not finish. Try again after one.")


class _OfAClass(StaffPage):
    @property
    def results(self) -> ResultsFolder:
        return self.site.results(self.path_args[0])

    def grade_of(self, graded: GradedClass, argument: str = "id") -> Grade:
        grade = graded.grades.get(self.get_query_argument(argument, "", strip=False))
        if not grade:
            raise RequestError("This class has no such student.")
        return grade

    def show_class(self, template: str, graded: GradedClass, **fields: Any) -> None:
        zone = graded.assignment.zone
        self.show(
            template,
            graded=graded,
            trouble=self.results.trouble,
            when=lambda time: shown_time(in_zone(time, zone)),
            **fields,
        )


class _ClassPage(_OfAClass):
    def get(self, name: str) -> None:
        graded = self.results.current()
        overview, rows = graded.overview()
        self.show_class(
            "review_class",
            graded,
            overview=overview,
            figures=class_figures(overview),
            attention=attention_list(rows, with_reminders=False),
            mistakes=views.mistakes(graded),
            downloads=[each for each in DOWNLOADS if (graded.folder / each).exists()],
        )


class _StudentPage(_OfAClass):
    def get(self, name: str) -> None:
        graded = self.results.current()
        grade = self.grade_of(graded)
        position, students = graded.positions[grade.student.id], graded.students
        own = (
            e
            for e in in_force(graded.edits)
            if any(t.student == grade.student.id for t in e.targets)
        )
        applied = (row.edit for row in grade.student.adjustments if row.edit)
        self.show_class(
            "review_student",
            graded,
            grade=grade,
            notices=filter(
                None, [grade.reason, *notes_of(grade), *grade.student.warnings, *grade.warnings]
            ),
            previous=students[position - 1],
            following=students[(position + 1) % len(students)],
            position=position + 1,
            edits=sorted({*own, *applied}, key=lambda edit: edit.id),
            views=views,
            causes_of=causes_of,
            line_value=forms.line_value,
            marks=MARKS,
            printed_lines=printed_lines,
            view=view_of_problem,
        )

    def post(self, name: str) -> None:
        graded = self.results.current()
        grade = self.grade_of(graded)
        self.results.add(forms.edit_from(self.form, grade, graded.assignment, self.user))
        self.redirect(f"student?{urlencode({'id': grade.student.id})}", status=303)


class _MistakePage(_OfAClass):
    def _mistake(self, graded: GradedClass) -> views.Mistake:
        mistake = views.mistakes(graded).get(self.get_query_argument("key", ""))
        if not mistake:
            raise RequestError("Nobody's answer has that mistake any more.")
        return mistake

    def get(self, name: str) -> None:
        graded = self.results.current()
        self.show_class("review_mistake", graded, mistake=self._mistake(graded))

    def post(self, name: str) -> None:
        ticked = set(self.get_body_arguments("to", strip=False))
        targets = self._mistake(self.results.current()).targets
        chosen = tuple(each for each in targets if f"{each.exercise} {each.student}" in ticked)
        if not chosen:
            raise RequestError("Nobody is ticked.")
        self.results.add(
            Edit(self.user, chosen, comment=forms.comment_in(self.form, is_needed=True))
        )
        self.redirect("changes", status=303)


class _ChangesPage(_OfAClass):
    def get(self, name: str) -> None:
        graded = self.results.current()
        undone = {edit.undoes: edit for edit in graded.edits if edit.undoes}
        made = [edit for edit in reversed(graded.edits) if not edit.undoes]
        self.show_class("review_changes", graded, edits=made, undone=undone)

    def post(self, name: str) -> None:
        id, student = self.form.get("undo", ""), self.form.get("student")
        if id in {edit.id for edit in in_force(self.results.current().edits)}:
            self.results.add(Edit(self.user, undoes=id))
        self.redirect(f"student?{urlencode({'id': student})}" if student else "changes", status=303)


class _AlikePage(_OfAClass):
    def get(self, name: str) -> None:
        self.show_class("review_alike", self.results.current())


class _ComparisonPage(_OfAClass):
    def _side(self, graded: GradedClass, side: str) -> tuple[str, GradedAnswer]:
        """The answer that counts, unless the address picks another by its position."""
        grade, exercise = self.grade_of(graded, side), self.get_query_argument("exercise", "")
        answers = {str(n): each for n, each in enumerate(grade.work.answers.get(exercise, ()))}
        answers |= {"": grade.counted[exercise].answer} if exercise in grade.counted else {}
        answer = answers.get(self.get_query_argument(f"{side}_answer", ""))
        if not answer:
            raise RequestError("They have no such answer.")
        score = plain_number(answer.result.score)
        return (
            f"{grade.student.name}, {views.when_handed_in(grade, answer)}: {score} points",
            answer,
        )

    def get(self, name: str) -> None:
        graded = self.results.current()
        titles, answers = zip(
            *(self._side(graded, side) for side in ("left", "right")), strict=True
        )
        pairs = views.side_by_side(*(answer.code.split("\n") for answer in answers))
        self.show_class("review_comparison", graded, titles=titles, pairs=pairs)


class _Download(_OfAClass):
    async def get(self, name: str, file: str) -> None:
        if file not in DOWNLOADS:
            raise web.HTTPError(404)
        await files_written(self.results)
        content = (self.results.path / file).read_bytes()
        self.set_header("Content-Type", "application/octet-stream")
        self.set_header("Content-Disposition", f'attachment; filename="{file}"')
        await self.finish(content)


def review_routes(prefix: str, site: ReviewSite) -> list[Any]:
    """Return the routes of a review's pages.

    `prefix` is a pattern that ends in a slash, with one group for the assignment's name.
    """
    pages = {
        "": _ClassPage,
        "student": _StudentPage,
        "mistake": _MistakePage,
        "changes": _ChangesPage,
        "alike": _AlikePage,
        "compare": _ComparisonPage,
        "files/([^/]+)": _Download,
    }
    return [(prefix + path, page, {"site": site}) for path, page in pages.items()]
