"""The files that a sandboxed answer may read. Landlock only allows, so hiding is leaving out."""

import glob
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[2]
_SYSTEM = (
    *("/bin", "/lib*", "/usr/bin", "/usr/lib*", "/usr/local/lib*", "/nix/store"),
    *("/usr/share/zoneinfo", "/usr/share/fonts", "/etc/ld.so.cache", "/etc/localtime"),
    *("/etc/passwd", "/etc/nsswitch.conf", "/etc/mime.types"),
    *("/dev/zero", "/dev/random", "/dev/urandom", "/sys/devices/system"),
    *("/proc/cpuinfo", "/proc/meminfo", "/proc/stat"),
)
_ACCELERATOR_SYSTEM = (
    *("/usr/local/cuda*", "/usr/local/nvidia", "/opt/cuda", "/opt/rocm*", "/sys"),
    *("/proc/driver", "/proc/devices", "/proc/modules", "/proc/sys/vm"),
)
_ACCELERATOR_DEVICES = (
    "/dev/nvidia*",
    "/dev/dxg",
    "/dev/kfd",
    "/dev/dri",
    "/dev/accel*",
    "/dev/vfio",
)


@dataclass
class Readable:
    whole: list[Path] = field(default_factory=list)  # files, and folders with all that they hold
    listed: list[Path] = field(default_factory=list)  # folders to list: imports need that


def for_python(hidden: Iterable[Path]) -> Readable:
    # The grader's own course holds specs, and in a checkout solutions, whichever course is graded.
    secret = [*hidden, *filter(Path.exists, [_PACKAGE / "_course"])]
    libraries = _resolved(
        path
        for path in os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)
        if os.path.isabs(path) and glob.glob("*.so*", root_dir=path)
    )
    return leaving_out([*_matching(_SYSTEM), *libraries, *_resolved(_python_folders())], secret)


def for_accelerators(hidden: Iterable[Path]) -> Readable:
    return leaving_out(_matching(_ACCELERATOR_SYSTEM), list(hidden))


def accelerator_devices() -> list[Path]:
    return _matching(_ACCELERATOR_DEVICES)


def _python_folders() -> Iterator[str | Path]:
    """Not all of sys.path: an editable install puts a whole repository on it."""
    for prefix in {sys.prefix, sys.exec_prefix, sys.base_prefix, sys.base_exec_prefix}:
        yield from (Path(prefix, name) for name in ("bin", "lib", "lib64", "pyvenv.cfg"))
    for entry in filter(os.path.isabs, sys.path):
        if glob.glob("*.dist-info", root_dir=entry):
            yield entry
    for name, module in list(sys.modules.items()):
        if "." not in name and getattr(module, "__file__", None):
            yield from getattr(module, "__path__", ())


def leaving_out(folders: Iterable[Path], hidden: list[Path]) -> Readable:
    """A folder inside a hidden one is readable, and a hidden path inside a folder is not."""
    readable = Readable()

    def allow(path: Path) -> None:
        if path in hidden:
            return
        if not any(secret.is_relative_to(path) for secret in hidden):
            readable.whole.append(path)
        elif path.is_dir():
            readable.listed.append(path)
            for child in path.iterdir():
                if not child.is_symlink():  # A link is as readable as what it points at.
                    allow(child)

    for folder in sorted(set(folders)):
        if not any(folder.is_relative_to(allowed) for allowed in readable.whole):
            allow(folder)
    return readable


def _matching(patterns: Iterable[str]) -> list[Path]:
    return _resolved(path for pattern in patterns for path in glob.glob(pattern))


def _resolved(paths: Iterable[str | Path]) -> list[Path]:
    return [Path(path).resolve() for path in paths if os.path.exists(path)]
