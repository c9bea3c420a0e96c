"""Serve the built book to this machine alone."""

import errno
import sys
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from grader.errors import RequestError

_PORTS = range(8000, 8020)


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: Any) -> None:
        pass


class SiteServer(ThreadingHTTPServer):
    folder: Path  # set before serving
    allow_reuse_address = sys.platform != "win32"  # There it would share a busy port.

    def __init__(self, port: int | None) -> None:
        for candidate in (*_PORTS, 0) if port is None else (port,):
            try:
                super().__init__(("127.0.0.1", candidate), _Handler)
                return
            except OSError as error:
                if port is not None:
                    cause = "is in use" if error.errno == errno.EADDRINUSE else "cannot be used"
                    raise RequestError(
                        f"Port {port} {cause}. Choose another with --port."
                    ) from None
        raise RequestError("No port is free on this machine.")

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"

    def finish_request(self, request: Any, client_address: Any) -> None:
        _Handler(request, client_address, self, directory=str(self.folder))

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A browser hanging up is normal.
            super().handle_error(request, client_address)
