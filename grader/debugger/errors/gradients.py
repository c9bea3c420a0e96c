"""Errors where JAX could not differentiate."""

import ast
import itertools
from pathlib import PurePath
from typing import Any

from grader.debugger.errors.failure import Failure
from grader.debugger.findings import Finding, Remedy, finding
from grader.tracing import jax_equations, jax_frames, libraries, source
from grader.tracing.jaxprs import equation_place
from grader.tracing.places import Place, first_user_place, is_user_file, traceback_places
from grader.tracing.signature import array_type, leaves_by_path, named_arguments

PHRASES = (
    "Reverse-mode differentiation does not work",
    "callbacks do not support JVP",
    "callbacks do not support transpose",
    "requires real- or complex-valued inputs",
    "Gradient only defined for scalar-output",
    "requires real-valued outputs",
    "Differentiation rule for",
    "erivatives of non-symmetric eigenvectors",
    "erivatives of eigenvectors",
    "forward-mode autodiff (jvp) to a custom_vjp",
)


def not_differentiable(failure: Failure) -> Finding:
    place, argument = _operation_place(failure), None
    if failure.says("Reverse-mode"):
        why = "`grad` must store every pass of a loop, so it needs their number while tracing."
        fix = (
            "run a fixed number of steps with `lax.scan`, masking those past the end, or use "
            "forward mode (`jax.jacfwd`)."
        )
        argument = _loop_bound(place)
        if argument:
            why += f" Here that comes from `{argument}`, which is traced."
            advice = f"if `{argument}` is a Python int with few values, make it static."
            static = Remedy("make-static", advice, (argument,))
            return finding("not-differentiable", place, argument, why, static, fix)
    elif failure.says("callbacks"):
        why = "A host callback is a black box to JAX, so it has no derivative."
        fix = (
            "wrap it in `jax.custom_jvp` and write the derivative with jnp, or put "
            "`lax.stop_gradient` on its inputs."
        )
    elif failure.says("real- or complex"):
        argument = _integer_input(failure)
        why = f"`grad` needs float inputs, and {f'`{argument}`' if argument else 'one'} is not."
        fix = (
            "pass a float (`2.0`, not `2`), or keep that value out of the argument that is "
            "differentiated."
        )
        if _differentiates_an_equinox_module(failure):
            fix = (
                "use `eqx.filter_grad` or `eqx.filter_value_and_grad`, which differentiate only a "
                "model's float arrays."
            )
    elif failure.says("scalar-output"):
        why = "`grad` needs a function that returns one number, and this one does not."
        fix = (
            "reduce the result with `.sum()`, pass `has_aux=True` for extra results, or use "
            "`jax.jacobian`."
        )
    elif failure.says("real-valued outputs"):
        why = "`grad` needs a function that returns a float, and this one does not."
        fix = "return a real float: a smooth stand-in for a count or an index, or `.real`."
    elif failure.says("custom_vjp"):
        why = "A `custom_vjp` defines reverse mode only, and this call needs forward mode."
        fix = "define the rule with `jax.custom_jvp`, which gives both modes."
    else:
        why = "JAX has no derivative for an operation on this line."
        fix = "give it one with `jax.custom_jvp`, or put `lax.stop_gradient` on its inputs."
    return finding("not-differentiable", place, argument, why, _in_a_library(failure) or fix)


def _in_a_library(failure: Failure) -> str | None:
    """The option to set, where the loop or the `grad` is a library's and not the user's."""
    forward, backward = failure.says("custom_vjp"), failure.says("Reverse-mode")
    made_in = jax_equations.equation_places(next(iter(_equations(failure)), None))
    inside = itertools.takewhile(lambda place: not is_user_file(place.file), made_in)
    if (forward or backward) and any(PurePath(p.file).match("diffrax/*.py") for p in inside):
        return (
            "give `diffeqsolve` the option `adjoint=diffrax.DirectAdjoint()`, which allows both "
            "modes and higher derivatives. For forward mode alone, use `diffrax.ForwardMode()`."
        )
    if forward and failure.library == "equinox" and failure.is_inside("equinox.internal._loop"):
        return 'give Equinox\'s loop `kind="lax"`, or `kind="bounded"` if you need both modes.'
    if backward and failure.is_inside("numpyro.infer"):
        return (
            "pass `forward_mode_differentiation=True` to `NUTS`, `HMC` or `SVI.run`. Or run a "
            "fixed number of steps with `lax.scan`, masking those past the end."
        )
    return None


def _equations(failure: Failure) -> list[Any]:
    """Those that JAX was working on, innermost first."""
    held = (jax_frames.local_named([frame], "eqn") for frame in reversed(failure.inner_frames))
    return [equation for equation in held if equation is not None]


def _operation_place(failure: Failure) -> Place:
    """The backward pass runs after the user's function has returned, so ask the equation."""
    recorded = next(filter(None, map(equation_place, _equations(failure))), None)
    cause = failure.error.__cause__
    earlier = cause and first_user_place(traceback_places(cause.__traceback__))
    is_forward_stack = type(cause).__name__ == "JaxStackTraceBeforeTransformation"
    return recorded or (is_forward_stack and earlier) or failure.site.place


def _loop_bound(place: Place) -> str | None:
    scope = source.scope_at(place)
    declared = {node.arg for node in source.own_nodes(scope) if isinstance(node, ast.arg)}
    for node in source.enclosing(place):
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("fori_loop"):
            pending = node.args[1::-1]
            for bound in itertools.islice(pending, 50):  # It grows as assignments are followed.
                for chain in source.value_chains(bound):
                    name = source.root_name(chain) or ""
                    if name in declared and ".shape" not in ast.unparse(chain):
                        return ast.unparse(chain).removesuffix(".astype")
                    made = source.assignments(scope, name, place.line)
                    pending += [each.value for each in made if getattr(each, "value", None)]
    return None


def _differentiates_an_equinox_module(failure: Failure) -> bool:
    call = jax_frames.refused_call(failure.inner_frames)
    if not call:
        return False
    chosen = jax_frames.local_named(failure.inner_frames, "argnums") or 0
    positions = (chosen,) if isinstance(chosen, int) else chosen
    return any(libraries.is_equinox_module(arg) for n, arg in enumerate(call[1]) if n in positions)


def _integer_input(failure: Failure) -> str | None:
    call = jax_frames.refused_call(failure.inner_frames)
    if not call:
        return None
    parts, args, _ = call
    chosen = jax_frames.local_named(failure.inner_frames, "argnums") or 0
    positions = (chosen,) if isinstance(chosen, int) else chosen
    for position, (name, tree) in enumerate(named_arguments(parts.function, args, {}).items()):
        for path, leaf in leaves_by_path(name, tree).items() if position in positions else ():
            kind = array_type(leaf)
            if kind and not kind.dtype.startswith(("f", "bf", "c")):
                return path
    return None
