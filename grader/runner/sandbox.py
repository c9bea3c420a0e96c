"""What to keep from an answer that is not trusted, and how much of that this machine can do."""

import functools
import importlib.util
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

_LANDLOCK_WITH_SIGNALS = 6
_SECCOMP_WITH_THREADS = 2
# All that Python, the loader and the accelerators' drivers need. Any other may hold a secret.
_VARIABLES = frozenset(
    (
        *("PATH", "LANG", "TZ", "LD_LIBRARY_PATH", "SYSTEMROOT", "JAX_PLATFORMS", "XLA_FLAGS"),
        *("PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "PYTHONNOUSERSITE", "PYTHONUTF8"),
        *("PYTHONDONTWRITEBYTECODE", "PYTHONPYCACHEPREFIX", "HOME", "USERPROFILE", "APPDATA"),
    )
)
_VARIABLE_PREFIXES = ("LC_", "CUDA_", "NVIDIA_", "ROCM_", "ROCR_", "HIP_", "TPU_")


@dataclass(frozen=True)
class Sandbox:
    """An answer may read Python and its packages, and write in its scratch folder.

    It may not read `hidden` even where that lies among the packages. Packages that are installed
    inside a hidden folder, as in a course's own `.venv`, stay readable.

    A grader that runs as root may name a `uid` to run answers as. File permissions then apply
    too, even on a kernel with no Landlock. That user must be able to read Python, and be used by
    nothing else, because the temporary files that it owns are removed after each answer.

    `memory_bytes` lowers the limit on an answer's memory, on the CPU.

    `compiled` is a folder of JAX's compiled programs, for answers on the CPU. They can neither list
    nor change it. It is not used on a machine that cannot enforce that.
    """

    hidden: Sequence[Path]
    uid: int | None = None
    memory_bytes: int | None = None
    compiled: Path | None = None

    def plan(self) -> dict[str, object]:
        """Describe the sandbox as JSON data, for the process that forks workers."""
        hidden = [str(Path(path).resolve()) for path in self.hidden]
        compiled = str(self.compiled) if self.compiled and not missing_protections() else None
        return vars(self) | {"hidden": hidden, "compiled": compiled} | vars(kernel_support())


@dataclass(frozen=True)
class Support:
    landlock: int  # the version of its interface, or 0 for none
    seccomp: bool


@functools.cache
def kernel_support() -> Support:
    if sys.platform != "linux":
        return Support(0, False)
    return Support(_landlock_version(), _has_seccomp())


def _landlock_version() -> int:
    try:
        import py_landlock
    except ImportError:
        return 0
    try:
        return py_landlock.get_abi_version()
    except (py_landlock.LandlockError, OSError):
        return 0


def _has_seccomp() -> bool:
    try:
        import pyseccomp

        return pyseccomp.get_api() >= _SECCOMP_WITH_THREADS
    except (ImportError, OSError, RuntimeError):  # The last: libseccomp is not installed.
        return False


def missing_protections() -> list[str]:
    """Sentences on what this machine cannot enforce. Empty if it can enforce everything."""
    if sys.platform != "linux":
        return [
            "The sandbox needs Linux. Here an answer can read and change your files, use the "
            "network and signal your processes."
        ]
    support, missing = kernel_support(), []
    if not support.landlock:
        cause = _lacks("py_landlock") or "this kernel or container does not offer Landlock"
        missing.append(
            "An answer can read and write any file that its user can, such as solutions and "
            f"other students' work, because {cause}."
        )
    if not support.seccomp:
        cause = _lacks("pyseccomp") or "libseccomp is not installed or the kernel has no seccomp"
        signals = "signal the grader, " if support.landlock < _LANDLOCK_WITH_SIGNALS else ""
        missing.append(
            f"An answer can use the network, {signals}start processes, leave shared memory behind "
            f"and change the permissions of its user's files or empty them, because {cause}."
        )
    return missing


def _lacks(module: str) -> str:
    if importlib.util.find_spec(module):
        return ""
    return "the `class` extra is not installed (run `pip install '.[class]'` in the course)"


def without_secrets(environment: Mapping[str, str]) -> dict[str, str]:
    return {
        name: value
        for name, value in environment.items()
        if name in _VARIABLES or name.startswith(_VARIABLE_PREFIXES)
    }
