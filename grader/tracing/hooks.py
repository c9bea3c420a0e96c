"""Put functions of ours into JAX. Each hook raises if this JAX is laid out differently."""

import contextlib
import functools
import importlib
import inspect
import sys
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import FrameType
from typing import Any

import jax

from grader.tracing.compat import JitParts, parts_from

_own_work = threading.local()


@contextlib.contextmanager
def unwatched() -> Iterator[None]:
    """Have watchers pass over this block, so that a hook can compute something with JAX."""
    before, _own_work.is_running = is_unwatched(), True
    try:
        with jax.transfer_guard("allow"):
            yield
    finally:
        _own_work.is_running = before


def is_unwatched() -> bool:
    return getattr(_own_work, "is_running", False)


SlowPathHook = Callable[[JitParts, tuple[Any, ...], dict[str, Any], Callable[[], Any]], Any]


def hook_slow_calls(hook: SlowPathHook) -> Callable[[], None]:
    """Run `hook(parts, args, kwargs, proceed)` for each jitted call that might trace.

    The hook returns what `proceed()` does. Returns a function that removes it.
    """
    pjit: Any = importlib.import_module("jax._src.pjit")
    original = pjit._infer_params
    if original.__code__.co_argcount != 4:
        raise TypeError("an unknown signature")

    def _infer_params(fun: Any, ji: Any, args: Any, kwargs: Any) -> Any:
        __tracebackhide__ = True
        return hook(parts_from(fun, ji), args, kwargs, lambda: original(fun, ji, args, kwargs))

    pjit._infer_params = _infer_params
    return lambda: setattr(pjit, "_infer_params", original)


@dataclass(frozen=True)
class CachedCallHook:
    renew: Callable[[], None]  # call after a trace, which may have displaced the hook
    remove: Callable[[], None]


def hook_cached_calls(hook: Callable[[Any, Any, Any, Any], None]) -> CachedCallHook:
    """Run `hook(jitted, args, kwargs, output)` after each call that never leaves JAX's C++ cache.

    This borrows the slot that jax_debug_nans uses, and keeps that working.
    """
    api: Any = importlib.import_module("jax._src.api")
    slot = getattr(api, "_post_hook_state", None)
    if slot is None:
        state = api.jax_jit.global_state()
        read, write = lambda: state.post_hook, functools.partial(setattr, state, "post_hook")
    else:
        read, write = slot.get_global, slot.set_global
    previous = read()

    def after_call(jitted: Any, args: Any, kwargs: Any, output: Any) -> None:
        hook(jitted, args, kwargs, output)
        if previous:
            previous(jitted, args, kwargs, output)

    def renew() -> None:
        # `with jax.debug_nans(False)`, which jnp itself uses, leaves None in the thread's own slot.
        if slot is not None and slot.get_local() is None:
            slot.set_local(importlib.import_module("jax._src.config").config_ext.unset)

    write(after_call)
    renew()
    return CachedCallHook(renew, lambda: write(previous) if read() is after_call else None)


def wrap(owner: Any, name: str, wrapper: Callable[[Any], Any]) -> Callable[[], None]:
    """Puts `wrapper(original)` in an attribute's place. Returns a function that undoes it."""
    original = getattr(owner, name)
    setattr(owner, name, wrapper(original))
    return lambda: setattr(owner, name, original)


def hook_first_runs(hook: Callable[[Any, Any, Any], Callable[[Any], None]]) -> Callable[[], None]:
    """Run `hook(jaxpr, inputs, donated)` before each jitted call that goes through Python.

    What it returns is called with the outputs.
    """

    def wrapper(original: Any) -> Any:
        def _pjit_call_impl_python(*inputs: Any, **params: Any) -> Any:
            __tracebackhide__ = True
            after = hook(params.get("jaxpr"), inputs, params.get("donated_invars", ()))
            outcome = original(*inputs, **params)
            after(outcome[0])
            return outcome

        return _pjit_call_impl_python

    return wrap(importlib.import_module("jax._src.pjit"), "_pjit_call_impl_python", wrapper)


def hook_key_uses(hook: Callable[[str, Any, FrameType], None]) -> Callable[[], None]:
    """Run `hook(name, key, caller)` whenever a function of `jax.random` is handed a key.

    JAX's own checker raises, and sees only typed keys, so it cannot serve for watching.
    """

    def wrapper(original: Any) -> Any:
        def _check_prng_key(name: str, key: Any, *args: Any, **kwargs: Any) -> Any:
            __tracebackhide__ = True
            caller = sys._getframe(1).f_back
            if caller:
                hook(name, key, caller)
            return original(name, key, *args, **kwargs)

        return _check_prng_key

    return wrap(sys.modules[jax.random.split.__module__], "_check_prng_key", wrapper)


def hook_gradients(hook: Callable[[Any, Any, Any, int], Any]) -> Callable[[], None]:
    """Run `hook(value, pull_back, function, position)` after each forward pass of `grad`.

    The hook returns the pull-back to use.
    """

    def wrapper(original: Any) -> Any:
        @functools.wraps(original)
        def vjp(*args: Any, **kwargs: Any) -> Any:
            __tracebackhide__ = True
            outcome, caller = original(*args, **kwargs), sys._getframe(1)
            names = caller.f_locals if caller.f_code.co_name == "value_and_grad_f" else None
            if names is None or names.get("with_logs"):
                return outcome
            chosen = names.get("argnums", 0)
            position = chosen if isinstance(chosen, int) else chosen[0]
            return (
                outcome[0],
                hook(outcome[0], outcome[1], names.get("fun"), position),
                *outcome[2:],
            )

        return vjp

    api = importlib.import_module("jax._src.api")
    inner = next(filter(_is_grad, inspect.unwrap(api.value_and_grad).__code__.co_consts))
    return wrap(api, "_vjp" if "_vjp" in inner.co_names else "vjp", wrapper)


def _is_grad(constant: Any) -> bool:
    return getattr(constant, "co_name", "") == "value_and_grad_f"


def hook_reads(name: str, hook: Callable[[str, Callable[[], Any]], Any]) -> Callable[[], None]:
    """Run `hook(name, proceed)` in place of a method by which Python reads an array's value."""

    def wrapper(original: Any) -> Any:
        def read(self: Any, *args: Any, **kwargs: Any) -> Any:
            __tracebackhide__ = True
            return hook(name, lambda: original(self, *args, **kwargs))

        return read

    return wrap(importlib.import_module("jax._src.array").ArrayImpl, name, wrapper)


def hook_loops(name: str, wrapper: Callable[[Any], Any]) -> Callable[[], None]:
    """Replaces a public name, since what these loops trace with differs in every version."""
    return wrap(jax.lax, name, wrapper)


@contextlib.contextmanager
def untraced_primitives(may_pause: Callable[[], bool]) -> Iterator[None]:
    """Pauses `sys.settrace` while JAX applies a primitive, which runs no code of the user's.

    Most of a large trace is spent there, and following it would double that time.
    """
    # Not from jax.extend: importing that adds a setting to every cache key, on JAX 0.12.
    primitive = importlib.import_module("jax._src.core").Primitive

    def wrapper(original: Any) -> Any:
        def bind(self: Any, *args: Any, **params: Any) -> Any:
            __tracebackhide__ = True
            takes_functions = type(self) is not primitive or "subfuns" in params
            if takes_functions or (tracer := sys.gettrace()) is None or not may_pause():
                return original(self, *args, **params)
            sys.settrace(None)
            try:
                return original(self, *args, **params)
            finally:
                sys.settrace(tracer)

        return bind

    undo = wrap(primitive, "bind", wrapper) if primitive.bind.__module__ != __name__ else None
    try:
        yield
    finally:
        if undo:
            undo()


@contextlib.contextmanager
def set_mesh_under_a_trace() -> Iterator[None]:
    """Lets code that enters `jax.set_mesh` be traced, which JAX itself refuses.

    A trace needs only the mesh's axes, and JAX does allow those to be set.
    """

    def wrapper(original: Any) -> Any:
        return lambda mesh: jax.sharding.use_abstract_mesh(mesh.abstract_mesh)

    with contextlib.ExitStack() as stack:
        for module in (jax, jax.sharding):
            stack.callback(wrap(module, "set_mesh", wrapper))
        yield
