"""Read and change JAX's settings, and listen for its compilations, on any supported version."""

import contextlib
import itertools
from collections.abc import Callable, Iterator
from typing import Any

import jax

_COMPILE_EVENT = "/jax/core/compile/backend_compile_duration"
CompileListener = Callable[[float, str], None]
_compile_listeners: list[CompileListener] = []
_listening = False
_uncached_traces = itertools.count()


def add_compile_listener(listener: CompileListener) -> None:
    """Call `listener(seconds, function_name)` after each XLA compilation."""
    global _listening
    # JAX 0.7.2 cannot unregister one listener, so one stays registered and idles.
    if not _listening:
        jax.monitoring.register_event_duration_secs_listener(_on_duration)
        _listening = True
    _compile_listeners.append(listener)


def remove_compile_listener(listener: CompileListener) -> None:
    _compile_listeners.remove(listener)


def _on_duration(event: str, duration_secs: float, fun_name: str | int = "", **_: Any) -> None:
    if event == _COMPILE_EVENT:
        for listener in list(_compile_listeners):
            listener(duration_secs, str(fun_name).removeprefix("jit(").removesuffix(")"))


def settings() -> dict[str, Any]:
    """JAX's configuration flags by name."""
    return dict(getattr(jax.config, "values", {}))


def jit_is_disabled() -> bool:
    return bool(getattr(jax.config, "jax_disable_jit", False))


def embeds_constant(size: int) -> bool:
    """Whether a closed-over array of this many bytes is copied into the compiled program."""
    limit: int = getattr(jax.config, "jax_embedded_constants_max_bytes", 0)
    separates = getattr(jax.config, "jax_use_simplified_jaxpr_constants", None)
    if separates is None:  # JAX 0.12.2 has no switch, and takes a negative limit for none.
        separates = limit >= 0
    return not separates or size <= limit


def uncached_tracing() -> contextlib.AbstractContextManager[Any]:
    """Inside this, helpers and loop bodies are traced afresh, and the user's caches are kept."""
    try:
        from jax.experimental.xla_metadata import set_xla_metadata
    except ImportError:
        return contextlib.nullcontext()
    return set_xla_metadata(shown=next(_uncached_traces))  # It is part of every cache key.


def keep_whole_tracebacks() -> Any:
    """JAX removes its own frames from errors, and with them the tracer that is to blame.

    Returns the earlier setting.
    """
    before = getattr(jax.config, "jax_traceback_filtering", None)
    if before is not None:
        jax.config.update("jax_traceback_filtering", "off")
    return before


@contextlib.contextmanager
def whole_tracebacks() -> Iterator[None]:
    before = keep_whole_tracebacks()
    try:
        yield
    finally:
        if before is not None and settings().get("jax_traceback_filtering") == "off":
            jax.config.update("jax_traceback_filtering", before)


def is_setting_too_late(error: BaseException) -> bool:
    """Whether JAX refused a setting, such as its number of devices, because it has started."""
    return isinstance(error, RuntimeError) and "before backends are initialized" in str(error)
