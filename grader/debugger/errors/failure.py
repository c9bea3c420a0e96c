"""An exception, seen from the user's side of the stack."""

import ast
import dis
import itertools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from traceback import walk_tb
from types import FrameType
from typing import Any

from grader.tracing import jax_frames, source
from grader.tracing.places import Place, is_jax_frame, is_user_file, is_user_frame, outward
from grader.tracing.signature import positional_names


@dataclass
class UserFrame:
    frame: FrameType
    line: int
    instruction: int

    @property
    def place(self) -> Place:
        return Place(self.frame.f_code.co_filename, self.line)

    @cached_property
    def names(self) -> dict[str, Any]:
        return source.visible_names(self.frame)

    @cached_property
    def node(self) -> ast.AST | None:
        """What was being evaluated. For an `if`, a `while` or an `assert`, its condition."""
        node = source.running_node(self.frame, self.instruction, self.line)
        if isinstance(node, (ast.If, ast.While, ast.Assert, ast.IfExp)):
            return node.test
        return node.iter if isinstance(node, ast.For) else node

    @property
    def call(self) -> ast.Call | None:
        """The call that was running. In `if jnp.any(x):`, the test comes after it has returned."""
        operation = dis.opname[self.frame.f_code.co_code[self.instruction]]
        is_test = "JUMP" in operation or operation in ("TO_BOOL", "UNARY_NOT")
        return self.node if isinstance(self.node, ast.Call) and not is_test else None


class Failure:
    def __init__(self, error: BaseException) -> None:
        self.error = error
        self.type_name = type(error).__name__
        self.message = " ".join(str(error).split())
        self.user_frames: list[UserFrame] = []  # outermost first
        self.inner_frames: list[FrameType] = []  # those of libraries, below the user's last
        traceback = error.__traceback__
        while traceback is not None:
            frame = traceback.tb_frame
            if is_user_frame(frame):
                self.user_frames.append(UserFrame(frame, traceback.tb_lineno, traceback.tb_lasti))
                self.inner_frames = []
            else:
                self.inner_frames.append(frame)
            traceback = traceback.tb_next
        if self.inner_frames and not self.user_frames:  # Caught before it reached the user's line.
            callers = (f for f in outward(self.inner_frames[0]) if is_user_frame(f))
            self.user_frames = [UserFrame(f, f.f_lineno, f.f_lasti) for f in callers][:1]

    @property
    def site(self) -> UserFrame:
        return self.user_frames[-1]

    @property
    def stack(self) -> list[Place]:
        """The user's lines, outermost first, with those above where the error was caught."""
        above = filter(is_user_frame, outward(self.user_frames[0].frame.f_back))
        callers = [Place(frame.f_code.co_filename, frame.f_lineno) for frame in above]
        return [*reversed(callers), *(user.place for user in self.user_frames)]

    @property
    def all_frames(self) -> list[FrameType]:
        return [frame for frame, _ in walk_tb(self.error.__traceback__)]

    def says(self, *phrases: str) -> bool:
        return any(phrase in self.message for phrase in phrases)

    def is_inside(self, module: str) -> bool:
        """Whether the error passed through a module, or one of a package's."""
        names = (f"{frame.f_globals.get('__name__')}." for frame in self.all_frames)
        return any(name.startswith(f"{module}.") for name in names)

    @property
    def asking_library(self) -> FrameType | None:
        """The frame of a library, other than JAX, that itself asked a tracer for its value."""
        for frame, below in reversed(list(itertools.pairwise(self.inner_frames))):
            if not is_jax_frame(frame):
                return frame if below.f_code.co_name.startswith("__") else None
        return None

    @property
    def places_named(self) -> list[Place]:
        """The user's functions that JAX's message points to."""
        found = re.findall(r" at (\S.*?):(\d+)", self.message)
        places = (Place(file.rpartition(" at ")[2], int(line)) for file, line in found)
        return [place for place in places if is_user_file(place.file) and place.text]

    @property
    def callee(self) -> str:
        """The function that the failing expression calls, as the user wrote it."""
        call = self.site.call
        return ast.unparse(call.func) if call else ""

    @cached_property
    def library(self) -> str:
        """The top-level package of the function that the user called, if it is known."""
        call = self.site.call
        function = source.look_up(call.func, self.site.names) if call else None
        modules = [frame.f_globals.get("__name__") for frame in self.inner_frames]
        if self._is_conversion_only:
            modules = []
        if function is not source.UNKNOWN:
            modules.insert(0, getattr(function, "__module__", None))
            modules += ["numpy"] if type(function).__name__ == "ufunc" else []
        return next((str(m).partition(".")[0] for m in modules if m), "")

    @property
    def _is_conversion_only(self) -> bool:
        """Python or C code asked a tracer for its value, with no library's frame between."""
        return bool(self.inner_frames) and (
            is_jax_frame(self.inner_frames[0])
            and self.inner_frames[0].f_code.co_name.startswith("__")
        )

    @property
    def functions_entered(self) -> set[str]:
        names = jax_frames.functions_running(self.inner_frames) | {self.callee}
        return {name.rpartition(".")[2].strip("_") for name in names}

    @property
    def is_under_transformation(self) -> bool:
        # A generator's frame forgets its caller, so ask each of the user's.
        own = [user.frame for user in self.user_frames]
        outside_jax = [*own, *(f for f in self.inner_frames if not is_jax_frame(f))]
        return any(is_jax_frame(caller) for frame in outside_jax for caller in outward(frame))

    @cached_property
    def arguments(self) -> dict[str, ast.expr]:
        """The failing call's arguments, under their parameters' names where those are known."""
        call = self.site.call
        if not call:
            return {}
        function = source.look_up(call.func, self.site.names)
        names = positional_names(function, len(call.args))
        return dict(zip(names, call.args, strict=True)) | {
            keyword.arg: keyword.value for keyword in call.keywords if keyword.arg
        }

    @property
    def argument_values(self) -> dict[str, Any]:
        """The values of those arguments, as far as the source tells."""
        return {n: source.look_up(node, self.site.names) for n, node in self.arguments.items()}

    @property
    def operands(self) -> dict[str, Any]:
        """What the failing expression mentions, by the longest names that can be looked up."""
        chains = source.chains(self.site.node) if self.site.node else ()
        known = (source.known_prefix(chain, self.site.names) for chain in chains)
        return {ast.unparse(node): value for node, value in known}

    def as_argument(self, name: str) -> str | None:
        """Return `name` if it is a parameter of the failing function, or a part of one."""
        root = re.split(r"\W", name)[0]
        return name if root in source.parameters(self.site.frame.f_code) else None

    def is_traced(self, node: ast.AST) -> bool:
        return any(True for _ in source.traced_chains(node, self.site.names))

    def tracer(self, suits: Callable[[Any], bool] = lambda tracer: True) -> Any:
        """The tracer that was refused, else one that the failing expression mentions."""
        return next(filter(suits, self._candidates()), None)

    def tracer_passed_as(self, name: str) -> Any:
        """The tracer that the failing call was given for one parameter, if it can be found."""
        written = source.look_up(self.arguments[name], self.site.names)
        received = jax_frames.local_named(self.inner_frames, name)
        return next((tracer for _, tracer in source.tracers_in([written, received])), None)

    def _candidates(self) -> Iterator[Any]:
        # NumPy replaces a tracer's refusal with an error of its own.
        earlier = getattr(self.error.__cause__ or self.error.__context__, "__traceback__", None)
        replaced = [frame for frame, _ in walk_tb(earlier) if is_jax_frame(frame)]
        for frame in reversed(self.inner_frames or replaced):
            for value in jax_frames.suspects_in(frame):
                yield from (tracer for _, tracer in source.tracers_in(value, depth=4))
        node = self.site.node
        for part in (getattr(node, "slice", None), *getattr(node, "args", ()), node):
            for chain in source.traced_chains(part, self.site.names) if part else ():
                value = source.look_up(chain, self.site.names)
                yield from (tracer for _, tracer in source.tracers_in(value))
