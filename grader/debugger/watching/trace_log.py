"""What happened while one jitted function was being traced."""

import ast
import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

from grader.debugger.watching.captures import CaptureFinder
from grader.debugger.watching.coverage import Coverage
from grader.debugger.watching.lost_updates import UpdateFinder
from grader.tracing import compat, jax_tracers, source
from grader.tracing.places import Place, is_user_frame

_LOOPING_CALLS = ("sum", "map", "reduce", "functools.reduce", "math.prod")
_VIEWS = ("items", "keys", "values")


@dataclass
class Loop:
    place: Place
    last_line: int
    start: int  # how many equations the recording held when the loop began
    recording: Any
    passes: int = 0
    equations: int = 0
    is_over_a_tree: bool = False  # its passes differ in shape, so no scan could replace it


def first_code(function: Any) -> CodeType | None:
    """The first Python code that runs when `function` is called."""
    for _ in range(20):
        if inspect.isfunction(function):
            return function.__code__
        if isinstance(function, functools.partial):
            function = function.func
        elif inspect.ismethod(function):
            function = function.__func__
        elif parts := compat.jit_parts(function):
            function = parts.function
        else:
            function = inspect.getattr_static(type(function), "__call__", None)
    return None


class TraceLog:
    def __init__(self, function: Any) -> None:
        self._code = first_code(function)
        self.ran = False  # False if JAX found the trace in a cache after all
        self.entry: CodeType | None = None  # the first of the user's functions to run
        self.entry_frame = 0
        self.entry_arguments: dict[str, Any] = {}
        self.captures = CaptureFinder()
        self.lost_updates: list[str] = []  # arguments that it changed in place, to no effect
        self._updates = UpdateFinder({})
        self.loops: list[Loop] = []  # finished ones
        self._open: dict[FrameType, list[Loop]] = {}

    def entered(self, frame: FrameType) -> None:
        code = frame.f_code
        self.ran = self.ran or code is self._code
        is_pytree_hook = code.co_name.startswith("__") and code.co_name != "__call__"
        if self.ran and not self.entry and is_user_frame(frame):
            if is_pytree_hook or "flatten" in code.co_name:
                return
            self.entry, self.entry_frame = code, id(frame)
            self.entry_arguments = {name: frame.f_locals[name] for name in source.parameters(code)}
            self._updates = UpdateFinder(self.entry_arguments)

    def stepped(self, frame: FrameType, event: str, value: Any) -> None:
        if not self.entry:
            return
        if event == "line":
            self.captures.look(frame)
            if frame.f_code.co_name.endswith(("comp>", "expr>")):  # It has a frame of its own.
                for loop in self._open.get(frame.f_back, [])[-1:]:  # type: ignore[arg-type]
                    loop.passes += 1
            self._follow_loops(frame)
        elif event == "return":
            self._close(self._open.pop(frame, []))
            if id(frame) == self.entry_frame and frame.f_code is self.entry:
                self.lost_updates = self._updates.lost(value)

    def _follow_loops(self, frame: FrameType) -> None:
        line, loops = frame.f_lineno, self._open.setdefault(frame, [])
        finished = [loop for loop in loops if not loop.place.line <= line <= loop.last_line]
        self._close(finished)
        loops[:] = [loop for loop in loops if not any(loop is done for done in finished)]
        current = next((loop for loop in loops if loop.place.line == line), None)
        if current:
            current.passes += 1
        elif last_line := _loop_extent(frame.f_code, line):
            recording = jax_tracers.open_recording()
            place = Place(frame.f_code.co_filename, line)
            loop = Loop(place, last_line, jax_tracers.recorded_count(recording), recording)
            loop.is_over_a_tree = _is_over_a_tree(place, frame)
            loops.append(loop)

    def _close(self, loops: list[Loop]) -> None:
        for loop in loops:
            loop.equations = jax_tracers.recorded_count(loop.recording) - loop.start
            if loop.equations:
                self.loops.append(loop)
            loop.recording = None


class Guarded:
    """An error in a trace function would surface in the user's program."""

    def __init__(self, log: TraceLog, coverage: Coverage) -> None:
        self._log, self._coverage = log, coverage

    @property
    def has_begun(self) -> bool:
        return self._log.entry is not None

    def entered(self, frame: FrameType) -> None:
        if not self._log.entry:
            self._safely(self._log.entered, frame)

    def stepped(self, frame: FrameType, event: str, value: Any) -> None:
        self._safely(self._log.stepped, frame, event, value)

    def _safely(self, step: Callable[..., None], *arguments: Any) -> None:
        try:
            step(*arguments)
        except Exception as error:
            self._coverage.failed("stale-capture", "following a trace line by line", error)


def _is_over_a_tree(place: Place, frame: FrameType) -> bool:
    """Over a dict of traced arrays, or the leaves of a pytree."""
    statement = source.statement_at(place) or ast.Pass()
    headers = (n for n in ast.walk(statement) if isinstance(n, (ast.For, ast.comprehension)))
    header = next(headers, None)
    if header is None:
        return False
    for chain in source.chains(header.iter):
        owner = getattr(chain, "value", None) if source.last_name(chain) in _VIEWS else chain
        value = source.look_up(owner, frame.f_locals)
        is_dict = isinstance(value, dict) and source.holds_tracer(value)
        if is_dict or source.last_name(chain) in ("leaves", "tree_leaves"):
            return True
    return False


@functools.lru_cache(maxsize=4096)
def _loop_extent_in(file: str, code: CodeType, line: int) -> int | None:
    statement = source.statement_at(Place(file, line))
    if statement is None or statement.lineno != line or code.co_name.endswith(("comp>", "expr>")):
        return None
    if isinstance(statement, (ast.For, ast.While)):
        return statement.end_lineno
    # These loop without a `for` statement.
    if isinstance(statement, (ast.Assign, ast.AugAssign, ast.Return, ast.Expr)) and any(
        isinstance(node, ast.comprehension)
        or (isinstance(node, ast.Call) and ast.unparse(node.func) in _LOOPING_CALLS)
        for node in ast.walk(statement)
    ):
        return statement.end_lineno
    return None


def _loop_extent(code: CodeType, line: int) -> int | None:
    """The last line of the loop that starts on `line`, if one does."""
    return _loop_extent_in(code.co_filename, code, line)
