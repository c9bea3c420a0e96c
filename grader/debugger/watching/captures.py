"""What a trace read from outside its arguments, and whether that has changed since."""

import ast
import datetime
import gc
import inspect
import itertools
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import CellType, CodeType, FrameType, ModuleType
from typing import Any

import jax
import numpy as np

from grader.tracing import libraries, source
from grader.tracing.places import Place, is_user_file
from grader.tracing.signature import is_ref
from grader.words import safe_repr

_CLOCKS = (time.time, time.time_ns, time.perf_counter, time.perf_counter_ns, time.monotonic)
_GENERATORS = (np.random.Generator, np.random.RandomState, random.Random)
_MUTATORS = frozenset(
    {"append", "extend", "insert", "add", "update", "setdefault", "pop", "clear", "remove"}
)
_PRINTERS = frozenset({"print", "debug", "info", "warning", "warn", "error", "log", "write"})
_PLAIN = (bool, int, float, complex, str, bytes, type(None), np.generic)
_SAMPLE, _COMPARED_BYTES, _MOST_LINES = 256, 2**18, 5000


@dataclass
class Capture:
    name: str
    place: Place
    argument: str | None  # its path from a parameter of the jitted function, if it has one
    read: Callable[[], Any]
    value: Any = None
    mark: Any = None
    hides_parameter: bool = False  # a global with the name of one of the jitted function's own

    def settle(self) -> None:
        """Note the value as tracing ends."""
        self.value = self.read()
        self.mark = _mark(self.value)

    @property
    def is_sampled(self) -> bool:
        """Whether it can change in place, and is too large to be compared in full."""
        if isinstance(self.value, np.ndarray):
            return self.value.flags.writeable and self.value.nbytes > _COMPARED_BYTES
        return isinstance(self.value, (dict, list, set)) and len(self.value) > _SAMPLE

    def follow(self, static: dict[str, Any]) -> None:
        """Read from this call's static arguments, which may only claim to equal the traced ones."""
        if self.argument and isinstance(self.value, _PLAIN):
            now = source.look_up(ast.parse(self.argument, mode="eval").body, static)
            if isinstance(now, _PLAIN) and not _same(self.value, now):
                self.read = lambda: now

    def change(self) -> str | None:
        now = self.read()
        if now is source.UNKNOWN or (now is self.value and self.mark is None):
            return None
        if _same(self.value if self.mark is None else self.mark, _mark(now) or now):
            return None
        if isinstance(now, _PLAIN) and isinstance(self.value, _PLAIN):
            return f"changed from {safe_repr(self.value, 30)} to {safe_repr(now, 30)}"
        return "changed in place" if now is self.value else "been replaced"


def _mark(value: Any, depth: int = 3) -> tuple[Any, ...] | None:
    """A cheap copy of what could change in place. None for what cannot."""
    if state := libraries.nnx_state(value):
        return state
    if isinstance(value, np.ndarray) and value.dtype.kind != "O":
        step = 1 if value.nbytes <= _COMPARED_BYTES else value.size // _SAMPLE
        return value.shape, value.flat[::step].tobytes()
    if isinstance(value, (dict, list, tuple, set)) and depth and len(value) <= _SAMPLE:
        parts = [p for pair in value.items() for p in pair] if isinstance(value, dict) else value
        return (len(value), *(_mark(part, depth - 1) or part for part in parts))
    return None


def _same(old: Any, new: Any) -> bool:
    if old is new:
        return True
    if type(old) is tuple and type(new) is tuple:
        return len(old) == len(new) and all(map(_same, old, new))
    if isinstance(old, _PLAIN) and isinstance(new, _PLAIN):
        return bool(old == new or (old != old and new != new))
    if inspect.isfunction(old) and inspect.isfunction(new):  # The same cell, run again.
        codes = old.__code__, new.__code__
        cells = ([c.cell_contents for c in f.__closure__ or ()] for f in (old, new))
        same_code = len({(c.co_code, c.co_consts, c.co_names) for c in codes}) == 1
        return same_code and _same(*map(tuple, cells))
    arrays = all(
        isinstance(v, jax.Array) and not isinstance(v, jax.core.Tracer) for v in (old, new)
    )
    if arrays and old.shape == new.shape and old.size <= _SAMPLE:
        try:
            return bool(np.array_equal(old, new))
        except (TypeError, RuntimeError):  # random keys, or a donated array
            return False
    return False


class CaptureFinder:
    """Looks at each line of a trace the first time it runs."""

    def __init__(self) -> None:
        self._captures: dict[tuple[int, str], Capture] = {}
        self._written: set[tuple[int, str]] = set()
        self._seen: set[tuple[CodeType, int, int]] = set()
        self._seeded = False
        self._entry: CodeType | None = None
        self._outside: set[int] = set()  # the ids of objects that were there before the trace
        self._paths: dict[int, str] = {}  # by id, those of the arguments and their parts
        self._counters: dict[tuple[int, str], Any] = {}  # numbers that it updates, as they began
        self.arrays: list[Capture] = []  # concrete arrays that it read from plain local names
        self.frozen: list[tuple[str, str, Place]] = []  # what sort, the call, where

    @property
    def has_stopped(self) -> bool:
        return len(self._seen) > _MOST_LINES

    def look(self, frame: FrameType) -> None:
        code = frame.f_code
        first = source.parameters(code)[:1]
        owner = id(frame.f_locals.get("self")) if first == ("self",) else 0
        if (code, frame.f_lineno, owner) in self._seen or self.has_stopped:
            return
        self._seen.add((code, frame.f_lineno, owner))
        place, names = Place(code.co_filename, frame.f_lineno), source.visible_names(frame)
        if self._entry is None:
            self._entry, self._outside = code, set(map(id, frame.f_locals.values()))
            given = {n: frame.f_locals[n] for n in source.parameters(code) if n in frame.f_locals}
            self._paths = {
                id(part): path
                for depth in (2, 0)  # A parameter's own name wins.
                for name, value in given.items()
                for path, part in itertools.islice(source.contents(value, name, depth), _SAMPLE)
            }
        for node, is_write, call in _uses(place, code):
            if call is not None:
                self._note_frozen(call, frame, names, place)
            self._note(node, is_write, frame, names, place)

    def finish(self) -> list[Capture]:
        """A value that the trace itself writes, such as a counter of traces, is no capture."""
        found = [
            capture
            for (owner, name), capture in self._captures.items()
            if not any(o == owner and _overlap(name, n) for o, n in self._written)
        ]
        for capture in found:
            capture.settle()
        for key, first in self._counters.items():
            used = self._captures.get(key)
            if used and not _same(first, used.read()) and _is_number(used.read()):
                self.frozen.append(("counter", used.name, used.place))
        return [c for c in found if not source.holds_tracer([c.value, c.mark], 3)]

    def _was_there_before(self, name: str | None, frame: FrameType) -> bool:
        if name in frame.f_locals:
            return id(frame.f_locals[name]) in self._outside
        return name in frame.f_globals

    def _note(
        self, chain: ast.expr, is_write: bool, frame: FrameType, names: dict[str, Any], place: Place
    ) -> None:
        node, value = _data_prefix(chain, names)
        root, code = source.root_name(node) or "", frame.f_code
        holder = names.get(root, source.UNKNOWN)
        if _is_library(holder) or isinstance(holder, jax.core.Tracer):
            return
        is_local = root in (*code.co_varnames, *code.co_cellvars)
        text = ast.unparse(node)
        key = (id(holder), text.removeprefix(root)) if is_local else (0, text)
        owner = source.look_up(getattr(chain, "value", None), names)
        # An Optax optimiser is a tuple, whose `update` changes nothing.
        mutates = getattr(chain, "attr", "") in _MUTATORS and not isinstance(owner, tuple)
        if is_ref(value) and (node is not chain or not is_write):
            # The program writes into the ref that it was traced with, whatever the name means now.
            is_write = mutates = False
        if is_write or mutates:
            self._written.add(key)
            is_update = isinstance(source.statement_at(place), ast.AugAssign)
            if is_update and _is_number(value) and self._was_there_before(root, frame):
                self._counters.setdefault(key, value)
        elif value is not source.UNKNOWN and not (is_local and isinstance(node, ast.Name)):
            keys = {n.id: names.get(n.id) for n in ast.walk(node) if isinstance(n, ast.Name)}
            read = _reader(node, root, keys, _live_scope(frame, root, holder, is_local))
            path = self._paths.get(id(holder)) if is_local or root == "self" else None
            argument = path and path + text.removeprefix(root)
            hides = not is_local and root in source.parameters(self._entry or code)
            capture = Capture(text, place, argument, read, hides_parameter=hides)
            self._captures.setdefault(key, capture)
        elif isinstance(value, (np.ndarray, jax.Array)):
            self.arrays.append(Capture(text, place, None, lambda: value, value))

    def _note_frozen(
        self, call: ast.Call, frame: FrameType, names: dict[str, Any], place: Place
    ) -> None:
        function, text = source.look_up(call.func, names), ast.unparse(call.func)
        method = getattr(call.func, "attr", text)
        owner = source.look_up(getattr(call.func, "value", None), names)
        generator = owner if isinstance(owner, _GENERATORS) else _bound_to(function)
        made_here = isinstance(getattr(call.func, "value", None), ast.Name) and (
            source.root_name(call.func) in frame.f_code.co_varnames
            and source.root_name(call.func) not in source.parameters(frame.f_code)
        )
        self._seeded |= method == "seed"
        if any(function is clock for clock in _CLOCKS) or (
            any(owner is kind for kind in (datetime.datetime, datetime.date))
            and method in ("now", "today", "utcnow")
        ):
            if not _is_only_printed(place):
                self.frozen.append(("clock", text, place))
        elif function is next and call.args:
            if self._was_there_before(source.root_name(call.args[0]), frame):
                self.frozen.append(("iterator", ast.unparse(call), place))
        elif (
            (method == "rvs" and not self._seeded and "random_state" not in ast.unparse(call))
            or (isinstance(generator, _GENERATORS) and not made_here and not self._seeded)
            or (function is np.random.default_rng and not call.args and not call.keywords)
        ):
            self.frozen.append(("random", text, place))


def _is_number(value: Any) -> bool:
    return isinstance(value, (int, float, np.number))


def _is_printer(call: ast.Call) -> bool:
    is_maths = source.root_name(call.func) in ("jnp", "np", "jax", "math", "lax")
    return source.last_name(call.func) in _PRINTERS and not is_maths


def _is_only_printed(place: Place) -> bool:
    """Whether a line sets a local that does nothing but reach a print, as a stopwatch does."""
    match source.statement_at(place):
        case ast.Assign(targets=[ast.Name(id=name)]):
            nodes = list(ast.walk(source.scope_at(place)))
            prints = (node for node in nodes if isinstance(node, ast.Call) and _is_printer(node))
            printed = {part for call in prints for part in ast.walk(call)}
            reads = [n for n in nodes if isinstance(n, ast.Name) and n.id == name][1:]
            return bool(reads) and printed.issuperset(reads)
    return False


def _bound_to(function: Any) -> Any:
    return None if function is source.UNKNOWN else getattr(function, "__self__", None)


def _reader(
    node: ast.expr, root: str, keys: dict[str, Any], scope: Callable[[], Any]
) -> Callable[[], Any]:
    if isinstance(node, ast.Name):
        return scope
    return lambda: source.look_up(node, {**keys, root: scope()})


def _live_scope(frame: FrameType, name: str, value: Any, is_local: bool) -> Callable[[], Any]:
    """A way to read what `name` means after the frame has returned."""
    if is_local:
        return lambda: value
    if name in frame.f_code.co_freevars:
        return _ClosureVariable(frame, name, value)
    namespace = frame.f_globals
    return lambda: namespace.get(name, source.UNKNOWN)


class _ClosureVariable:
    def __init__(self, frame: FrameType, name: str, value: Any) -> None:
        self._frame: FrameType | None = frame
        self._name, self._cell = name, CellType(value)

    def __call__(self) -> Any:
        frame = self._frame
        if frame:
            self._frame = None
            # A frame hides its function, but shows it to the collector once it has returned.
            for function in gc.get_referents(frame):
                if inspect.isfunction(function) and function.__code__ is frame.f_code:
                    position = frame.f_code.co_freevars.index(self._name)
                    self._cell = (function.__closure__ or ())[position]
                    break
        try:
            return self._cell.cell_contents
        except ValueError:
            return source.UNKNOWN


def _overlap(first: str, second: str) -> bool:
    """Whether one path leads into the other, as `log` does into `log['loss']`."""
    shorter, longer = sorted((first, second), key=len)
    return longer.startswith(shorter) and longer[len(shorter) :][:1] in ("", ".", "[")


def _data_prefix(chain: ast.expr, names: dict[str, Any]) -> tuple[ast.expr, Any]:
    """For `table.sum` or `options.get`, the data rather than its method."""
    node, value = source.known_prefix(chain, names)
    if isinstance(node, ast.Attribute) and inspect.ismethoddescriptor(value):
        return node.value, source.look_up(node.value, names)
    return node, value


def _is_library(value: Any) -> bool:
    if isinstance(value, ModuleType):
        file = vars(value).get("__file__")
        return not (file and is_user_file(file))
    return value is source.UNKNOWN or inspect.isbuiltin(value)


def _uses(place: Place, code: CodeType) -> Iterator[tuple[ast.expr, bool, ast.Call | None]]:
    """Each chain on a line, whether it is written to, and the call whose function it is."""
    statement = source.statement_at(place)
    scope = source.function_node(code) if code.co_name == "<lambda>" else None
    pending: list[Any] = [scope.body if scope else statement] if statement else []
    calls: dict[int, ast.Call] = {}
    while pending:
        node = pending.pop(0)
        if isinstance(node, ast.Call):
            if _is_printer(node):
                continue  # A value that is only printed does not reach the result.
            calls[id(node.func)] = node
        if isinstance(node, ast.expr) and source.root_name(node):
            if node.lineno == place.line:
                is_write = isinstance(getattr(node, "ctx", None), ast.Store)
                yield node, is_write, calls.get(id(node))
            pending += [n.slice for n in ast.walk(node) if isinstance(n, ast.Subscript)][:1]
        elif not isinstance(node, (source.Function, ast.ClassDef)):
            pending += [c for c in ast.iter_child_nodes(node) if not isinstance(c, ast.stmt)]
