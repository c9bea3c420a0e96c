"""Lines of the user's own code, told apart from those of libraries. Does not import JAX."""

import functools
import linecache
import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from types import FrameType, TracebackType

_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
_STANDARD_LIBRARY = (sysconfig.get_path("stdlib") + os.sep, os.path.dirname(os.__file__) + os.sep)
_COMMANDS = sysconfig.get_path("scripts") + os.sep
_INSTALLED = (f"{os.sep}site-packages{os.sep}", f"{os.sep}dist-packages{os.sep}")
# How Equinox, attrs, decorator, makefun and beartype name the code that they write for a user.
_GENERATED = ("<generated_", "<attrs generated ", "<decorator-gen-", "<makefun-gen-", "<@beartype(")
# Course code that runs beside an answer is compiled under this prefix, so it is never blamed.
COURSE_CODE = "<course>"


@dataclass(frozen=True)
class Place:
    file: str
    line: int

    @property
    def text(self) -> str:
        return linecache.getline(self.file, self.line).strip()


def is_user_file(file: str) -> bool:
    # Generated code, such as a dataclass's __init__, has this name, and so has `python -c`'s.
    return sys.argv[:1] == ["-c"] if file == "<string>" else _is_user_path(file)


@functools.cache
def _is_user_path(file: str) -> bool:
    others = ("<frozen ", *_GENERATED, COURSE_CODE, _PACKAGE, _COMMANDS, *_STANDARD_LIBRARY)
    if file.startswith(others):
        return False
    if file.endswith((".pyx", ".pxd", ".pxi")):
        return False
    return not any(folder in file for folder in _INSTALLED)


def is_user_frame(frame: FrameType) -> bool:
    code = frame.f_code
    if code.co_filename == "<string>":  # Under `python -c`, generated code shares this name.
        is_main = frame.f_globals.get("__name__") == "__main__"
        if not is_main or code.co_qualname.startswith("__create_fn__"):
            return False
    return is_user_file(code.co_filename)


def is_jax_frame(frame: FrameType) -> bool:
    return is_jax_module(frame.f_globals.get("__name__"))


def is_jax_module(name: object) -> bool:
    return isinstance(name, str) and name.partition(".")[0] in ("jax", "jaxlib")


def first_user_place(places: Iterable[Place]) -> Place | None:
    return next((place for place in places if is_user_file(place.file)), None)


def outward(frame: FrameType | None) -> Iterator[FrameType]:
    while frame is not None:
        yield frame
        frame = frame.f_back


def current_place() -> Place | None:
    """The innermost line of user code that is running now."""
    for frame in outward(sys._getframe(1)):
        if is_user_frame(frame):
            return Place(frame.f_code.co_filename, frame.f_lineno)
    return None


def is_running_for_the_user() -> bool:
    """Whether the innermost code that is not a library's is the user's, and not the course's."""
    for frame in outward(sys._getframe(1)):
        if frame.f_code.co_filename.startswith(COURSE_CODE):
            return False
        if is_user_frame(frame):
            return True
    return False


def traceback_places(traceback: TracebackType | None) -> list[Place]:
    """List the file and the line of each frame in a traceback, innermost first."""
    places = []
    while traceback is not None:
        places.append(Place(traceback.tb_frame.f_code.co_filename, traceback.tb_lineno))
        traceback = traceback.tb_next
    return places[::-1]


def current_stack() -> tuple[Place, ...]:
    """Every line of user code that is running now, innermost first."""
    frames = filter(is_user_frame, outward(sys._getframe(1)))
    return tuple(Place(frame.f_code.co_filename, frame.f_lineno) for frame in frames)


def package_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]
