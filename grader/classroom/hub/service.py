"""The JupyterHub service that takes hand-ins. The hub says whose each token is."""

import asyncio
import json
import os
import re
import socket
from typing import Any
from urllib.parse import urlsplit

from jupyterhub.services.auth import HubAuth
from tornado import web
from tornado.httpserver import HTTPServer

from grader.classroom.hub.folder import LARGEST_BYTES, HubFolder
from grader.classroom.hub.progress import keep_report
from grader.errors import GraderError, RequestError


class _HandIns(web.RequestHandler):
    def initialize(self, folder: HubFolder, hub: HubAuth) -> None:
        self._folder, self._hub = folder, hub

    async def prepare(self) -> None:
        """Find out who is asking, from the token in the header.

        A cookie does not count, since a browser would also send that with a forged request.
        """
        kind, _, token = self.request.headers.get("Authorization", "").partition(" ")
        is_token = kind.lower() in ("token", "bearer") and token
        who = is_token and await self._hub.user_for_token(token, sync=False)
        if not (who and who["kind"] == "user"):
            raise web.HTTPError(403, reason="The hub does not know you. Log in again.")
        if not self._hub.check_scopes(self._hub.access_scopes, who):
            raise web.HTTPError(403, reason="The hub does not let you hand in.")
        self._user: str = who["name"]

    def get(self, name: str) -> None:
        if name:
            self.finish({"html": self._folder.feedback(self._user, name)})
        else:
            self.finish({"user": self._user, "assignments": self._folder.assignments(self._user)})

    def post(self, name: str) -> None:
        self.finish({"receipt": self._folder.take(self._user, name, self.request.body)})

    def put(self, name: str) -> None:
        try:
            sent = json.loads(self.request.body)
        except (ValueError, RecursionError):
            raise RequestError("That is no report of progress.") from None
        keep_report(self._folder.path, self._folder.course, self._user, sent)
        self.finish({})

    def write_error(self, status_code: int, **details: Any) -> None:
        error = details.get("exc_info", (None, None))[1]
        if isinstance(error, GraderError):
            self.set_status(400)
            self.finish({"message": str(error)})
        elif isinstance(error, OSError):
            self.finish({"message": f"The hub failed: {error.strerror}. Tell your instructor."})
        else:
            self.finish({"message": self._reason})

    def log_exception(self, kind: Any, error: Any, traceback: Any) -> None:
        if not isinstance(error, GraderError):
            super().log_exception(kind, error, traceback)


async def serve_hand_ins(folder: HubFolder, host: str | None) -> None:
    """Take hand-ins at the address that the hub gave, until the hub ends this service."""
    prefix = re.escape(os.environ["JUPYTERHUB_SERVICE_PREFIX"])
    route = (f"{prefix}([^/]*)", _HandIns, {"folder": folder, "hub": HubAuth()})
    await serve_as_service(web.Application([route]), host, 2 * LARGEST_BYTES)


async def serve_as_service(
    application: web.Application, host: str | None, largest_body: int
) -> None:
    address = urlsplit(os.environ["JUPYTERHUB_SERVICE_URL"])
    host, port = host or address.hostname or "localhost", address.port or 80
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        raise RequestError(f"Cannot listen at {host}:{port}: {error.strerror}.") from None
    listener.setblocking(False)
    HTTPServer(application, max_body_size=largest_body).add_socket(listener)
    await asyncio.Event().wait()
