"""See what one call does on the devices: layouts, collectives, memory and reads by the host."""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import jax

from grader.runner import wire
from grader.runner.messages import DeviceUsage, Executable, Layout, NamedOperation
from grader.tracing import compat, hlo, hooks
from grader.tracing.jit_recorder import JitCall, JitRecorder
from grader.tracing.places import current_place, is_running_for_the_user


def watch(recorder: JitRecorder, caller: Callable[..., Any], values: Sequence[Any]) -> DeviceUsage:
    executables: list[Executable] = []
    gathered: list[NamedOperation] = []
    reads: list[NamedOperation] = []

    def compile_then_run(call: JitCall) -> Any:
        executables.append(_executable(call))
        return call.run()

    with recorder.record() as recording, _noting_gathers(gathered), _noting_reads(reads):
        recording.intercept = compile_then_run
        result = caller(*values)
    layouts = wire.map_leaves(_layout, result)
    return DeviceUsage(layouts, executables, next(iter(gathered), None), next(iter(reads), None))


def _executable(call: JitCall) -> Executable:
    compiled = call.compile()
    memory = compiled.memory_analysis()
    found = [
        NamedOperation(name, place) for name, place in hlo.collectives(compiled.as_text() or "")
    ]
    return Executable(call.place, found, memory and memory.temp_size_in_bytes)


def _layout(leaf: Any) -> Layout | None:
    if not isinstance(leaf, jax.Array) or isinstance(leaf, jax.core.Tracer):
        return None
    piece = leaf.sharding.shard_shape(leaf.shape)
    pieces = (whole // part if part else 1 for whole, part in zip(leaf.shape, piece, strict=True))
    return Layout(tuple(pieces), len(leaf.sharding.device_set))


@contextlib.contextmanager
def _noting_gathers(gathered: list[NamedOperation]) -> Iterator[None]:
    """A `device_put` outside any jit moves data as a collective does, but compiles nothing."""
    real = jax.device_put

    def device_put(x: Any, *args: Any, **kwargs: Any) -> Any:
        before = _pieces(x)
        moved = real(x, *args, **kwargs)
        if is_running_for_the_user() and _pieces(moved) < before:
            gathered.append(NamedOperation("all-gather", current_place()))
        return moved

    jax.device_put = device_put
    try:
        yield
    finally:
        jax.device_put = real


def _pieces(tree: Any) -> int:
    layouts = filter(None, map(_layout, jax.tree.leaves(tree)))
    return sum(math.prod(layout.pieces) - 1 for layout in layouts)


@contextlib.contextmanager
def _noting_reads(reads: list[NamedOperation]) -> Iterator[None]:
    """JAX's own transfer guard lets every read through on a CPU."""

    def note(method: str, proceed: Callable[[], Any]) -> Any:
        if is_running_for_the_user():
            reads.append(NamedOperation(method, current_place()))
        return proceed()

    with contextlib.ExitStack() as stack:
        for method in compat.READING_METHODS:
            stack.callback(hooks.hook_reads(method, note))
        yield
