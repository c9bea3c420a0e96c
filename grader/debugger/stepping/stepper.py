"""Turn line events into steps."""

import dis
import functools
import inspect
import linecache
import textwrap
from collections import Counter
from dataclasses import dataclass
from types import CodeType, FrameType, ModuleType
from typing import Any

from grader.debugger.stepping.notation import Notation
from grader.debugger.stepping.picture import Listing, Name, ProgramLine, Step, TracePicture
from grader.tracing import compat, jax_tracers, source

# A line that has run this often is folded, and so is every line after this many steps.
_REPEATS_SHOWN, _MAX_STEPS = 4, 250
_MAX_NAMES = 30


@dataclass
class _Recording:
    handle: Any
    depth: int
    collected: int = 0


@dataclass
class _Running:
    listing: int
    recording: _Recording | None
    line: int | None = None  # the line that is running
    raising: bool = False


class Stepper:
    def __init__(self, picture: TracePicture) -> None:
        self._picture, self._notation = picture, Notation()
        self._recordings: dict[int, _Recording] = {}
        self._running: dict[FrameType, _Running] = {}
        self._repeats: Counter[tuple[CodeType, int, str]] = Counter()
        self._outermost: _Recording | None = None
        self._inputs: list[ProgramLine] = []  # until the first step takes them
        self._error: BaseException | None = None
        self._failure: Step | None = None  # where `_error` was first seen
        self.globals_used: dict[str, dict[str, Any]] = {}  # each name, with its module's names
        self.active = False  # False while JAX flattens arguments with the user's own methods

    def begin(self) -> None:
        """Call from inside the trace, before the user's function."""
        self._outermost, _ = self._recording()
        self._inputs = self._header(self._outermost, "inputs:")
        self.active = True

    def end(self, result: Any, failed: bool) -> None:
        """Call from inside the trace, after the user's function."""
        self.active = False
        steps, added = self._picture.steps, [*self._inputs, *self._collect(self._outermost)]
        if failed and self._failure:
            self._failure.failed, self._failure.note = True, f"line {self._failure.line} fails"
            del steps[next(i for i, step in enumerate(steps) if step is self._failure) + 1 :]
        elif added or not steps:
            note = (
                "JAX records the rest, such as a backward pass" if steps else "JAX's own code ran"
            )
            steps.append(Step(steps[-1].listing if steps else -1, 0, note, program=added))
        if not failed:
            rows = list(self._notation.describe("result", result))
            self._picture.result = ", ".join(
                f"{row.variable}:{row.text}" if row.variable else row.text for row in rows
            )

    def made(self, tracer: Any) -> bool:
        return id(jax_tracers.recording_of(tracer)) in self._recordings

    def entered(self, frame: FrameType) -> None:
        pass

    def stepped(self, frame: FrameType, event: str, value: Any) -> None:
        if not self.active or _is_plumbing(frame):
            return
        running = self._running.get(frame) or self._enter(frame)
        if event == "exception":
            if not isinstance(value[1], (StopIteration, GeneratorExit)):
                if value[1] is not self._error:
                    self._failure = self._finish_line(frame, running, always=True)
                self._error, running.raising = value[1], True
            return
        if running.line is not None and not running.raising:
            self._finish_line(frame, running)
        running.line, running.raising = frame.f_lineno, False
        if event == "return":
            del self._running[frame]

    def _enter(self, frame: FrameType) -> _Running:
        caller = next(reversed(self._running.items()), None)
        recording, is_new = self._recording()
        if caller and caller[1].line is not None and (added := self._collect(caller[1].recording)):
            self._add(caller[0], caller[1], caller[1].line, f"line {caller[1].line} so far", added)
        running = self._running[frame] = _Running(self._listing(frame.f_code), recording)
        code = frame.f_code
        self.globals_used |= dict.fromkeys(_globals_used(code), frame.f_globals)
        added, self._inputs = self._inputs, []
        purpose = (jax_tracers.recording_inputs(recording.handle) or [""])[0] if recording else ""
        if is_new:
            added += self._header(recording, f"body of {purpose}, traced on its own; inputs:")
        if added or not code.co_name.endswith(("comp>", "expr>")):
            note = f"{purpose} traces {code.co_name}" if is_new else f"{code.co_name} is called"
            self._add(frame, running, code.co_firstlineno + _decorator_lines(code), note, added)
        return running

    def _finish_line(self, frame: FrameType, running: _Running, always: bool = False) -> Step:
        line = frame.f_lineno if always or running.line is None else running.line
        added = self._collect(running.recording)
        return self._add(frame, running, line, f"line {line} has run", added, always)

    def _add(
        self,
        frame: FrameType,
        running: _Running,
        line: int,
        note: str,
        added: list[ProgramLine],
        always: bool = False,
    ) -> Step:
        steps = self._picture.steps
        self._repeats[frame.f_code, line, note] += 1
        repeats = self._repeats[frame.f_code, line, note]
        if always or (repeats <= _REPEATS_SHOWN and len(steps) < _MAX_STEPS):
            steps.append(Step(running.listing, line, note, self._names(frame), added))
        elif steps[-1].folded:
            steps[-1].folded += 1
            steps[-1].program += added
        else:
            note = "the same lines run again"
            steps.append(Step(running.listing, line, note, self._names(frame), added, folded=1))
        return steps[-1]

    def _recording(self) -> tuple[_Recording | None, bool]:
        handle = jax_tracers.open_recording()
        if handle is None or id(handle) in self._recordings:
            return self._recordings.get(id(handle)), False
        outer = [r.recording.depth for r in self._running.values() if r.recording]
        depth = max(outer, default=0) + 1 if self._recordings else 0
        return self._recordings.setdefault(id(handle), _Recording(handle, depth)), True

    def _header(self, recording: _Recording | None, words: str) -> list[ProgramLine]:
        if not recording or not (inputs := jax_tracers.recording_inputs(recording.handle)):
            return []
        binders = list(map(self._notation.binder, inputs[1]))
        more = f" and {len(binders) - 12:,} more" if len(binders) > 12 else ""
        text = f"{words} {' '.join(binders[:12]) or 'none'}{more}"
        return [ProgramLine(text, recording.depth, is_equation=False)]

    def _collect(self, recording: _Recording | None) -> list[ProgramLine]:
        if recording is None:
            return []
        equations = jax_tracers.recorded_equations(recording.handle, recording.collected) or []
        recording.collected = max(recording.collected, jax_tracers.recorded_count(recording.handle))
        return [ProgramLine(self._notation.equation(e), recording.depth) for e in equations]

    def _names(self, frame: FrameType) -> list[Name]:
        code = frame.f_code
        values = {n: frame.f_locals[n] for n in source.parameters(code) if n in frame.f_locals}
        values |= dict(frame.f_locals)
        values |= {n: frame.f_globals[n] for n in _globals_used(code) if n in frame.f_globals}
        rows = [
            row
            for name, value in values.items()
            if name.isidentifier() and (_is_data(value) or name in source.parameters(code))
            for row in self._notation.describe(name, value)
        ]
        return rows[:_MAX_NAMES]

    def _listing(self, code: CodeType) -> int:
        """A lambda, a comprehension or a nested function is shown within the function around it."""
        file, listings = code.co_filename, self._picture.listings
        for index, listing in enumerate(listings):
            if listing.file == file and 0 <= code.co_firstlineno - listing.first_line < len(
                listing.lines
            ):
                return index
        node = source.function_node(code)
        first, last = code.co_firstlineno, node.end_lineno if node else None
        last = last or max(line or first for _, _, line in code.co_lines())
        text = "".join(linecache.getline(file, n) or "\n" for n in range(first, last + 1))
        lines = textwrap.dedent(text).rstrip("\n").split("\n")
        shown = lines if text.strip() else ["(no source for this line)"] * (last - first + 1)
        listings.append(Listing(code.co_name, file, first, tuple(shown)))
        return len(listings) - 1


def _decorator_lines(code: CodeType) -> int:
    node = source.function_node(code)
    return node.lineno - code.co_firstlineno if node else 0


@functools.lru_cache(maxsize=256)
def _globals_used(code: CodeType) -> list[str]:
    return [each.argval for each in dis.get_instructions(code) if each.opname.endswith("_GLOBAL")]


def _is_data(value: Any) -> bool:
    return not (
        isinstance(value, (ModuleType, type)) or inspect.isroutine(value) or compat.jit_parts(value)
    )


def _is_plumbing(frame: FrameType) -> bool:
    """Methods that JAX calls for its own bookkeeping."""
    name = frame.f_code.co_name
    return name in ("__hash__", "__eq__", "__repr__") or name.startswith(
        ("tree_flatten", "tree_unflatten")
    )
