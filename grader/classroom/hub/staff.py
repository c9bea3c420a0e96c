"""The JupyterHub service for staff: assignments, the week's progress, grading and review.

The hub decides who may use it. It must give each student's server a host of its own, since a script
can read and drive any page of its own origin, whatever headers that page has.
"""

import asyncio
import json
import os
import re
import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from jupyterhub.services.auth import HubOAuth, HubOAuthCallbackHandler
from tornado import web
from tornado.httpclient import AsyncHTTPClient
from tornado.httputil import url_concat

from grader.classroom import layout
from grader.classroom.hub.folder import HubFolder
from grader.classroom.hub.grading_job import GradingJob
from grader.classroom.hub.new_assignment import create_assignment
from grader.classroom.hub.progress import progress_on, read_reports
from grader.classroom.hub.service import serve_as_service
from grader.classroom.intake.lms import hub_label
from grader.classroom.review.graded_class import ResultsFolder
from grader.classroom.review.local import LARGEST_FORM_BYTES
from grader.classroom.review.pages import ReviewSite, StaffPage, files_written, review_routes
from grader.classroom.tables.table import csv_text
from grader.course.assignment_file import read_assignment_file
from grader.course.deadlines import shown_time
from grader.errors import GraderError, RequestError
from grader.files import write_atomically


@dataclass
class StaffService:
    """What the service holds between requests."""

    hub: HubFolder
    auth: HubOAuth
    jobs: dict[str, GradingJob] = field(default_factory=dict)
    _tasks: set[asyncio.Task[None]] = field(default_factory=set)
    _results: dict[str, ResultsFolder] = field(default_factory=dict)

    async def log_in(self, page: web.RequestHandler) -> str | None:
        user = await self.auth.get_user(page, sync=False)
        if not user and page.request.method == "GET":
            state = self.auth.set_state_cookie(page, next_url=page.request.uri)
            page.redirect(url_concat(self.auth.login_url, {"state": state}))
            return None
        if not (
            user
            and user["kind"] == "user"
            and self.auth.check_scopes(self.auth.access_scopes, user)
        ):
            raise web.HTTPError(403, reason="This is for staff. If you are, log in again.")
        return str(user["name"])

    def file_of(self, name: str) -> Path:
        path = self.hub.assignment_files().get(name)
        if not path:
            raise RequestError("There is no such assignment.")
        return path

    def results_path(self, name: str) -> Path:
        return self.hub.path / "results" / self.file_of(name).stem

    def results(self, name: str) -> ResultsFolder:
        if name not in self._results:
            self._results[name] = ResultsFolder(self.hub.course, self.results_path(name))
        return self._results[name]

    async def students(self) -> list[str]:
        """The hub's users who cannot open these pages."""
        users: list[dict[str, Any]] = []
        address: str | None = f"{self.auth.api_url}/users"
        headers = {
            "Authorization": f"token {self.auth.api_token}",
            "Accept": "application/jupyterhub-pagination+json",
        }
        while address:
            reply = json.loads((await AsyncHTTPClient().fetch(address, headers=headers)).body)
            users += reply["items"]
            following = reply["_pagination"]["next"]
            address = following and f"{self.auth.api_url}/users?offset={following['offset']}"
        return [
            user["name"]
            for user in users
            if not (
                user.get("admin") or "staff" in [*user.get("groups", ()), *user.get("roles", ())]
            )
        ]

    async def start_grading(self, name: str) -> None:
        hand_ins, roster = self.hub.path / "handed-in" / name, self.hub.path / "roster.csv"
        if not any(hand_ins.glob("*.zip")):
            raise RequestError("Nobody has handed in yet.")
        logins = {*await self.students(), *_users_in(hand_ins)}
        write_atomically(roster, csv_text([["login"], *([each] for each in sorted(logins))]))
        if name in self.jobs and self.jobs[name].is_running:
            return
        self.jobs[name] = job = GradingJob()

        async def run() -> None:
            while name in self._results and self._results[name].is_writing:
                await asyncio.sleep(0.1)
            await job.run(
                self.hub.course, hand_ins, self.file_of(name), roster, self.results_path(name)
            )

        task = asyncio.create_task(run())
        self._tasks.add(task)  # The loop keeps only a weak reference.
        task.add_done_callback(self._tasks.discard)

    async def give_back(self, name: str) -> None:
        results = self.results(name)
        await files_written(results)
        graded = results.current()
        points = sum(task.points for task in graded.assignment.tasks)
        grades = {
            grade.student.id: {"total": grade.total, "points": points}
            for grade in graded.grades.values()
            if grade.student.has_handed_in
        }
        self.hub.give_back(name, (results.path / layout.FEEDBACK_ZIP).read_bytes(), grades)


def _users_in(hand_ins: Path) -> set[str]:
    labels = (hub_label(path.name) for path in hand_ins.glob("*.zip"))
    return {label.id for label in labels if label}


def _changed_at(*paths: Path) -> int:
    return max((path.stat().st_mtime_ns for path in paths if path.exists()), default=0)


class _HubPage(StaffPage):
    @property
    def service(self) -> StaffService:
        return self.settings["service"]


class _Assignments(_HubPage):
    def get(self) -> None:
        hub, listed = self.service.hub, []
        for name, path in hub.assignment_files().items():
            try:
                title = read_assignment_file(path, hub.course).title
            except GraderError:  # Its own page says what is wrong.
                title = name
            listed.append((quote(name, safe=""), title, hub.is_open(name)))
        self.show("staff_assignments", assignments=listed, course=hub.course)

    def post(self) -> None:
        name = create_assignment(self.service.hub, self.form, self.get_body_arguments("exercise"))
        self.redirect(f"assignments/{name}/", status=303)


class _Week(_HubPage):
    async def get(self, name: str) -> None:
        service, hub = self.service, self.service.hub
        assignment = read_assignment_file(service.file_of(name), hub.course)
        students, reports = await service.students(), read_reports(hub.path)
        results, hand_ins = service.results_path(name), hub.path / "handed-in" / name
        graded_at = _changed_at(results / layout.GRADED_WORK)
        returned_at = _changed_at(hub.path / "returned" / f"{name}.zip")
        self.show(
            "staff_week",
            assignment=assignment,
            due=assignment.due and shown_time(assignment.due),
            is_open=hub.is_open(name),
            students=students,
            handed_in=_users_in(hand_ins),
            progress=[
                progress_on(hub.course.task(id), students, reports) for id in assignment.points
            ],
            job=service.jobs.get(name),
            is_graded=bool(graded_at),
            has_newer_work=_changed_at(hand_ins) > graded_at,
            is_returned=bool(returned_at),
            has_newer_grades=max(graded_at, _changed_at(results / layout.EDITS)) > returned_at,
        )

    async def post(self, name: str) -> None:
        self.service.file_of(name)
        match self.form.get("action"):
            case "open" | "close" as action:
                self.service.hub.set_open(name, action == "open")
            case "grade":
                await self.service.start_grading(name)
            case "return":
                await self.service.give_back(name)
            case _:
                raise web.HTTPError(400)
        self.redirect("./", status=303)


async def serve_staff_pages(hub: HubFolder, host: str | None) -> None:
    """Serve the staff pages at the address that the hub gave, until the hub ends this service."""
    if not os.environ.get("JUPYTERHUB_HOST"):
        raise RequestError(
            "The staff pages need JupyterHub's `subdomain_host`. Without it, a script on a "
            "student's own server could act as any member of staff who opened it."
        )
    home, service = os.environ["JUPYTERHUB_SERVICE_PREFIX"], StaffService(hub, HubOAuth.instance())
    site, prefix = ReviewSite(service.log_in, service.results, home), re.escape(home)
    routes = [
        (prefix, _Assignments, {"site": site}),
        (f"{prefix}assignments/([^/]+)/", _Week, {"site": site}),
        *review_routes(f"{prefix}assignments/([^/]+)/results/", site),
        (f"{prefix}oauth_callback", HubOAuthCallbackHandler),
    ]
    application = web.Application(routes, cookie_secret=secrets.token_bytes(32), service=service)
    await serve_as_service(application, host, LARGEST_FORM_BYTES)
