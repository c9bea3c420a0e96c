"""Learn what JAX was doing from its own frames on the stack, whose names are private."""

from collections.abc import Iterable
from types import FrameType
from typing import Any

import jax

from grader.tracing.compat import JitParts, parts_from, reads_internals

# Where JAX's helpers keep the value that they are refusing.
_REFUSED = ("self", "val", "arg", "tracer", "shape", "idx", "x")


@reads_internals
def refused_call(
    frames: Iterable[FrameType],
) -> tuple[JitParts, tuple[Any, ...], dict[str, Any]] | None:
    """The transformed function that JAX's `frames`, outermost first, were about to trace."""
    frames = list(frames)
    for frame in frames:
        if frame.f_code.co_name == "_infer_params":
            names = frame.f_locals
            return parts_from(names["fun"], names["ji"]), names["args"], names["kwargs"]
    # The first holds a wrapper of JAX's. For vmap and grad, a later one holds the function.
    calls = [f.f_locals for f in frames[:4] if {"fun", "args", "kwargs"} <= set(f.f_locals)]
    if not calls:
        return None
    names = calls[-1]
    return JitParts(names["fun"], (), ()), tuple(names["args"]), names["kwargs"]


@reads_internals
def mapped_call(
    frames: Iterable[FrameType],
) -> tuple[Any, tuple[Any, ...], dict[str, Any], Any] | None:
    """The function, arguments and `in_axes` of the innermost `vmap` among JAX's frames."""
    calls = [frame.f_locals for frame in frames if frame.f_code.co_name == "vmap_f"]
    if not calls:
        return None
    names = calls[-1]
    return names["fun"], names["args"], names["kwargs"], names["in_axes"]


@reads_internals
def jit_calls_in(frames: Iterable[FrameType]) -> list[tuple[JitParts, tuple[Any, ...]]]:
    """List each jit that JAX's frames were tracing, with its positional arguments."""
    calls = (frame.f_locals for frame in frames if frame.f_code.co_name == "_infer_params")
    return [(parts_from(names["fun"], names["ji"]), names["args"]) for names in calls]


def is_lowering(frames: Iterable[FrameType]) -> bool:
    """Whether JAX is preparing a compilation, which makes jitted calls of its own."""
    return any(
        str(frame.f_globals.get("__name__")).endswith(".mlir")
        or frame.f_code.co_name.endswith("to_lojax")  # JAX 0.12 expands nonzero and its kin.
        for frame in frames
    )


def is_in_a_backward_pass(frames: Iterable[FrameType]) -> bool:
    return any(frame.f_code.co_name.startswith("backward_pass") for frame in frames)


def eager_operation(frames: Iterable[FrameType]) -> str | None:
    """The primitive that is being run on its own, outside any jit, if one is."""
    running = (f.f_locals for f in frames if f.f_code.co_name == "apply_primitive")
    return next((str(getattr(names.get("prim"), "name", "unknown")) for names in running), None)


def is_solving_ode(frames: Iterable[FrameType]) -> bool:
    return any(frame.f_code.co_name == "odeint" for frame in frames)


def is_transformed(function: Any) -> bool:
    """Whether one of JAX's own functions is the wrapper that `vmap` or `grad` returns."""
    return any(name in function.__code__.co_name for name in ("vmap", "grad"))


def hides_frames_of(module: str) -> bool:
    """JAX hides its internals, but not the frames of jnp functions, which say what was called."""
    is_internal = module.startswith("jax._src.") and not module.startswith("jax._src.numpy")
    return is_internal and getattr(jax.config, "jax_traceback_filtering", None) != "off"


def local_named(frames: Iterable[FrameType], *names: str) -> Any:
    """The first local of one of these names in JAX's `frames`, or None."""
    return next((f.f_locals[name] for f in frames for name in names if name in f.f_locals), None)


def suspects_in(frame: FrameType) -> list[Any]:
    """The locals of a frame that raised, with the likeliest to be what it refused first."""
    names = frame.f_locals
    return [names[name] for name in sorted(names, key=lambda name: name not in _REFUSED)]


def functions_running(frames: Iterable[FrameType]) -> set[str]:
    return {frame.f_code.co_name for frame in frames}
