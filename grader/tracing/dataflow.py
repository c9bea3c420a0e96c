"""Follow data through a jaxpr, to see which work ran under the program's own jit."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from grader.tracing import jax_equations
from grader.tracing.jaxprs import equation_place
from grader.tracing.jit_recorder import DISABLED_SCOPE, OWN_JIT_SCOPE
from grader.tracing.places import Place

_PLAIN_CALLS = frozenset(
    {"jit", "pjit", "closed_call", "call", "custom_jvp_call", "custom_vjp_call"}
    | {"checkpoint", "remat", "remat2"}
)
_NO_WORK = frozenset(
    {"copy", "copy_p", "device_put", "convert_element_type", "stop_gradient", "name"}
    | {"optimization_barrier", "sharding_constraint", "reshard", "stage"}
)
_REARRANGING = _NO_WORK.union(
    {"reshape", "squeeze", "expand_dims", "broadcast_in_dim", "transpose", "rev", "tile"},
    {"slice", "split", "unstack", "stack", "concatenate", "pad"},
)
_WRITES_A_REF = frozenset({"swap", "addupdate"})
# These only rearrange when the operands that say where are constants.
_POSITION_OPERANDS = {
    "dynamic_slice": slice(1, None),
    "dynamic_update_slice": slice(2, None),
    "gather": slice(1, 2),
    "scatter": slice(1, 2),
    "select_n": slice(0, 1),
}
# Totalling or scaling scalar results is bookkeeping, as in `helper(x) / len(x)`.
_ADDING = frozenset({"add", "add_any", "reduce_sum"})
_SCALING = frozenset({"sub", "mul", "div"})


@dataclass(frozen=True)
class Operation:
    name: str
    place: Place | None


@dataclass(frozen=True)
class Origin:
    """What went into one value."""

    has_data: bool = False  # depends on the inputs
    jit_worked: bool = False  # an own jit did something to the data on the way
    from_scalars: bool = True  # made only of scalar inputs, scalar jit results and constants
    outside: Operation | None = None  # the first real work that no own jit covered
    bookkeeping: Operation | None = None  # the first sum of scalars that none covered


def origin_of_result(jaxpr: Any, *, inside_jit: bool = False) -> Origin:
    jaxpr = jax_equations.open_jaxpr(jaxpr)
    inputs = [Origin(has_data=True, from_scalars=_is_scalar(var)) for var in jaxpr.invars]
    results = _follow(jaxpr, inputs, inside_jit, None)
    # Adding scalars is bookkeeping only on the way into a jit, or out of one.
    return _join(
        [r if r.jit_worked else replace(r, outside=r.outside or r.bookkeeping) for r in results]
    )


def _follow(jaxpr: Any, inputs: Sequence[Origin], inside: bool, caller: Any) -> list[Origin]:
    origins = dict(zip(jaxpr.invars, inputs, strict=True))

    def read(atom: Any) -> Origin:
        return Origin() if jax_equations.is_literal(atom) else origins.get(atom, Origin())

    for equation in jaxpr.eqns:
        operands = [read(atom) for atom in equation.invars]
        if not any(operand.has_data for operand in operands):
            continue
        own = inside or OWN_JIT_SCOPE in _scopes(equation)
        # JAX caches the bodies of its own functions, so only the outermost stack is this call's.
        site = equation if caller is None else caller
        body = _called_body(equation)
        if body is not None:
            results = _follow(body, operands, own, site)
        elif own:
            merged = _join(operands)
            worked = merged.jit_worked or not _does_nothing(equation)
            results = [
                replace(merged, jit_worked=worked, from_scalars=_is_scalar(var))
                for var in equation.outvars
            ]
        else:
            results = [_outside_jit(equation, operands, site)] * len(equation.outvars)
        origins.update(zip(equation.outvars, results, strict=True))
        for ref in _refs_written(equation):
            written = replace(_join(operands), jit_worked=True)
            origins[ref] = written if own else _outside_jit(equation, operands, site)
    return [read(atom) for atom in jaxpr.outvars]


def _refs_written(equation: Any) -> list[Any]:
    """A loop, a branch or a call may write to any ref that it is given."""
    if equation.primitive.name in _WRITES_A_REF:
        return list(equation.invars[:1])
    has_a_body = any(True for _ in jax_equations.inner_jaxprs(equation))
    return [atom for atom in equation.invars if has_a_body and jax_equations.is_ref(atom)]


def _scopes(equation: Any) -> list[str]:
    """Whole names, without the `vmap(...)` that a transformation puts around them."""
    return re.findall(r"\w+", jax_equations.equation_scopes(equation))


def _called_body(equation: Any) -> Any:
    if equation.primitive.name in _PLAIN_CALLS:
        for body in jax_equations.inner_jaxprs(equation):
            if (len(body.invars), len(body.outvars)) == (
                len(equation.invars),
                len(equation.outvars),
            ):
                return body
    return None


def _outside_jit(equation: Any, operands: list[Origin], site: Any) -> Origin:
    name, merged = equation.primitive.name, _join(operands)
    harmless = (
        name in _REARRANGING
        or (name in _POSITION_OPERANDS and not _join(operands[_POSITION_OPERANDS[name]]).has_data)
        or (merged.from_scalars and (name in _ADDING or (name in _SCALING and merged.jit_worked)))
    )
    if harmless and name in _ADDING and not merged.bookkeeping and (at := equation_place(site)):
        return replace(merged, bookkeeping=Operation(name, at))
    if harmless or merged.outside:
        return merged
    if DISABLED_SCOPE in _scopes(site):
        name = DISABLED_SCOPE
    # With no line of the user's on its stack, the work was their caller's.
    place = equation_place(site)
    return replace(merged, outside=Operation(name, place)) if place else merged


def _does_nothing(equation: Any) -> bool:
    name = equation.primitive.name
    neutral = {"add": 0, "mul": 1}.get(name)
    return name in _NO_WORK or (
        neutral is not None
        and any(jax_equations.is_literal(a) and np.all(a.val == neutral) for a in equation.invars)
    )


def _is_scalar(var: Any) -> bool:
    return getattr(var.aval, "shape", None) == ()


def _join(origins: Sequence[Origin]) -> Origin:
    return Origin(
        has_data=any(origin.has_data for origin in origins),
        jit_worked=any(origin.jit_worked for origin in origins),
        from_scalars=all(origin.from_scalars for origin in origins),
        outside=next((origin.outside for origin in origins if origin.outside), None),
        bookkeeping=next((origin.bookkeeping for origin in origins if origin.bookkeeping), None),
    )
