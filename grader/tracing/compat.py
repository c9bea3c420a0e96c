"""How JAX's internals are read safely, and what they say about a jitted function.

The `jax_*.py` modules read its other internals in the same way. `hooks.py` changes them.
"""

import contextlib
import functools
import importlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

READING_METHODS = (
    *("item", "tolist", "__float__", "__int__", "__index__", "__bool__"),
    *("__format__", "__str__", "__repr__", "__array__"),
)
_reporters: list[Callable[[str, Exception], None]] = []
_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


@contextlib.contextmanager
def reporting_unreadable(report: Callable[[str, Exception], None]) -> Iterator[None]:
    """In this block, a reader that fails calls `report` with what it was doing, and the error."""
    _reporters.append(report)
    try:
        yield
    finally:
        _reporters.remove(report)


def reads_internals(
    reader: Callable[_Arguments, _Result],
) -> Callable[_Arguments, _Result | None]:
    """Marks a reader of what is private in JAX, which any release may lay out differently.

    If the reader fails, that is reported and the result is None, so the user's program goes on.
    """

    @functools.wraps(reader)
    def guarded(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result | None:
        try:
            return reader(*args, **kwargs)
        except Exception as error:
            for report in _reporters:
                report(f"reading this version of JAX in `{reader.__name__}`", error)
            return None

    return guarded


@dataclass(frozen=True)
class JitParts:
    function: Callable[..., Any]
    static_argnums: tuple[int, ...]
    static_argnames: tuple[str, ...]
    donate_argnums: tuple[int, ...] = ()
    donate_argnames: tuple[str, ...] = ()


def parts_from(function: Any, info: Any) -> JitParts:
    donated = (tuple(getattr(info, f"donate_arg{each}", None) or ()) for each in ("nums", "names"))
    return JitParts(function, tuple(info.static_argnums), tuple(info.static_argnames), *donated)


@reads_internals
def jit_parts(jitted: Any) -> JitParts | None:
    """What `jax.jit` was given. None for anything that is not jitted."""
    # functools.wraps copies these attributes onto wrappers, which are not themselves jitted.
    is_jitted = hasattr(type(jitted), "lower") and hasattr(jitted, "_jit_info")
    return parts_from(jitted._fun, jitted._jit_info) if is_jitted else None


def jitted_function(jitted: Any) -> Any:
    return getattr(jitted, "_fun", None)


@reads_internals
def functions_traced_so_far() -> set[int]:
    """The ids of the functions that jit holds a trace of."""
    cache = importlib.import_module("jax._src.pjit")._infer_params_cached
    return {id(key[0]()) for key in cache.cache_keys()}
