"""What the grader and the process that runs an answer say to each other."""

from dataclasses import dataclass
from typing import Any

from grader.debugger.findings import Finding, Remedy, Value
from grader.debugger.stepping.picture import Listing, Name, ProgramLine, Step, TracePicture
from grader.tracing.places import Place

# Gradients are taken of this multiple of the sum, so that a rule that drops its cotangent shows.
GRADIENT_SCALE = 2.0


@dataclass(frozen=True)
class Piece:
    """Source text to execute, which starts on `line` of `file`."""

    file: str
    text: str
    line: int = 1
    lazy_annotations: bool = False  # under `from __future__ import annotations`
    optional: bool = False  # a statement that may matter, and may fail without harm


@dataclass(frozen=True)
class Call:
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    static: tuple[int | str, ...]  # positions and keywords that are passed on untouched
    host: tuple[int | str, ...]  # those whose arrays stay NumPy arrays
    entry: str = ""  # the function to call, if not the exercise's own
    key: str = ""  # equal for calls that should share a compilation


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that is not plain data."""

    type_name: str


@dataclass(frozen=True)
class Raised:
    type_name: str
    message: str
    place: Place | None
    blame_course: bool = False
    finding: Finding | None = None


@dataclass(frozen=True)
class Ready:
    jax: str
    backend: str
    device: str
    devices: int = 1
    why_no_accelerator: str = ""


@dataclass(frozen=True)
class Loaded:
    raised: Raised | None
    missing: list[str]
    printed: str
    absent_modules: tuple[str, ...] = ()


@dataclass(frozen=True)
class Compiled:
    place: Place | None
    own: bool  # under the learner's jit, not an eager operation
    new_function_at: Place | None  # where its function was made, if during this call
    changes: list[str]  # how its arguments differ from the nearest earlier compilation's
    aspect: str = ""  # of the first change: shape, dtype, weak type, structure and so on
    advice: str = ""  # on that change
    made_static_at: Place | None = (
        None  # the jit, if that change is of a number that it holds static
    )


@dataclass(frozen=True)
class GivenCall:
    function: str
    arguments: str  # a digest: equal for equal values
    got_tracer: bool
    place: Place | None


@dataclass(frozen=True)
class Called:
    value: Any
    raised: Raised | None
    jit_calls: int
    jits_made_at: list[Place | None]
    compiled: list[Compiled]
    given_calls: list[GivenCall]
    changed_settings: dict[str, str]
    printed: str
    largest_argument: int = 0  # the elements of the largest array that a jitted call was handed
    transformed: bool = False  # it was made under the grader's jit, vmap or grad


@dataclass(frozen=True)
class NamedOperation:
    name: str
    place: Place | None


@dataclass(frozen=True)
class Program:
    """The program that one call stages."""

    whole: bool  # the entry point itself was traced, not just the jitted calls that it made
    size: int
    busiest: Place | None
    operations: list[NamedOperation]  # The first use of each primitive, in the order of the trace.
    given_work: NamedOperation | None  # an equation that the course's given code recorded
    outside: NamedOperation | None
    jit_worked: bool
    wide: NamedOperation | None = None  # an equation with a 64-bit result
    thresholds: tuple[tuple[float, bool], ...] = ()  # Each number, and whether it is relative.

    def first_use(self, *primitives: str) -> NamedOperation | None:
        return next((each for each in self.operations if each.name in primitives), None)

    @property
    def callback(self) -> NamedOperation | None:
        return self.first_use("pure_callback", "io_callback", "buffer_callback")


@dataclass(frozen=True)
class Boundary:
    """What crossed into and out of the jitted calls of an entry point that cannot be traced."""

    computed_before: NamedOperation | None  # a jitted call was handed values worked out beforehand
    computed_after: bool  # the result is not something that a jitted call returned
    swapped: Any  # the result for one input when the jitted calls answer for another
    returned_at: Place | None = None  # the last jitted call


@dataclass(frozen=True)
class Layout:
    """How an array lies on devices."""

    pieces: tuple[int, ...]  # into how many each axis is split
    devices: int


@dataclass(frozen=True)
class Executable:
    """The compiled program of one jitted call."""

    place: Place | None
    collectives: list[NamedOperation]
    temporary_bytes: int | None  # None where the backend does not say


@dataclass(frozen=True)
class DeviceUsage:
    """What one call did on the devices."""

    layouts: Any  # the result, with a Layout for each JAX array and None for anything else
    executables: list[Executable]
    gathered: NamedOperation | None  # a device_put that joined an array's pieces
    host_read: NamedOperation | None


@dataclass(frozen=True)
class Pictured:
    pictures: list[TracePicture]
    used_jit: bool  # if not, they show what a jit around the whole answer would trace
    raised: Raised | None
    # Only for code that the learner typed.
    result: str = ""
    printed: str = ""


RECORDS = {
    record.__name__: record
    for record in (
        *(Place, Finding, Remedy, Value, Piece, Call, Opaque, Raised, Ready, Loaded),
        *(Compiled, GivenCall, Called, NamedOperation, Program, Boundary),
        *(Layout, Executable, DeviceUsage),
        *(Pictured, TracePicture, Listing, Name, ProgramLine, Step),
    )
}
