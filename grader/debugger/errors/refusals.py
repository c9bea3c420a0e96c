"""Say what jit would refuse in some arguments, without calling it."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from grader.debugger.errors.arguments import is_hashable, static_parameters
from grader.debugger.errors.non_arrays import first_non_array, not_an_array
from grader.debugger.errors.unhashable import not_hashable
from grader.debugger.findings import Finding
from grader.tracing.places import Place, current_place
from grader.tracing.signature import (
    named_arguments,
    unwrap_jit,
)


def refusal(arguments: Mapping[str, Any], static: Collection[str], place: Place) -> Finding | None:
    """What jit would say of these arguments, if it would refuse them."""
    for name, value in arguments.items():
        if name not in static:
            rejected = first_non_array(name, value)
            if rejected:
                return not_an_array(place, *rejected)
        elif not is_hashable(value):
            return not_hashable(place, name, value, "")
    return None


def refusal_of_call(jitted: Any, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Finding | None:
    function, args, kwargs, parts = unwrap_jit(jitted, args, kwargs)
    if parts is None or (place := current_place()) is None:
        return None
    return refusal(
        named_arguments(function, args, kwargs), static_parameters(parts, len(args)), place
    )
