"""The two steps that confine a worker: one before its backend starts, and one after."""

import ctypes
import os
import resource
import tempfile
from pathlib import Path

from grader.runner import limits, processes

_CAPABILITY_VERSION = 0x20080522


class Confinement:
    """Made once from `Sandbox.plan()`, so that each worker inherits the imports and the rules."""

    def __init__(self, hidden: list[str], uid: int | None, landlock: int, seccomp: bool) -> None:
        self._uid = uid
        self._files = self._restrict_calls = None
        if seccomp:
            from grader.runner.confinement.system_calls import restrict

            self._restrict_calls = restrict
        if landlock:
            from grader.runner.confinement.files import FileRules

            self._files = FileRules([Path(path) for path in hidden], landlock)

    def before_backend(self, backend: str, scratch: str) -> None:
        """Landlock and capabilities bind one thread and its heirs, so XLA must have none yet."""
        os.environ.update(HOME=scratch, TMPDIR=scratch)
        tempfile.tempdir = None
        _lower_limit(resource.RLIMIT_FSIZE, limits.FILE_BYTES)
        _lower_limit(resource.RLIMIT_CORE, 0)
        if self._uid is not None:
            os.chown(scratch, self._uid, self._uid)
            os.setgroups([])
            os.setgid(self._uid)
            os.setuid(self._uid)
        processes.prctl(processes.PR_SET_NO_NEW_PRIVS, 1)
        _drop_capabilities()
        if self._files:
            self._files.apply(scratch, accelerators=backend != "cpu")

    def before_answer(self, platform: str) -> None:
        """seccomp reaches running threads, so it can wait until a driver has set itself up."""
        if self._restrict_calls:
            self._restrict_calls(accelerator=platform != "cpu")


def _lower_limit(kind: int, most: int) -> None:
    _, hard = resource.getrlimit(kind)
    if hard == resource.RLIM_INFINITY or hard > most:
        resource.setrlimit(kind, (most, most))


def _drop_capabilities() -> None:
    """Without them root is an ordinary user, and with no_new_privs it cannot get them back."""
    header, none = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    if ctypes.CDLL(None, use_errno=True).capset(header, none):
        raise OSError(ctypes.get_errno(), "could not give up root's capabilities")
