"""The routes under course/. They serve the pages' own scripts, and are not a public API."""

import asyncio
import json
from collections.abc import Awaitable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from jupyter_server.auth import authorized
from jupyter_server.base.handlers import APIHandler, JupyterHandler
from tornado import web

from grader.errors import Cancelled, GraderError, RequestError
from grader.files import shown_path
from grader.rendering.html import render
from grader.rendering.links import SERVED_SITE
from grader.site.page_assets import HOSTED_STYLES, SERVER_SCRIPT, STYLES, assignment
from grader.site.server.hub_client import HubClient
from grader.submission.bundle import SIZE_LIMITS

if TYPE_CHECKING:
    from grader.site.server.extension import Grader

_MAX_BODY_BYTES = 6 * SIZE_LIMITS[".py"]  # JSON can spell one byte with six.


def routes(app: "Grader") -> list[tuple[Any, ...]]:
    handlers = {
        "api/state": _State,
        "api/page": _Page,
        "api/settings": _Settings,
        "api/mistakes": _Mistakes,
        r"api/exercises/(\w+)/(\w+)": _Exercise,
        r"api/hand-in(?:/([^/]+))?": _HandIn,
        "lab/(.+)": _Lab,
        f"_static/{SERVER_SCRIPT}": _SettingsScript,
        "(.*)": _Site,
    }
    inside = [(SERVED_SITE + path, handler, {"app": app}) for path, handler in handlers.items()]
    return [*inside, (SERVED_SITE.rstrip("/"), _Entrance, {"app": app})]


class _OfTheCourse(JupyterHandler):
    # Answers are the server's files, so whoever may not read or write those may not here.
    auth_resource = "contents"

    def initialize(self, app: "Grader") -> None:
        self.app = app

    def log_exception(self, kind: Any, error: Any, traceback: Any) -> None:
        if not _explained(error):
            super().log_exception(kind, error, traceback)


def _explained(error: BaseException | None) -> str:
    """What the page is told of an error that is no fault of the server's."""
    if isinstance(error, OSError) and error.filename:
        return f"{shown_path(Path(error.filename))}: {error.strerror}."
    return str(error) if isinstance(error, (GraderError, OSError)) else ""


class _Private(_OfTheCourse):
    def get_login_url(self) -> str:
        """Refuse outright under `grader serve`, where Jupyter would show a page about passwords."""
        if self.app.how_to_log_in:
            raise web.HTTPError(403)
        return super().get_login_url()

    def write_error(self, status_code: int, **details: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        if not self.current_user:
            self.finish(self.app.how_to_log_in or "This server is not yours to open.")
        elif said := _explained(details.get("exc_info", (None, None))[1]):
            self.set_status(400)
            self.finish(f"The course cannot show this page.\n\n{said}")
        else:
            self.finish("The course has no such page." if status_code == 404 else self._reason)


class _Entrance(_Private):
    @web.authenticated
    def get(self) -> None:
        self.redirect(self.app.address)


class _Site(_Private, web.StaticFileHandler):
    def initialize(self, app: "Grader") -> None:  # type: ignore[override]
        self.app, self.default_filename = app, "index.html"

    @web.authenticated
    @authorized
    async def get(self, path: str, include_body: bool = True) -> None:  # type: ignore[override]
        if "\0" in path:
            raise web.HTTPError(404)
        path = path or "index.html"
        if path == f"_static/{STYLES[0]}" and not self.app.how_to_log_in:
            path = f"_static/{HOSTED_STYLES}"
        # Reading this sets the cookie that the page's requests must echo. A hub's ends with the
        # browser's session, though its login lasts, and it is set only when a page is opened.
        _ = self.xsrf_token
        while not (folder := self.app.book.folder_for(path)):
            if "text/html" in self.request.headers.get("Accept", ""):  # A program just waits.
                self.set_header("Cache-Control", "no-store")
                return await self.finish(
                    render("site/waiting.html", root=self.app.address, page=path)
                )
            await asyncio.sleep(0.1)
        self.root = str(folder)
        await super().get(path, include_body)

    @web.authenticated
    def head(self, path: str) -> Any:  # type: ignore[override]
        return self.get(path, include_body=False)

    def validate_absolute_path(self, root: str, absolute_path: str) -> str | None:
        if not Path(absolute_path).resolve().is_relative_to(Path(root).resolve()):
            raise web.HTTPError(404)
        return super().validate_absolute_path(root, absolute_path)

    def compute_etag(self) -> None:
        """Tornado would keep a file's first hash for good, though a rebuild changes the file."""

    def should_return_304(self) -> bool:
        """A draft's file may be newer than the book's that replaces it."""
        return self.request.headers.get("If-Modified-Since") == self._headers.get("Last-Modified")

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")


class _SettingsScript(_Private):
    @web.authenticated
    @authorized
    async def get(self) -> None:
        self.set_header("Content-Type", "text/javascript")
        self.set_header("Cache-Control", "no-store")
        _ = self.xsrf_token
        await self.finish(assignment("courseServer", self.app.page_settings()))
        self.app.queue.warm_up()


class _Lab(_Private):
    @web.authenticated
    @authorized("write", "contents")
    async def get(self, page: str) -> None:
        try:
            notebook = self.app.api.notebook(page).resolve()
        except GraderError:
            raise web.HTTPError(404) from None
        if not notebook.is_relative_to(root := self.app.root.resolve()):
            raise RequestError(f"JupyterLab cannot open {notebook}, which is outside {root}.")
        self.redirect(f"{self.base_url}lab/tree/{quote(notebook.relative_to(root).as_posix())}")


class _Api(APIHandler, _OfTheCourse):
    def write_error(self, status_code: int, **details: Any) -> None:
        said = _explained(details.get("exc_info", (None, None))[1])
        if said:
            self.set_status(400)
            self.finish(json.dumps({"message": said}))
        else:
            super().write_error(status_code, **details)

    def reply(self, data: dict[str, Any]) -> None:
        self.set_header("Cache-Control", "no-store")
        self.finish(json.dumps(data))


class _State(_Api):
    """Pages poll this. One that nobody is using adds `no_track_activity`, so its server can end."""

    @web.authenticated
    @authorized
    async def get(self) -> None:
        state = self.app.api.state(self.get_arguments("exercise"))
        self.reply(state | {"building": self.app.book.progress()})
        await self.app.report_progress(state["progress"])


class _Settings(_Api):
    """A static page asks this of its Binder, and asks again to keep that server running."""

    @web.authenticated
    @authorized
    async def get(self) -> None:
        self.reply(self.app.page_settings())
        self.app.queue.warm_up()


class _Mistakes(_Api):
    @web.authenticated
    @authorized
    async def get(self) -> None:
        self.reply(self.app.api.mistakes())


class _Page(_Api):
    @web.authenticated
    @authorized
    async def get(self) -> None:
        is_ready = bool(self.app.book.folder_for(self.get_argument("path")))
        self.reply({"isReady": is_ready, "building": self.app.book.progress()})


class _HandIn(_Api):
    @web.authenticated
    @authorized
    async def get(self, name: str | None) -> None:
        hub = HubClient(self.app.hand_in_url)
        if name:
            return self.reply(await hub.feedback(name))
        listed = await hub.assignments()
        own = [self.app.api.with_own_standing(each) for each in listed["assignments"]]
        self.reply(listed | {"assignments": own})

    @web.authenticated
    @authorized("write", "contents")
    @authorized("execute", "kernels")
    async def post(self, name: str | None) -> None:
        hub = HubClient(self.app.hand_in_url)
        exercises = await hub.exercises_of(name or "")
        answers = self.app.api.revisions(exercises)
        archive, packed = await self.app.queue.take(
            "hand-in", partial(self.app.api.pack, exercises)
        )
        received = await hub.hand_in(name or "", archive)
        self.app.api.note_hand_in(received["receipt"]["sha256"], answers)
        self.reply(received | packed)


class _Exercise(_Api):
    @web.authenticated
    @authorized("write", "contents")
    @authorized("execute", "kernels")  # A check runs code.
    async def post(self, exercise: str, action: str) -> None:
        if len(self.request.body) > _MAX_BODY_BYTES:
            raise web.HTTPError(413, "That is too large to be an answer.")
        api, queue = self.app.api, self.app.queue
        task = api.course.task(exercise)
        match action:
            case "save":
                queue.warm_up()  # Someone who is typing will soon check.
                reply = api.save(task, self._field("text", str), self._field("base", str))
            case "back_up":
                reply = api.back_up(task, self._field("text", str))
            case "restore":
                reply = api.restore(task, self._field("number", int))
            case "reset" | "history" | "hint" | "model_answer":
                reply = getattr(api, action)(task)
            case "put":
                reply = api.put(task, self._field("text", str))
            case "check":
                reply = await _unless_stopped(
                    queue.take_first_reply(task.id, partial(api.check, task))
                )
            case "run":
                job = partial(api.run, task, self._field("code", str))
                reply = await _unless_stopped(queue.take(task.id, job))
            case "trace" | "counterexample" | "compare":
                job = partial(getattr(api, action), task)
                reply = await _unless_stopped(queue.take(task.id, job))
            case "stop":
                queue.stop(task.id)
                reply = {}
            case _:
                raise web.HTTPError(404)
        self.reply(reply)

    def _field(self, key: str, kind: type) -> Any:
        try:
            value = json.loads(self.request.body)[key]
        except (ValueError, KeyError, TypeError, RecursionError):
            value = None
        if not isinstance(value, kind):
            wanted = "a string" if kind is str else "a number"
            raise web.HTTPError(400, f"The body must be JSON with {wanted} as `{key}`.")
        return value


async def _unless_stopped(reply: Awaitable[dict[str, Any]]) -> dict[str, Any]:
    try:
        return await reply
    except Cancelled:
        return {"wasStopped": True}
