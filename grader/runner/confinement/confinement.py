"""Confine a worker in two steps, before and after its backend starts, and clear up after it."""

import contextlib
import ctypes
import os
import resource
import tempfile
from collections.abc import Iterator
from pathlib import Path

from grader.runner import limits, processes
from grader.runner.scratch import remove_folder

_CAPABILITY_VERSION = 0x20080522
_OPEN_TO_ALL = ("/tmp", "/var/tmp", "/dev/shm", "/run/lock", "/dev/mqueue")


@contextlib.contextmanager
def _naming_the_sandbox() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise OSError(f"the sandbox could not be entered: {error}") from None


class Confinement:
    """Made once from `Sandbox.plan()`, so that each worker inherits the imports and the rules."""

    def __init__(
        self,
        hidden: list[str],
        uid: int | None,
        memory_bytes: int | None,
        compiled: str | None,
        landlock: int,
        seccomp: bool,
    ) -> None:
        self._uid, self._memory_bytes, self.compiled = uid, memory_bytes, compiled
        self._files = self._calls = None
        if seccomp:
            from grader.runner.confinement.system_calls import CallRules

            self._calls = CallRules(accelerator=False), CallRules(accelerator=True)
        if landlock:
            from grader.runner.confinement.files import FileRules

            by_name = [Path(compiled).resolve()] if compiled else []
            self._files = FileRules([Path(path) for path in hidden], by_name, landlock)

    @_naming_the_sandbox()
    def before_backend(self, backend: str, scratch: str) -> None:
        """Landlock and capabilities bind one thread and its heirs, so XLA must have none yet."""
        os.environ.update(HOME=scratch, TMPDIR=scratch)
        tempfile.tempdir = None
        processes.lower_limit(resource.RLIMIT_FSIZE, limits.FILE_BYTES)
        processes.lower_limit(resource.RLIMIT_CORE, 0)
        with contextlib.suppress(OSError):  # If memory runs out, this goes and the grader stays.
            Path("/proc/self/oom_score_adj").write_text("1000")
        if self._uid is not None:
            os.chown(scratch, self._uid, self._uid)
            os.setgroups([])
            os.setgid(self._uid)
            os.setuid(self._uid)
        processes.prctl(processes.PR_SET_NO_NEW_PRIVS, 1)
        _drop_capabilities()
        if self._files:
            self._files.apply(scratch, accelerators=backend != "cpu")

    @_naming_the_sandbox()
    def before_answer(self, platform: str) -> None:
        """seccomp reaches running threads, so it can wait until a driver has set itself up."""
        if self._memory_bytes and platform == "cpu":
            processes.lower_limit(resource.RLIMIT_DATA, self._memory_bytes)
        if self._calls:
            on_cpu, on_accelerator = self._calls
            (on_cpu if platform == "cpu" else on_accelerator).apply()

    def after_answer(self) -> None:
        """Remove what an answer left in shared folders, if there is no Landlock to keep it out.

        It could otherwise leave a private case where the next answer would print it.
        """
        if self._files or self._uid is None:
            return
        for folder in {*_OPEN_TO_ALL, tempfile.gettempdir()}:
            for entry in os.scandir(folder) if os.path.isdir(folder) else ():
                with contextlib.suppress(OSError):
                    if entry.stat(follow_symlinks=False).st_uid != self._uid:
                        continue
                    if entry.is_dir(follow_symlinks=False):
                        remove_folder(Path(entry))
                    else:
                        os.unlink(entry)


def _drop_capabilities() -> None:
    """Without them root is an ordinary user, and with no_new_privs it cannot get them back."""
    header, none = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    if ctypes.CDLL(None, use_errno=True).capset(header, none):
        raise OSError(ctypes.get_errno(), "could not give up root's capabilities")
