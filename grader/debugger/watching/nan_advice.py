"""Name the operation whose derivative is not finite, and say what to do about that one."""

import ast
import itertools
from dataclasses import replace
from typing import Any

from grader.debugger.findings import Finding, Remedy, finding
from grader.tracing import jax_equations, source
from grader.tracing.jaxprs import equation_place
from grader.tracing.places import Place

_GUARD = (
    "keep the input away from {point} before the operation, as in `{example}`, and choose the "
    "result with a second `jnp.where`. A `where` after it alone is not enough, since 0 times NaN "
    "is NaN."
)
_EQUAL_VALUES = (
    "the vectors' derivative divides by the gaps between {values}, and two of those are equal. If "
    "you need only the values, use `{only}`. Otherwise separate them with a little noise, or give "
    "the whole step a `jax.custom_jvp`."
)
# For each operation that a `where` can guard: where it fails, and a guarded call.
_GUARDED = {
    **{
        name: ("0 and below", f"jnp.{name}(jnp.where(safe, x, 1.0))")
        for name in ("sqrt", "log", "log2", "log10", "cbrt")
    },
    "rsqrt": ("0 and below", "lax.rsqrt(jnp.where(safe, x, 1.0))"),
    "log1p": ("-1 and below", "jnp.log1p(jnp.where(safe, x, 1.0))"),
    **{
        name: ("-1 and 1", f"jnp.{name}(jnp.where(safe, x, 0.0))")
        for name in ("arccos", "arcsin", "arctanh", "acos", "asin")
    },
    **dict.fromkeys(("/", "divide", "reciprocal"), ("0", "y / jnp.where(safe, x, 1.0)")),
    **dict.fromkeys(("**", "power", "pow"), ("0 and below", "jnp.where(safe, x, 1.0) ** p")),
    **dict.fromkeys(("arctan2", "atan2"), ("(0, 0)", "jnp.arctan2(y, jnp.where(safe, x, 1.0))")),
    "angle": ("0", "jnp.angle(jnp.where(safe, z, 1.0))"),
    "norm": ("the zero vector", "jnp.linalg.norm(jnp.where(safe, x, 1.0))"),
}
_OTHERS = {
    **dict.fromkeys(
        ("exp", "expm1", "cosh", "sinh"),
        "it overflows to infinity there. Use a stable form, such as `jax.nn.sigmoid`, "
        "`jax.nn.softplus` or `jax.nn.logsumexp`, or bound its input with `jnp.where` first.",
    ),
    "svd": _EQUAL_VALUES.format(values="singular values", only="compute_uv=False"),
    "eigh": _EQUAL_VALUES.format(values="eigenvalues", only="jnp.linalg.eigvalsh"),
    "std": "its values are all equal there. Write `jnp.sqrt(jnp.var(x) + 1e-12)`.",
    **dict.fromkeys(
        ("cholesky", "inv", "solve", "qr", "slogdet", "det", "lstsq", "pinv"),
        "the matrix is singular there, or nearly. Add a small multiple of the identity to it.",
    ),
}
_UNKNOWN = (
    "look for a value on this line that is infinite or NaN but masked out later. Replace it with "
    "`jnp.where` before this line, since 0 times NaN is NaN."
)
_OPERATORS = {ast.Div: "/", ast.Pow: "**", ast.Mult: "*", ast.MatMult: "@"}


def nan_finding(equation: Any, argument: str | None) -> Finding | None:
    """Make the finding for the equation that gave a NaN, if it comes from a line of the user's."""
    place, node = equation_place(equation), _expression(equation)
    if place is None:
        return None
    name = _operation(node)
    of = f" for `{argument}`" if argument else ""
    where = f"`{name}`, in {source.quoted(node)}" if name else "this line"
    why = f"The value is finite, but its gradient{of} is not. It stops being finite at the "
    why += f"derivative of {where}."
    remedy = Remedy("by-hand", _OTHERS.get(name, _UNKNOWN))
    if name in _GUARDED:
        point, example = _GUARDED[name]
        remedy = Remedy("guard-the-operation", _GUARD.format(point=point, example=example))
    found = finding("nan-gradient", place, argument, why, remedy)
    return replace(found, expression=ast.unparse(node) if node else "")


def _expression(equation: Any) -> ast.expr | None:
    instruction = jax_equations.equation_instruction(equation)
    if instruction is None:
        return None
    code, offset = instruction
    span = next(itertools.islice(code.co_positions(), offset // 2, None), None)
    for node in source.enclosing(Place(code.co_filename, span[0] or 0)) if span else ():
        if not isinstance(node, ast.expr):
            continue
        if span == (node.lineno, node.end_lineno, node.col_offset, node.end_col_offset):
            return node
    return None


def _operation(node: ast.expr | None) -> str:
    if isinstance(node, ast.BinOp):
        return _OPERATORS.get(type(node.op), "")
    return (source.last_name(node.func) or "") if isinstance(node, ast.Call) else ""
