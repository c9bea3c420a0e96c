"""Stand in for `jax.jit`, to see which jitted functions a program makes and calls.

JAX's own functions are jitted too, so neither a jaxpr nor a compile event says whose jit ran.
Only the call to `jax.jit` does. This replaces a public name for good, so it belongs in a process
that is thrown away afterwards.
"""

import contextlib
import functools
import sys
import traceback
import types
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

import jax

from grader.tracing import jax_settings, libraries
from grader.tracing.places import COURSE_CODE, Place, current_place, is_user_file, package_of
from grader.tracing.signature import Signature, named_arguments, signature_of, static_names

# Equations recorded under one of the program's own jits carry this scope.
OWN_JIT_SCOPE = "own_jit"
# And these would have, had jit not been switched off.
DISABLED_SCOPE = "disable_jit"
_DISPATCH = "JitRecorder.dispatch"


@dataclass
class JitCall:
    """One outermost call of a jitted function, made but not yet run."""

    jitted: "RecordedJit"
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    place: Place | None
    run: Callable[[], Any]
    trace: Callable[[], Any]
    compile: Callable[[], Any]


@dataclass
class Compilation:
    place: Place | None
    jitted: "RecordedJit | None"  # None: an eager operation
    signature: Signature | None
    library: str = ""  # whose own jit, such as `filter_jit`, the program used


@dataclass
class Recording:
    made: list["RecordedJit"] = field(default_factory=list)
    calls: int = 0
    compilations: list[Compilation] = field(default_factory=list)
    # Receives each outermost call and returns its result.
    intercept: Callable[[JitCall], Any] = lambda call: call.run()


class JitRecorder:
    def __init__(self) -> None:
        self.real_jit = jax.jit
        self.recording = Recording()
        self._running: JitCall | None = None

    def install(self) -> None:
        @functools.wraps(self.real_jit)
        def jit(*args: Any, **options: Any) -> Any:
            jitted = self.real_jit(*args, **options)
            if sys._getframe(1).f_code.co_filename.startswith(COURSE_CODE):
                return jitted  # A driver's or a given helper's jit is not the program's own.
            if not args:  # @jax.jit(static_argnames=...), where this JAX allows it
                return lambda function: jit(function, **options)
            if _is_jax(sys._getframe(1).f_globals.get("__name__")) and _is_jax(
                getattr(args[0], "__module__", "jax")
            ):
                return jitted
            if _is_a_librarys_own(sys._getframe(1)):
                return jitted
            recorded = RecordedJit(self, jitted, args[0], options)
            if self._running is None:
                self.recording.made.append(recorded)
            return recorded

        jax.jit = jit
        jax_settings.add_compile_listener(self._on_compile)

    @contextlib.contextmanager
    def record(self) -> Iterator[Recording]:
        self.recording = Recording()
        try:
            yield self.recording
        finally:
            self.recording = Recording()

    def dispatch(self, call: JitCall) -> Any:
        if self._running is not None or jax_settings.jit_is_disabled():
            with jax.named_scope(OWN_JIT_SCOPE if self._running else DISABLED_SCOPE):
                return call.run()
        self.recording.calls += 1
        with self.running(call), jax.named_scope(OWN_JIT_SCOPE):
            return self.recording.intercept(call)

    @contextlib.contextmanager
    def running(self, call: JitCall) -> Iterator[None]:
        outer, self._running = self._running, self._running or call
        try:
            yield
        finally:
            self._running = outer

    def _on_compile(self, seconds: float, function_name: str) -> None:
        call = self._running
        if call:
            self.recording.compilations.append(_compilation(call))
        elif place := current_place():
            self.recording.compilations.append(Compilation(place, None, None))


def call_that_raised(error: BaseException) -> JitCall | None:
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    return next((f.f_locals["call"] for f in frames if f.f_code.co_qualname == _DISPATCH), None)


def _compilation(call: JitCall) -> Compilation:
    """A library repacks the arguments for its jit, so the key is told in the user's own terms."""
    through = libraries.library_call(libraries.frames_inside_the_users_call())
    if through and through.arguments and not _is_user_code(call.jitted.function):
        with contextlib.suppress(Exception):  # Flattening runs the program's own code.
            signature = libraries.signature_of_call(through)
            return Compilation(call.place, call.jitted, signature, through.library)
    return Compilation(call.place, call.jitted, call.jitted.signature(call.args, call.kwargs))


def _is_user_code(function: Any) -> bool:
    return is_user_file(getattr(getattr(function, "__code__", None), "co_filename", "<frozen >"))


def _is_a_librarys_own(maker: types.FrameType) -> bool:
    """A jit that Equinox or its kin made as it was imported, or for the course's code."""
    if package_of(maker) not in libraries.KNOWN:
        return False
    frames = libraries.frames_inside_the_users_call()
    files = (frame.f_code.co_filename for frame in frames)
    return any(file.startswith(("<frozen importlib", COURSE_CODE)) for file in files)


def _is_jax(module: str | None) -> bool:
    return (module or "").partition(".")[0] in ("jax", "jaxlib")


class RecordedJit:
    """Behaves as the jitted function that it wraps."""

    def __init__(
        self, recorder: JitRecorder, real: Any, function: Any, options: dict[str, Any]
    ) -> None:
        functools.update_wrapper(self, function, updated=())
        self._recorder, self._real, self._options = recorder, real, options
        self.function = function
        self.made_at = current_place()

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._recorder.dispatch(self._call(args, kwargs))

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        return self if instance is None else types.MethodType(self, instance)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_real"), name)

    def __repr__(self) -> str:
        return repr(self._real)

    def unrecorded(self) -> Any:
        return self._real

    def trace(self, /, *args: Any, **kwargs: Any) -> "_Stage":
        call = self._call(args, kwargs)
        with self._recorder.running(call):
            return _Stage(self._recorder, self._real.trace(*args, **kwargs), call)

    def lower(self, /, *args: Any, **kwargs: Any) -> "_Stage":
        return self.trace(*args, **kwargs).lower()

    def static(self, positional: int) -> Collection[str]:
        numbers, names = (self._options.get(f"static_arg{each}") for each in ("nums", "names"))
        return static_names(self.function, positional, numbers, names)

    def signature(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Signature:
        arguments = named_arguments(self.function, args, kwargs)
        return signature_of(arguments, self.static(len(args)), kwargs)

    def _call(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> JitCall:
        return JitCall(
            self,
            args,
            kwargs,
            current_place(),
            run=lambda: self._real(*args, **kwargs),
            trace=lambda: self._real.trace(*args, **kwargs).jaxpr,
            compile=lambda: self._real.lower(*args, **kwargs).compile(),
        )


class _Stage:
    """A Traced, Lowered or Compiled object, followed so that calling it counts as jit."""

    def __init__(self, recorder: JitRecorder, real: Any, origin: JitCall) -> None:
        self._recorder, self._real, self._origin = recorder, real, origin

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # keeps isinstance(x, jax.stages.Compiled) true
        return type(self._real)

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_real"), name)

    def lower(self, *args: Any, **kwargs: Any) -> "_Stage":
        return _Stage(self._recorder, self._real.lower(*args, **kwargs), self._origin)

    def compile(self, *args: Any, **kwargs: Any) -> "_Stage":
        with self._recorder.running(self._origin):
            return _Stage(self._recorder, self._real.compile(*args, **kwargs), self._origin)

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        def run() -> Any:
            return self._real(*args, **kwargs)

        origin, place = self._origin, current_place()
        call = JitCall(origin.jitted, args, kwargs, place, run, origin.trace, lambda: self._real)
        return self._recorder.dispatch(call)
