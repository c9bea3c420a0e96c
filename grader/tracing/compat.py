"""Every use of JAX that is private or differs between versions, each with a fallback."""

from collections.abc import Callable, Iterator
from typing import Any

import jax

from grader.tracing.places import Place

_COMPILE_EVENT = "/jax/core/compile/backend_compile_duration"
_compile_listeners: list[Callable[[float], None]] = []
_listening = False


def open_jaxpr(jaxpr: Any) -> Any:
    """The jaxpr inside a ClosedJaxpr. From JAX 0.12 the two are one class."""
    return getattr(jaxpr, "jaxpr", jaxpr)


def is_literal(atom: Any) -> bool:
    return hasattr(atom, "val")


def inner_jaxprs(equation: Any) -> Iterator[Any]:
    for value in equation.params.values():
        for item in value if isinstance(value, (tuple, list)) else (value,):
            if hasattr(open_jaxpr(item), "eqns"):
                yield open_jaxpr(item)


def equation_places(equation: Any) -> Iterator[Place]:
    """The stack that recorded an equation, innermost first. Empty where JAX kept none."""
    traceback = getattr(getattr(equation, "source_info", None), "traceback", None)
    for frame in getattr(traceback, "frames", ()):
        yield Place(frame.file_name, frame.line_num)


def equation_scopes(equation: Any) -> str:
    """The `jax.named_scope` names that were open around an equation."""
    return str(getattr(getattr(equation, "source_info", None), "name_stack", ""))


def body_copies(equation: Any) -> int:
    """How many times the compiler receives an equation's body."""
    if equation.primitive.name != "scan":
        return 1
    length = max(equation.params.get("length", 1), 1)
    # Newer versions spell "unroll completely" as 0.
    return min(equation.params.get("unroll", 1) or length, length)


def add_compile_listener(listener: Callable[[float], None]) -> None:
    """Call `listener(seconds)` after each XLA compilation."""
    global _listening
    # JAX 0.7.2 cannot unregister one listener, so one stays registered and idles.
    if not _listening:
        jax.monitoring.register_event_duration_secs_listener(_on_duration)
        _listening = True
    _compile_listeners.append(listener)


def remove_compile_listener(listener: Callable[[float], None]) -> None:
    _compile_listeners.remove(listener)


def _on_duration(event: str, duration_secs: float, **_: Any) -> None:
    if event == _COMPILE_EVENT:
        for listener in list(_compile_listeners):
            listener(duration_secs)


def settings() -> dict[str, Any]:
    """JAX's configuration flags by name."""
    return dict(getattr(jax.config, "values", {}))


def jit_is_disabled() -> bool:
    return bool(getattr(jax.config, "jax_disable_jit", False))
