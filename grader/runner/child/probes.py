"""The requests that a worker serves. Each public method is one, and returns plain data."""

import builtins
import dataclasses
import faulthandler
import functools
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

import jax
import numpy as np

from grader.course.libraries import import_libraries
from grader.debugger.retrace_advice import advice_on
from grader.runner import wire
from grader.runner.child import (
    boundary,
    compiled_programs,
    device_usage,
    failures,
    loading,
    program,
)
from grader.runner.child.given import GivenWatcher
from grader.runner.child.printing import BoundedOutput
from grader.runner.child.values import bind, copied, is_real_array, to_plain
from grader.runner.messages import (
    GRADIENT_SCALE,
    Boundary,
    Call,
    Called,
    Compiled,
    DeviceUsage,
    Loaded,
    Pictured,
    Piece,
    Program,
    Raised,
)
from grader.tracing import jax_settings
from grader.tracing.jit_recorder import Compilation, JitCall, JitRecorder, Recording
from grader.tracing.signature import Change, Signature, changes


class Probes:
    def __init__(self, stack_file: int) -> None:
        self._stack_file = stack_file
        self._recorder = JitRecorder()
        self._recorder.install()
        self._given = GivenWatcher()
        self._settings = jax_settings.settings()
        self._output = BoundedOutput()
        # By id, since a callable may be unhashable. Holding it keeps the id from being reused.
        self._signatures: dict[int, tuple[Any, list[tuple[str, Signature]]]] = {}
        self._answer = self._driver = ModuleType("unloaded")
        self._entry_name = ""
        sys.stdout = sys.stderr = self._output.text
        builtins.input = _refuse_input
        sys.breakpointhook = lambda *args, **kwargs: None

    def warm_up(self) -> None:
        """Pay the compiler's start-up cost now."""
        compile_something(self._recorder.real_jit)

    def keep_programs(self, folder: str) -> None:
        compiled_programs.write_to(folder)
        self._settings = jax_settings.settings()

    def import_libraries(self, modules: list[str]) -> list[str]:
        """Import a task's libraries, and say what to install if one fails.

        This comes before the answer loads, so that the answer cannot be the cause.
        """
        advice = import_libraries(modules)
        self._settings = jax_settings.settings()
        self._output.take()
        return [advice] if advice else []

    def load(
        self,
        pieces: list[Piece],
        sources: dict[str, str],
        modules: dict[str, Piece],
        given: dict[str, Piece],
        driver: Piece | None,
        requires: list[str],
        seconds: float,
    ) -> Loaded:
        if sys.platform == "win32":  # The grader has no signal to ask for the stack with.
            faulthandler.dump_traceback_later(seconds / 2, repeat=True, file=self._stack_file)
        loading.remember_sources(sources)
        code = "\n".join(piece.text for piece in (*pieces, *modules.values(), driver) if piece)
        named = (piece.text for name, piece in given.items() if name.rpartition(".")[2] in code)
        compiled_programs.keep_own_names_for([code, *named])
        self._settings = jax_settings.settings()
        sys.argv = ["answer.py"]
        sys.meta_path[:0] = [
            loading.SourceImporter(given, self._given.watch),
            loading.SourceImporter(modules, lambda module: None),
        ]
        if driver:
            try:
                loading.execute(driver, self._driver)
            except BaseException as error:
                fault = dataclasses.replace(failures.describe(error), blame_course=True)
                return Loaded(fault, [], self._output.take())
        self._entry_name = requires[0]
        absent: list[str] = []
        try:
            self._answer = loading.load_answer(pieces, absent)
        except BaseException as error:
            return Loaded(failures.describe(error), [], self._output.take())
        missing = [name for name in requires if not hasattr(self._answer, name)]
        return Loaded(None, missing, self._output.take(), tuple(absent[:5]))

    def call(
        self,
        call: Call,
        under: str | None = None,
        argument: int = 0,
        via: str = "call",
        tampered: str | None = None,
        on_copies: bool = False,
        measured: bool = False,
    ) -> Called:
        """Call the answer directly, or under a caller's `jit`, `vmap` or `grad`.

        With `on_copies`, what the answer donates stays usable for a probe's next call.
        """
        caller, values = bind(self._entry(call, via), call)
        if under == "jit":
            caller = self._recorder.real_jit(caller)
        elif under == "vmap":
            caller = jax.vmap(caller)
        elif under == "grad":
            caller = _gradient(caller, argument)
        self._given.calls, self._given.tampered = [], tampered
        value: Any = None
        raised: Raised | None = None
        sizes = [0]

        def measure(jit_call: JitCall) -> Any:
            handed = jax.tree.leaves((jit_call.args, jit_call.kwargs))
            sizes.extend(leaf.size for leaf in handed if is_real_array(leaf))
            if not on_copies:
                return jit_call.run()
            args, kwargs = copied((jit_call.args, jit_call.kwargs))
            return jit_call.jitted.unrecorded()(*args, **kwargs)

        with self._recorder.record() as recording:
            if measured or on_copies:
                recording.intercept = measure
            try:
                value = to_plain(caller(*values))
                wire.pack(value)  # A result too big or too deep to send is the answer's fault.
            except BaseException as error:
                value, raised = None, failures.describe(error)
        self._given.tampered = None
        return Called(
            value=value,
            raised=raised,
            jit_calls=recording.calls,
            jits_made_at=[jitted.made_at for jitted in recording.made[:1000]],
            compiled=[self._explain(each, recording, call.key) for each in recording.compilations],
            given_calls=self._given.calls[:1000],
            changed_settings=self._changed_settings(),
            printed=self._output.take(),
            largest_argument=max(sizes),
            transformed=under is not None,
        )

    def program(self, call: Call) -> Program | Raised:
        entry = self._entry(call)
        try:
            return program.trace_whole(*bind(entry, call)) or program.trace_jit_calls(
                self._recorder, *bind(entry, call)
            )
        except BaseException as error:
            return failures.describe(error)

    def device_usage(self, call: Call, under_jit: bool = False) -> DeviceUsage | Raised:
        entry = self._entry(call)
        try:
            caller, values = bind(entry, call)
            seen = device_usage.watch(
                self._recorder, jax.jit(caller) if under_jit else caller, values
            )
            # NumPy reads a CPU array's memory unseen, but it cannot read a tracer's.
            read = seen.host_read or program.read_of_a_tracer(*bind(entry, call))
            return dataclasses.replace(seen, host_read=read)
        except BaseException as error:
            return failures.describe(error)

    def boundary(self, first: Call, second: Call) -> Boundary | Raised:
        try:
            return boundary.watch(self._recorder, self._entry(first), first, second)
        except BaseException as error:
            return failures.describe(error)

    def picture(self, call: Call) -> Pictured:
        from grader.runner.child.picturing import picture_call  # Grading never needs the stepper.

        is_driven = hasattr(self._driver, "call")
        return picture_call(self._recorder, self._entry(call), call, is_driven=is_driven)

    def try_out(self, code: str, example: Call) -> Pictured:
        """Run `code` among the answer's names. `judge/try_out.py` says what else it can use."""
        from grader.runner.child.picturing import picture_code

        def drive(*args: Any, **kwargs: Any) -> Any:
            call = dataclasses.replace(example, args=args, kwargs=kwargs)
            caller, values = bind(self._entry(call), call)
            return caller(*values)

        def make_names() -> dict[str, Any]:
            gather, values = bind(lambda *args, **kwargs: (list(args), kwargs), example)
            arguments, keywords = gather(*values)
            modules = {"jax": jax, "jnp": jax.numpy, "np": np, "grader": sys.modules["grader"]}
            given = {"drive": drive, "example": arguments, "keywords": keywords}
            return {**modules, **given, **vars(self._answer)}

        pictured = picture_code(self._recorder, code, make_names)
        return dataclasses.replace(pictured, printed=self._output.take())

    def forget_compilations(self) -> None:
        jax.clear_caches()
        self._signatures.clear()

    def _changed_settings(self) -> dict[str, str]:
        before, now = self._settings, jax_settings.settings()
        if now == before:  # Far quicker than going through them, and this runs on every call.
            return {}
        return {
            name: repr(value) for name, value in now.items() if value != before.get(name, value)
        }

    def _entry(self, call: Call, via: str = "call") -> Callable[..., Any]:
        if via != "call" or (hasattr(self._driver, "call") and not call.entry):
            return functools.partial(getattr(self._driver, via), self._answer)
        return getattr(self._answer, call.entry or self._entry_name)

    def _explain(self, compilation: Compilation, recording: Recording, key: str) -> Compiled:
        jitted, signature = compilation.jitted, compilation.signature
        if jitted is None or signature is None:
            return Compiled(compilation.place, False, None, [])
        seen_before = id(jitted.function) in self._signatures
        _, earlier = self._signatures.setdefault(id(jitted.function), (jitted.function, []))
        # The call that this one should have shared with, even if another looks more like it.
        rivals = [old for its_key, old in earlier if its_key == key] or [old for _, old in earlier]
        try:
            nearest = min((changes(old, signature) for old in rivals[::-1]), key=len, default=[])
        except Exception:  # Comparing runs the answer's own code, such as its metadata's __eq__.
            nearest = []
        earlier.append((key, signature))
        if compilation.library:  # A setting has the learner's own name, and metadata the library's.
            nearest = _settings_alone(nearest, compilation.library)
        is_new = jitted in recording.made and not seen_before
        told, made_at = list(map(str, nearest[:3])), jitted.made_at if is_new else None
        if not nearest:
            return Compiled(compilation.place, True, made_at, told)
        change = nearest[0]
        static_at = jitted.made_at if change.of_number and not compilation.library else None
        advice = advice_on(change, compilation.library)
        return Compiled(compilation.place, True, made_at, told, change.aspect, advice, static_at)


def _settings_alone(found: list[Change], library: str) -> list[Change]:
    """A setting that changed also changes the library's own record of it, which says no more."""
    settings = [change for change in found if change.aspect == "static value"]
    others = [c for c in found if c.aspect not in ("static value", "metadata", "identity")]
    if library == "flax":  # Its modules hold their plain attributes as metadata.
        settings = [dataclasses.replace(change, aspect="metadata") for change in settings]
    return [*settings, *others] if settings else found


def compile_something(jit: Callable[..., Any]) -> None:
    jit(lambda ones: ones * 2)(np.ones(2, np.float32)).block_until_ready()


def _gradient(caller: Callable[..., Any], argument: int) -> Callable[..., Any]:
    def total(*values: Any) -> Any:
        return GRADIENT_SCALE * sum(leaf.sum() for leaf in jax.tree.leaves(caller(*values)))

    return jax.grad(total, argnums=argument)


def _refuse_input(prompt: object = "") -> str:
    raise EOFError("input() waits for a person, and nobody types while an answer is graded")
