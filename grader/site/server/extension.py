"""The Jupyter Server extension `grader`: the course, at `<base_url>course/`."""

import contextlib
import functools
import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jupyter_server.extension.application import ExtensionApp
from jupyter_server.utils import url_path_join
from tornado.ioloop import PeriodicCallback
from traitlets import CaselessStrEnum, Float, Unicode

from grader.errors import RequestError
from grader.rendering.links import SERVED_SITE, SITE_VARIABLE
from grader.runner import limits
from grader.site.server.handlers import routes
from grader.site.server.hub_client import HubClient

if TYPE_CHECKING:
    from grader.site.server.book import Book
    from grader.site.server.check_queue import CheckQueue
    from grader.site.server.page_api import PageApi


class Grader(ExtensionApp):
    """The Jupyter Server extension.

    It reads, writes and starts nothing until the course is opened.
    """

    name = "grader"

    course = Unicode(help="The course's folder. Default: as for `grader`.").tag(config=True)
    site = Unicode(help="A built book, which is then never built again.").tag(config=True)
    workspace = Unicode(help="Where answers go, from the server's root.").tag(config=True)
    backend = CaselessStrEnum(["auto", "cpu", "gpu", "tpu"], "auto").tag(config=True)
    timeout = Float(limits.TIMEOUT_SECONDS, min=0, help="Seconds for an answer.").tag(config=True)
    idle_minutes = Float(15, min=0, help="Then kernels and the runner end.").tag(config=True)
    hand_in_url = Unicode(help="The address of `grader collect`, on a hub.").tag(config=True)

    serverapp: Any
    _reported: dict[str, Any] | None = None
    how_to_log_in = ""  # Only `grader serve` has no login page to send people to.

    def load_config_file(self, *_: Any, **__: Any) -> None:
        """Load no file, because the server would take on whatever one said about its own checks."""

    def initialize_handlers(self) -> None:
        self._closing = contextlib.ExitStack()
        self.handlers += routes(self)

    @property
    def address(self) -> str:
        return url_path_join(self.serverapp.base_url, SERVED_SITE)

    @property
    def root(self) -> Path:
        return Path(self.serverapp.root_dir)

    @functools.cached_property
    def api(self) -> "PageApi":
        from grader.course.catalog import find_course
        from grader.runner.runner import Runner
        from grader.site.server.page_api import PageApi
        from grader.site.workspaces import open_workspace

        course = find_course(Path(self.course) if self.course else None)
        workspace = open_workspace(course, self.root, self.workspace)
        os.environ.setdefault(SITE_VARIABLE, self.address)
        runner = self._closing.enter_context(Runner(self.backend, keep_warm=True))
        is_for_marks = bool(self.hand_in_url)
        return PageApi(
            course, workspace, runner, self.timeout, shows_model_answers=not is_for_marks
        )

    @functools.cached_property
    def book(self) -> "Book":
        from grader.course.catalog import find_course
        from grader.site.server.book import open_book

        course = find_course(Path(self.course) if self.course else None)
        book = open_book(course, Path(self.site) if self.site else None, self.log.info)
        return self._closing.enter_context(contextlib.closing(book))

    @functools.cached_property
    def queue(self) -> "CheckQueue":
        from grader.site.server.check_queue import CheckQueue

        queue = self._closing.enter_context(contextlib.closing(CheckQueue(self.api.runner)))
        idle = 60 * self.idle_minutes
        looking = PeriodicCallback(lambda: queue.rest_after(idle), 1000 * max(idle / 10, 0.1))
        looking.start()
        self._closing.callback(looking.stop)
        return queue

    def page_settings(self) -> dict[str, Any]:
        return self.api.settings() | {
            "isHosted": not self.how_to_log_in,
            "idleSeconds": 60 * self.idle_minutes,
            "handsIn": bool(self.hand_in_url),
        }

    async def report_progress(self, progress: dict[str, Any]) -> None:
        """Tell a hub's staff how the checks stand, if that has changed since they were told."""
        if not self.hand_in_url:
            return
        report = self.api.progress_report(progress)
        if report != self._reported:
            with contextlib.suppress(RequestError):  # The page's next request tries again.
                await HubClient(self.hand_in_url).report(report)
                self._reported = report

    def close(self) -> None:
        self._closing.close()

    async def stop_extension(self) -> None:
        self.close()
