"""Read JAX's tracers, and the recordings that it fills while a trace is unfinished."""

import importlib
import re
import weakref
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

import jax

from grader.tracing.compat import reads_internals
from grader.tracing.jax_equations import is_literal, open_jaxpr
from grader.tracing.places import Place


def recording_token(recording: Any) -> Any:
    """Something that only this recording has, and that keeps no tracer alive."""
    return getattr(recording, "invars", None)


def recording_purpose(recording: Any) -> str:
    return str(getattr(getattr(recording, "debug_info", None), "traced_for", ""))


def tracer_layers(tracer: Any) -> Iterator[Any]:
    """A tracer, then those that it wraps: grad and vmap put theirs around jit's."""
    while isinstance(tracer, jax.core.Tracer):
        yield tracer
        kind = type(tracer).__name__
        wrapped = "val" if kind == "BatchTracer" else "primal"
        tracer = None if is_staged(tracer) else _attribute(tracer, wrapped)


def _attribute(tracer: Any, name: str) -> Any:
    try:
        return object.__getattribute__(tracer, name)
    except AttributeError:
        return None


def is_staged(tracer: Any) -> bool:
    """True for the tracers of jit, scan and cond, as opposed to those of vmap and grad."""
    return type(tracer).__name__ == "DynamicJaxprTracer"


def _staged_layer(tracer: Any) -> Any:
    return next((layer for layer in tracer_layers(tracer) if is_staged(layer)), None)


def transformation_of(tracer: Any) -> str:
    kind = type(tracer).__name__
    if kind == "BatchTracer":
        return "vmap"
    if kind.startswith(("JVP", "Linearize")):
        return "grad"
    return getattr(_attribute(tracer, "_debug_info"), "traced_for", "jit")


@dataclass
class Ancestry:
    inputs: list[Any] = field(default_factory=list)  # the trace's own inputs that it depends on
    input_names: list[str] = field(default_factory=list)
    operations: list[Any] = field(default_factory=list)  # the equations on the way, latest first
    outer: list[Any] = field(default_factory=list)  # tracers of other traces, that it closed over
    is_complete: bool = True  # False once JAX has forgotten what a finished trace closed over

    @property
    def is_constant(self) -> bool:
        return self.is_complete and not self.inputs and not self.outer


@reads_internals
def ancestry(tracer: Any) -> Ancestry | None:
    """Walk back from a tracer of a trace that failed, or is unfinished, to that trace's inputs."""
    staged = _staged_layer(tracer)
    if staged is None:
        return None
    frame, found = staged._trace.frame, Ancestry()
    positions = {id(var): position for position, var in enumerate(frame.invars)}
    pending, seen = [staged], {id(staged)}
    for current in pending:
        if current.parent is not None:
            found.operations.append(current.parent)
            fresh = {id(t): t for t in current.parent.in_tracers if id(t) not in seen}
            seen.update(fresh)
            pending.extend(fresh.values())
        elif id(current.val) in positions:
            names = frame.debug_info.arg_names
            found.inputs.append(current)
            found.input_names.append(names[positions[id(current.val)]] if names else "")
        elif not is_literal(current.val):
            constant = frame.constvar_to_val.get(current.val)
            found.is_complete &= constant is not None
            constant = getattr(constant, "canonical", constant)  # JAX 0.7.2 keeps a pair.
            found.outer += [constant] if isinstance(constant, jax.core.Tracer) else []
    return found


@reads_internals
def creation_stack(tracer: Any) -> list[Place]:
    """Return where a tracer was made, innermost first."""
    origin = tracer._line_info if is_staged(tracer) else _attribute(tracer, "_line_info")
    frames = origin.traceback.frames if origin and origin.traceback else ()
    return [Place(frame.file_name, frame.line_num) for frame in frames]


@reads_internals
def open_recording() -> Any:
    """The jaxpr that operations are being added to right now, or None if they run at once."""
    trace = importlib.import_module("jax._src.core").trace_ctx.trace
    while trace is not None and not hasattr(trace, "frame"):
        trace = getattr(trace, "parent_trace", None)
    if trace is None:
        return None
    len(trace.frame.tracing_eqns)  # This fails here, and not in a caller, if JAX has renamed it.
    return trace.frame


def recorded_count(recording: Any) -> int:
    return 0 if recording is None else len(recording.tracing_eqns)


@dataclass(frozen=True)
class RecordedEquation:
    primitive: str
    params: dict[str, Any]
    inputs: list[Any]
    outputs: list[Any]


def _operation(equation: Any) -> tuple[str, dict[str, Any]]:
    """From JAX 0.12, operations such as nonzero are objects behind one shared primitive."""
    operation = equation.params.get("_prim")
    if operation is None:
        return equation.primitive.name, equation.params
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", type(operation).__name__).lower()
    return name, dict(getattr(operation, "params", {}))


@reads_internals
def recorded_equations(recording: Any, start: int) -> list[RecordedEquation]:
    entries = (
        entry() if isinstance(entry, weakref.ref) or callable(entry) else entry
        for entry in recording.tracing_eqns[start:]
    )
    return [
        RecordedEquation(
            *_operation(entry),
            [t.val if isinstance(t, jax.core.Tracer) else t for t in entry.invars],
            list(entry.outvars),
        )
        for entry in entries
        if entry is not None
    ]


@reads_internals
def recording_inputs(recording: Any) -> tuple[str, list[Any]]:
    """What a recording is for, such as "scan", and its input variables."""
    return recording.debug_info.traced_for, list(recording.invars)


def recording_of(tracer: Any) -> Any:
    """The recording that a tracer belongs to, if it has one."""
    staged = _staged_layer(tracer)
    return None if staged is None else getattr(_attribute(staged, "_trace"), "frame", None)


def variable_of(tracer: Any) -> Any:
    """The jaxpr variable that a tracer stands for, if it has one."""
    staged = _staged_layer(tracer)
    return None if staged is None else _attribute(staged, "val")


def maker_of(tracer: Any) -> tuple[Any, int] | None:
    """The equation that a staged tracer is a result of, and which of its results it is."""
    staged = _staged_layer(tracer)
    if staged is None or staged.parent is None:
        return None
    return staged.parent, list(staged.parent.outvars).index(staged.val)


def is_made_by(equation: Any, maker: Any) -> bool:
    """Whether an equation of a finished jaxpr is the one that `maker_of` gave."""
    has_same_origin = equation.source_info.traceback is maker.source_info.traceback
    return has_same_origin and equation.primitive is maker.primitive


def expression_of(tracer: Any, depth: int = 8) -> Hashable:
    """Equal for two tracers of one trace that the same operations make from the same inputs."""
    if not is_staged(tracer):
        return id(tracer)
    made = maker_of(tracer) if depth else None
    if made is None:
        is_scalar = is_literal(tracer.val) and not tracer.shape
        return (str(tracer.dtype), str(tracer.val.val)) if is_scalar else id(tracer.val)
    maker, position = made
    operands = tuple(expression_of(each, depth - 1) for each in maker.in_tracers)
    settings = tuple(
        (k, id(v) if hasattr(open_jaxpr(v), "eqns") else str(v)) for k, v in maker.params.items()
    )
    return hash((maker.primitive.name, settings, operands, position))
