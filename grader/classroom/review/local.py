"""`grader review`: one results folder's pages, on loopback and behind a token."""

import asyncio
import getpass
import secrets
import time
import webbrowser
from collections.abc import Callable
from pathlib import Path

from tornado import web
from tornado.httpserver import HTTPServer

from grader.classroom.review.graded_class import ResultsFolder
from grader.classroom.review.pages import ReviewSite, review_routes
from grader.course.catalog import Course
from grader.errors import RequestError
from grader.ports import LOOPBACK, listen_on

LARGEST_FORM_BYTES = 2**20


def serve_review(
    course: Course, folder: Path, port: int, *, open_browser: bool, say: Callable[[str], None]
) -> None:
    """Serve a results folder's pages until Ctrl-C, and until its files have every edit."""
    results = ResultsFolder(course, folder)
    listener = listen_on(port)
    port, token = listener.getsockname()[1], secrets.token_hex(24)
    address = f"http://{LOOPBACK}:{port}/?token={token}"

    async def serve() -> None:
        site = ReviewSite(_token_login(token, port), lambda name: results)
        application = web.Application(review_routes("/()", site), log_function=lambda page: None)
        listener.setblocking(False)
        HTTPServer(application, max_body_size=LARGEST_FORM_BYTES).add_socket(listener)
        say(f"The class is at {address}\nCtrl-C stops the server.")
        if open_browser:
            webbrowser.open(address)
        await asyncio.Event().wait()

    try:
        asyncio.run(serve())
    except KeyboardInterrupt:
        if results.is_writing:
            say("Writing the files. Your changes are kept even if you stop this too.")
        while results.is_writing:
            time.sleep(0.1)
    if results.trouble:
        raise RequestError(results.trouble)


def _token_login(token: str, port: int) -> Callable:
    cookie = f"grader-review-{port}"  # Ports share their cookies.

    def is_token(given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(), token.encode())

    async def log_in(page: web.RequestHandler) -> str | None:
        # Another site can point a name of its own at this machine.
        if page.request.host_name not in (LOOPBACK, "localhost"):
            raise web.HTTPError(403, reason="This server answers only on this machine.")
        if is_token(page.get_query_argument("token", "")):
            page.set_cookie(cookie, token, httponly=True, samesite="Lax")
            page.redirect("/")  # An address gets bookmarked and shared.
            return None
        if not is_token(page.get_cookie(cookie)):
            raise web.HTTPError(403, reason="Open the address that `grader review` printed.")
        return getpass.getuser()

    return log_in
