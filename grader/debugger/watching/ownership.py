"""Tell whose a jitted function is: the user's, a library's, JAX's or our own."""

import functools
import inspect
import sys
from typing import Any

from grader.tracing import jax_frames, libraries
from grader.tracing.places import is_jax_module, is_user_file


def innermost(function: Any) -> Any:
    for _ in range(20):
        if isinstance(function, functools.partial):
            function = function.func
        elif inspect.ismethod(function):
            function = function.__func__
        elif (wrapped := getattr(function, "__dict__", {}).get("__wrapped__")) is not None:
            function = wrapped
        else:
            break
    return function


def _is_exported(function: Any) -> bool:
    """A library's jitted function replaces the plain one, so a plain one was jitted by the user."""
    while isinstance(function, functools.partial):
        function = function.func
    module = sys.modules.get(getattr(function, "__module__", None) or "")
    name = getattr(function, "__name__", "_")
    return not name.startswith("_") and getattr(module, name, None) is function


def belongs_to_jax(function: Any) -> bool:
    inner = function.func if isinstance(function, functools.partial) else function
    return is_jax_module(getattr(inner, "__module__", None)) and not (
        inspect.isfunction(inner) and (_is_exported(inner) or jax_frames.is_transformed(inner))
    )


def is_being_shown(function: Any) -> bool:
    return getattr(function, "__module__", "") == "grader.debugger.stepping.record"


def own_code(function: Any) -> Any:
    """The code that the user would call this function's, if they jitted it themselves."""
    inner = innermost(function)
    code = getattr(inner, "__code__", None) or getattr(type(inner).__call__, "__code__", None)
    return code if code and (is_user_file(code.co_filename) or _is_exported(function)) else None


def code_behind_a_library() -> Any:
    """The code of the function that the user is calling through a wrapper such as `filter_jit`."""
    through = libraries.library_call(libraries.frames_inside_the_users_call())
    code = getattr(through.function, "__code__", None) if through else None
    is_named = code and through and (is_user_file(code.co_filename) or through.library == "diffrax")
    return code if is_named else None


def library_that_made(function: Any) -> str | None:
    """Name the library that made a closure which the user jitted, such as Optax's `update`."""
    inner = innermost(function)
    if not inspect.isfunction(inner) or "<locals>" not in inner.__code__.co_qualname:
        return None
    package = str(inner.__globals__.get("__name__")).partition(".")[0]
    return package if package in libraries.KNOWN else None
