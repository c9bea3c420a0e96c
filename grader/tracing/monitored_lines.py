"""Follow the user's lines with `sys.monitoring`, which Python has from 3.12.

There `sys.settrace` slows every library down, even where it asks for none of its lines.
"""

import functools
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any

from grader.tracing.places import is_user_file, is_user_frame, outward

Step = Callable[[FrameType, str, Any], None]

_monitoring: Any = getattr(sys, "monitoring", None)
_UNRESERVED_TOOLS = (4, 3)
_lock = threading.Lock()
# With each one's thread, and the frames that were already running when it began.
_followers: list[tuple[int, Step, set[FrameType]]] = []
_watched: dict[int, CodeType] = {}  # By id, since code from two files may compare equal.


@functools.cache
def _tool() -> int | None:
    tools = _UNRESERVED_TOOLS if _monitoring else ()
    tool = next((each for each in tools if not _monitoring.get_tool(each)), None)
    if tool is None:
        return None
    _monitoring.use_tool_id(tool, "grader")
    callbacks = {"PY_START": _started, "PY_RESUME": _started, "LINE": _line, "JUMP": _jumped}
    callbacks |= {"PY_RETURN": _left, "PY_YIELD": _left, "PY_UNWIND": _unwound}
    for event, callback in callbacks.items():
        _monitoring.register_callback(tool, getattr(_monitoring.events, event), callback)
    return tool


def is_available() -> bool:
    return _tool() is not None


@contextmanager
def monitoring(step: Step, first: FrameType) -> Iterator[None]:
    """Tells `step` the lines and returns of `first`, and of the user's code that runs after it."""
    events = _monitoring.events
    follower = (threading.get_ident(), step, set(outward(first.f_back)))
    with _lock:
        _followers.append(follower)
        _monitoring.set_events(_tool(), events.PY_START | events.PY_RESUME | events.PY_UNWIND)
        _watch(first.f_code)
    try:
        yield
    finally:
        with _lock:
            _followers[:] = [each for each in _followers if each is not follower]
            if not _followers:
                _monitoring.set_events(_tool(), 0)
                while _watched:
                    _monitoring.set_local_events(_tool(), _watched.popitem()[1], 0)


def _watch(code: CodeType) -> None:
    if id(code) not in _watched:
        _watched[id(code)], events = code, _monitoring.events
        wanted = events.LINE | events.JUMP | events.PY_RETURN | events.PY_YIELD
        _monitoring.set_local_events(_tool(), code, wanted)


def _started(code: CodeType, offset: int) -> Any:
    if not is_user_file(code.co_filename):
        return _monitoring.DISABLE
    return _watch(code)


def _line(code: CodeType, line: int) -> None:
    _tell("line", None)


def _jumped(code: CodeType, source: int, target: int) -> None:
    """A loop that stays on one line gives no other sign of its passes."""
    if target < source and _line_at(code, source) == _line_at(code, target):
        _tell("line", None)


def _line_at(code: CodeType, offset: int) -> int | None:
    return next((line for start, end, line in code.co_lines() if start <= offset < end), None)


def _left(code: CodeType, offset: int, value: Any) -> None:
    _tell("return", value)


def _unwound(code: CodeType, offset: int, error: BaseException) -> None:
    if id(code) in _watched:
        _tell("return", None)


def _tell(event: str, value: Any) -> None:
    frame, thread = sys._getframe(2), threading.get_ident()
    for its_thread, step, outside in tuple(_followers):
        if its_thread == thread and frame not in outside and is_user_frame(frame):
            step(frame, event, value)
