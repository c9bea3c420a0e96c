"""A stand-in for BinderHub. It speaks the event stream, and starts real Jupyter servers."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from grader.runner.processes import family, kill_all
from tests.site.browser import hosts
from tests.site.browser.pages import ROOT, SITE

# BinderHub's spawner lets any origin in, and JupyterHub gives each server a prefix.
_OPTIONS = ("--ServerApp.allow_origin=*", "--ServerApp.base_url=/user/visitor/")


class Binder(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Launch)
        self.folder, self.origin = folder, f"http://127.0.0.1:{self.server_port}"
        self.asked, self.servers = [], []
        self.failure = ""
        self.may_launch = threading.Event()
        self.may_launch.set()
        self._stack = contextlib.ExitStack()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def start_server(self):
        folder = self.folder / f"server{len(self.servers)}"
        folder.mkdir()
        course = (f"--Grader.course={ROOT}", f"--Grader.site={SITE}")
        self.servers.append(self._stack.enter_context(hosts.jupyter(folder, *_OPTIONS, *course)))
        return f"{self.servers[-1].origin}/user/visitor/"

    def kill_server(self):
        kill_all(family(self.servers[-1].process.pid))

    def server_close(self):
        self.may_launch.set()
        self.shutdown()
        with contextlib.suppress(hosts.psutil.NoSuchProcess):
            self._stack.close()
        super().server_close()


class _Launch(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Access-Control-Allow-Origin", "*")
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            self.wfile.write(b":keepalive\n\n")
            self._tell(phase="building", message="Step 7/9 : RUN <b>postBuild</b>\n")
            self.server.may_launch.wait()
            if self.server.failure:
                return self._tell(phase="failed", message=self.server.failure)
            self._tell(phase="launching", message="Launching server...\n")
            self._tell(phase="ready", url=self.server.start_server(), token="secret")

    def _tell(self, **event):
        self.wfile.write(f"data: {json.dumps(event)}\n\n".encode())

    def log_message(self, *arguments):
        pass
