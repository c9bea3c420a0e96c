"""Jupyter Server, set up for one learner on one machine."""

import asyncio
import contextlib
import os
import secrets
import signal
import subprocess
from pathlib import Path
from typing import Any

from jupyter_server.auth import PasswordIdentityProvider
from jupyter_server.serverapp import ServerApp
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado import web
from traitlets.config import Config

from grader.rendering.links import SERVED_SITE
from grader.submission.bundle import SIZE_LIMITS


class _SameOrigin(PasswordIdentityProvider):
    """Jupyter checks origins on its API alone, and not when the token is sent. This always does."""

    def should_check_origin(self, handler: web.RequestHandler) -> bool:
        return True

    def get_user(self, handler: Any) -> Any:
        is_ours = handler.check_origin(handler.request.headers.get("Origin"))
        return super().get_user(handler) if is_ours else None


class _WorkspaceFiles(AsyncLargeFileManager):
    def _get_os_path(self, path: str) -> str:
        found = super()._get_os_path(path)
        if not Path(found).resolve().is_relative_to(Path(self.root_dir).resolve()):
            raise web.HTTPError(404, "That link leads out of the workspace.")
        return found


class _QuietKernels(AsyncMappingKernelManager):
    """A kernel that is shut down while busy prints tracebacks, which would alarm a learner."""

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        if not os.environ.get("GRADER_DEBUG"):
            options |= {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        return await super().start_kernel(**options)

    async def _async_shutdown_kernel(self, *arguments: Any, **options: Any) -> None:
        # A closing tab may delete its kernel just after Ctrl-C listed it. A 404 would end the stop.
        with contextlib.suppress(web.HTTPError):
            await super()._async_shutdown_kernel(*arguments, **options)


class _QuietConnection(ZMQChannelsWebsocketConnection):
    """Jupyter prints a traceback if the page is left while its kernel starts."""

    async def prepare(self) -> None:
        try:
            await super().prepare()
        finally:
            if self.websocket_handler.connection is None:
                raise web.Finish


class CourseServer(ServerApp):
    io_loop: Any

    def start(self) -> None:
        super().start()
        # A request that Ctrl-C cut short owns a thread, which would keep Python from exiting.
        loop = self.io_loop.asyncio_loop
        unfinished = asyncio.all_tasks(loop)
        if unfinished:
            for task in unfinished:
                task.cancel()
            loop.set_exception_handler(lambda *_: None)
            self.log.disabled = True
            loop.run_until_complete(asyncio.wait(unfinished, timeout=5))

    def load_config_file(self, *_: Any, **__: Any) -> None:
        """Load no file, since one may switch the token off, or allow any origin."""

    def init_signal(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
            signal.signal(number, self._stop_once)

    def _stop_once(self, *_: object) -> None:
        if not getattr(self, "_stopping", False):
            self._stopping = True
            self.io_loop.asyncio_loop.call_soon_threadsafe(self.stop)

    @property
    def address(self) -> str:
        return f"http://{self.ip}:{self.port}/?token={self.identity_provider.token}"


def make_server(
    workspace: Path, ip: str, port: int, *, open_browser: bool, **course: Any
) -> CourseServer:
    """Make a Jupyter server for one learner. `course` has the settings of the extension."""
    config = Config(Grader=course)
    config.ServerApp.update(
        ip=ip,
        port=port,
        port_retries=0,
        root_dir=str(workspace.resolve()),
        default_url=SERVED_SITE + "index.html",
        open_browser=open_browser,
        allow_root=True,
        allow_remote_access=False,
        allow_unauthenticated_access=False,
        identity_provider_class=_SameOrigin,
        contents_manager_class=_WorkspaceFiles,
        kernel_manager_class=_QuietKernels,
        kernel_websocket_connection_class=_QuietConnection,
        max_body_size=SIZE_LIMITS[".ipynb"],
        max_buffer_size=SIZE_LIMITS[".ipynb"],
        jpserver_extensions={"jupyterlab": True, "grader": True},
        reraise_server_extension_failures=False,
        log_level="ERROR",
    )
    config.IdentityProvider.update(token=secrets.token_hex(24), cookie_options={"samesite": "Lax"})
    # Only this Python is sure to have the course and its JAX.
    config.KernelSpecManager.kernel_dirs = []
    config.Grader.log_level = "ERROR"
    config.MappingKernelManager.transport_encryption = "auto"
    config.LabApp.update(
        log_level="ERROR",
        news_url=None,
        check_for_updates_class="jupyterlab.NeverCheckForUpdate",
        extension_manager="readonly",
    )
    server = CourseServer.instance(config=config)
    server.initialize([], find_extensions=False)
    return server
