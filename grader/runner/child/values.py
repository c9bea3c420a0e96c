"""Between plain data and JAX's values."""

from collections.abc import Callable
from typing import Any

import jax
import numpy as np

from grader.runner import wire
from grader.runner.messages import Call, Opaque


def traced_arguments(call: Call) -> dict[int | str, Any]:
    """The arguments that are not static, by position or keyword, their arrays on the device."""
    arguments: dict[Any, Any] = {**dict(enumerate(call.args)), **call.kwargs}
    return {
        key: value if key in call.host else wire.map_leaves(_to_device, value)
        for key, value in arguments.items()
        if key not in call.static
    }


def _to_device(leaf: Any) -> Any:
    # A copy, because the answer may donate the array.
    return jax.device_put(np.array(leaf)) if isinstance(leaf, (np.ndarray, np.generic)) else leaf


def bind(function: Callable[..., Any], call: Call) -> tuple[Callable[..., Any], list[Any]]:
    """Return `function` with its static arguments closed over, and the arguments that remain."""
    traced = traced_arguments(call)

    def caller(*values: Any) -> Any:
        chosen = dict(zip(traced, values, strict=True))
        args = [chosen.get(position, value) for position, value in enumerate(call.args)]
        kwargs = {name: chosen.get(name, value) for name, value in call.kwargs.items()}
        return function(*args, **kwargs)

    return caller, list(traced.values())


def is_real_array(leaf: Any) -> bool:
    return isinstance(leaf, (jax.Array, np.ndarray)) and not isinstance(leaf, jax.core.Tracer)


def copied(tree: Any) -> Any:
    """Copy a tree's arrays, so that donating one tree leaves the other. This compiles nothing."""

    def copy(leaf: Any) -> Any:
        on_device = is_real_array(leaf) and not isinstance(leaf, np.ndarray)
        return jax.device_put(leaf, may_alias=False) if on_device else leaf

    return jax.tree.map(copy, tree)


def to_plain(tree: Any) -> Any:
    """Waits for JAX to finish computing `tree`."""
    return wire.map_leaves(_leaf_to_plain, tree)


def _leaf_to_plain(leaf: Any) -> Any:
    if isinstance(leaf, jax.core.Tracer):
        return Opaque("tracer that escaped from a trace")
    if isinstance(leaf, jax.Array):
        if jax.dtypes.issubdtype(leaf.dtype, jax.dtypes.prng_key):
            leaf = jax.random.key_data(leaf)
        return np.array(leaf)
    return np.asarray(leaf) if isinstance(leaf, np.ndarray) else leaf
