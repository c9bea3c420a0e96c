"""What Flax, Equinox and their kin put between the user and JAX. None of them is imported here."""

import inspect
import itertools
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from types import FrameType
from typing import Any

import jax

from grader.tracing import compat, source
from grader.tracing.places import COURSE_CODE, is_jax_frame, is_user_frame, outward, package_of
from grader.tracing.signature import Signature, named_arguments, signature_of

_SETTINGS = (bool, int, float, str, type(None))
_DEPTH, _PARTS = 10, 20_000


@dataclass(frozen=True)
class LibraryCall:
    """The user's call of a library's function, which then called a jit of its own."""

    library: str
    function: Any  # None if the library did not keep it
    arguments: dict[str, Any]


def frames_inside_the_users_call() -> list[FrameType]:
    """Return the frames between here and the user's innermost line."""
    return list(itertools.takewhile(lambda f: not is_user_frame(f), outward(sys._getframe(1))))


def is_in_a_numpyro_model() -> bool:
    """NumPyro runs a model a few times outside jit, to find its sites and starting values."""
    callers = itertools.dropwhile(lambda f: not is_user_frame(f), outward(sys._getframe(1)))
    return any(package_of(frame) == "numpyro" for frame in callers)


def library_call(frames: Sequence[FrameType]) -> LibraryCall | None:
    """Describe the call of a library's jit that these frames are in, if there is one.

    `frames` lie between JAX and the user's line, innermost first.
    """
    theirs = [f for f in frames if not is_jax_frame(f) and package_of(f) not in _BYSTANDERS]
    # When an answer is a library's wrapper, the exercise's driver is the one that calls it.
    theirs = list(
        itertools.takewhile(lambda f: not f.f_code.co_filename.startswith(COURSE_CODE), theirs)
    )
    if not theirs or not any(package_of(frame) in KNOWN for frame in theirs):
        return None
    library = next(package_of(f) for f in reversed(theirs) if package_of(f) in KNOWN)
    names = theirs[-1].f_locals
    args, kwargs, wrapper = names.get("args"), names.get("kwargs"), names.get("self")
    if not (callable(wrapper) and isinstance(args, tuple) and isinstance(kwargs, dict)):
        return LibraryCall(library, None, {})
    function = inspect.unwrap(wrapper)
    if str(getattr(function, "__module__", "")).startswith("diffrax."):  # Its jit is Equinox's.
        library = "diffrax"
    return LibraryCall(library, function, named_arguments(function, args, kwargs))


KNOWN = frozenset({"flax", "equinox", "diffrax", "numpyro", "optax"})
_BYSTANDERS = frozenset({"grader", "contextlib", "functools"})


def settings_of(arguments: dict[str, Any]) -> dict[str, Any]:
    """The plain values and functions in some arguments, under the user's own attributes."""
    found = {}
    for name, value in arguments.items():
        for path, part in _public_contents(value, name):
            if isinstance(part, _SETTINGS) or inspect.isfunction(part) or compat.jit_parts(part):
                found[re.sub(r"\.(\d+)\b", r"[\1]", path)] = part
    return found


def signature_of_call(call: LibraryCall) -> Signature:
    """Flax traces a plain number that is passed to it, and Equinox holds it static."""
    settings = settings_of(call.arguments)
    if call.library == "flax":
        settings = {path: value for path, value in settings.items() if path not in call.arguments}
        return signature_of(call.arguments | settings, settings)
    arrays = jax.tree.map(lambda leaf: leaf if hasattr(leaf, "shape") else None, call.arguments)
    return signature_of(arrays | settings, settings)


def _public_contents(value: Any, name: str) -> Iterator[tuple[str, Any]]:
    parts = source.contents(value, name, _DEPTH, public=True)
    return itertools.islice(parts, _PARTS)


def _nnx(name: str) -> Any:
    return getattr(sys.modules.get("flax.nnx"), name, ())


def is_nnx_variable(value: Any) -> bool:
    return issubclass(type(value), _nnx("Variable"))


def is_nnx_module(value: Any) -> bool:
    return issubclass(type(value), _nnx("Module"))


def is_nnx_object(value: Any) -> bool:
    """One that holds variables, and updates them in place."""
    return any(issubclass(type(value), _nnx(name)) for name in ("Module", "Optimizer", "Rngs"))


def is_equinox_module(value: Any) -> bool:
    return issubclass(type(value), getattr(sys.modules.get("equinox"), "Module", ()))


def is_filter_jit(function: Any) -> bool:
    return type(function).__module__ == "equinox._jit"


def nnx_jit_parts(function: Any) -> compat.JitParts | None:
    is_theirs = type(function).__module__.startswith("flax.nnx")
    return compat.jit_parts(getattr(function, "jitted_fn", None)) if is_theirs else None


def nnx_state(value: Any) -> tuple[Any, ...] | None:
    """The arrays that a Flax NNX variable or module holds now."""
    if is_nnx_variable(value):
        return tuple(part for _, part in source.contents(value, depth=1) if _is_array(part))
    if not is_nnx_module(value):
        return None
    variables = (part for _, part in _public_contents(value, "") if is_nnx_variable(part))
    return tuple(array for variable in variables for array in nnx_state(variable) or ())


def _is_array(value: Any) -> bool:
    return isinstance(value, jax.Array) and not is_nnx_variable(value)
