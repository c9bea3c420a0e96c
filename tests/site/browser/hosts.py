"""Servers that someone else starts, on loopback: a plain Jupyter server, and a JupyterHub."""

import contextlib
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil

from grader.runner.processes import kill_all
from tests.site.browser.pages import ROOT

BIN = Path(sys.executable).parent
# The shipped settings, but for who logs in and as which user, since a test can make no accounts.
_HUB = """\
load_subconfig({shipped!r})
c.JupyterHub.update(authenticator_class="dummy", spawner_class="simple")
c.JupyterHub.update(bind_url={origin!r}, hub_bind_url={hub!r})
c.ConfigurableHTTPProxy.api_url = {proxy!r}
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.update(http_timeout=180, start_timeout=180)
c.Spawner.args += ["--allow-root"]
# JupyterHub logs a traceback if this check falls while it is stopping.
c.JupyterHub.service_check_interval = 0
"""


def free_ports(count):
    with contextlib.ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


def wait_until(is_so, seconds=120, page=None):
    """A page's requests are let through only while Playwright is the one that waits."""
    deadline = time.monotonic() + seconds
    while not (outcome := is_so()):
        assert time.monotonic() < deadline
        page.wait_for_timeout(100) if page else time.sleep(0.1)
    return outcome


def commands_under(pid):
    """The command lines of a process's descendants, any of which may end as it is read."""
    words = []
    for process in psutil.Process(pid).children(recursive=True):
        with contextlib.suppress(psutil.Error):
            words += process.cmdline()
    return " ".join(words)


class Host:
    def __init__(self, folder, command, port, **variables):
        self.folder, self._command = folder, command
        self.port, self.origin = port, f"http://127.0.0.1:{port}"
        path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
        own = {
            "JUPYTER_CONFIG_DIR": str(folder / "config"),
            "JUPYTER_RUNTIME_DIR": str(folder / "run"),
        }
        self._environment = os.environ | {"PATH": path} | own | variables

    def __enter__(self):
        with (self.folder / "log.txt").open("w") as log:
            self.process = psutil.Popen(
                self._command, cwd=self.folder, env=self._environment, stdout=log, stderr=log
            )
        wait_until(lambda: self.process.poll() is not None or self._is_ready())
        assert self.process.poll() is None, self.log
        return self

    def _is_ready(self):
        # Jupyter says that it runs before it listens, and a hub listens before it has routes.
        with socket.socket() as probe:
            return " running at" in self.log and probe.connect_ex(("127.0.0.1", self.port)) == 0

    def __exit__(self, *exception):
        family = self.process.children(recursive=True)
        self.process.terminate()
        with contextlib.suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
            self.process.wait(60)
        kill_all([self.process, *family])

    @property
    def log(self):
        return (self.folder / "log.txt").read_text()

    def workers(self):
        """The processes that run answers or examples."""
        commands = commands_under(self.process.pid)
        return {name for name in ("fork_server", "ipykernel") if name in commands}


def jupyter(folder, *options, **variables):
    [port] = free_ports(1)
    command = [sys.executable, "-m", "jupyterlab", "--allow-root", "--no-browser", *options]
    command += [f"--port={port}", "--IdentityProvider.token=secret", "--LabApp.news_url=None"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    return Host(folder, [*command, "--LabApp.extension_manager=readonly"], port, **variables)


def hub(folder, staff=""):
    ports = free_ports(5)
    origin, service, api, proxy, staff_pages = (f"http://127.0.0.1:{port}" for port in ports)
    shipped, homes = str(ROOT / "hub/jupyterhub_config.py"), str(folder / "homes/{username}")
    (folder / "homes").mkdir()
    (config := folder / "settings.py").write_text(
        _HUB.format(shipped=shipped, origin=origin, hub=api, proxy=proxy, homes=homes)
    )
    command = [sys.executable, "-m", "jupyterhub", "-f", str(config)]
    variables = {"COURSE_HUB": str(folder / "class"), "COURSE_HAND_IN": service}
    if staff:  # Chromium takes every name under localhost for this machine.
        address = f"http://course.localhost:{ports[0]}"
        variables |= {
            "COURSE_ADDRESS": address,
            "COURSE_STAFF": staff,
            "COURSE_STAFF_PAGES": staff_pages,
        }
    return Host(folder, command, ports[0], **variables)
