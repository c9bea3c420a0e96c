"""Rules that keep an array's shape, and mask out what a slice or a boolean index would drop."""

from collections.abc import Iterator

import libcst as cst

from grader.debugger.findings import Finding, Remedy
from grader.debugger.patches import analysis
from grader.debugger.patches.patch import CandidatePatch, Rewrite, first_of
from grader.debugger.patches.syntax import Source, expression, last_name

_JNP = ["jax.numpy"]
_STARTS = {"max": "-{}.inf", "min": "{}.inf"}
_EXACT = frozenset({"sum", "mean", "max", "min"})
# Their derivatives multiply by the entries, so a masked NaN may reach the gradient.
_INEXACT = frozenset({"prod", "var", "std"})
_UPDATES = {"set": None, "add": "+", "subtract": "-", "multiply": "*", "divide": "/"}


def reduce_with_a_mask(
    source: Source, finding: Finding, remedy: Remedy
) -> Iterator[CandidatePatch]:
    """Rewrite `x[mask].sum()` as `jnp.sum(x, where=mask)`."""
    jnp = source.alias("jax.numpy")
    for call in source.on_line(finding.line, cst.Call):
        name, owner = last_name(call.func), getattr(call.func, "value", None)
        item = call.args[0].value if len(call.args) == 1 else None if call.args else owner
        if name not in _EXACT | _INEXACT or not isinstance(item, cst.Subscript):
            continue
        array, mask = source.code(item.value), _mask(source, item)
        if mask is None:
            continue
        start = f", initial={_STARTS[name].format(jnp)}" if name in _STARTS else ""
        new = f"{jnp}.{name}({array}, where={mask}{start})"
        condition = first_of(
            analysis.unknown_call_condition(source, call),
            f"the entries of `{array}` that are left out are finite" if name in _INEXACT else None,
        )
        rewrite = Rewrite(f"return {source.code(call)}", f"return {new}", _fits(mask, array, array))
        yield CandidatePatch(source.edited({call: expression(new)}, _JNP), condition, rewrite)


def _fits(mask: str, one: str, other: str) -> str:
    """`select` neither broadcasts nor promotes, so it shows that the three agree."""
    arrays = ", ".join(f"jax.numpy.asarray({each})" for each in (one, other))
    return f"import jax\nassert jax.numpy.ndim({mask})\nreturn jax.lax.select({mask}, {arrays})"


def _mask(source: Source, item: cst.Subscript) -> str | None:
    cut = item.slice[0].slice if len(item.slice) == 1 else None
    if isinstance(cut, cst.Index):
        return source.code(cut.value)
    if not isinstance(cut, cst.Slice) or cut.step:
        return None
    jnp, size = source.alias("jax.numpy"), f"len({source.code(item.value)})"
    tests = []
    for sign, end in ((">=", cut.lower), ("<", cut.upper)):
        if end is None:
            continue
        bound = source.operand(end)
        if not isinstance(end, cst.Integer):  # A negative bound counts from the end.
            bound = f"{jnp}.where({bound} < 0, {bound} + {size}, {bound})"
        tests.append(f"{jnp}.arange({size}) {sign} {bound}")
    return " & ".join(f"({test})" for test in tests) if tests[1:] else "".join(tests) or None


def update_with_a_mask(
    source: Source, finding: Finding, remedy: Remedy
) -> Iterator[CandidatePatch]:
    """Rewrite `x.at[mask].set(f(x[mask]))` as `where(mask, f(x), x)`, if `f` is arithmetic."""
    for call in source.on_line(finding.line, cst.Call):
        item, method = getattr(call.func, "value", None), last_name(call.func)
        if not isinstance(item, cst.Subscript) or last_name(item.value) != "at":
            continue
        at = cst.ensure_type(item.value, cst.Attribute)
        array, mask = source.code(at.value), _mask(source, item.with_changes(value=at.value))
        if method not in _UPDATES or not mask or len(call.args) != 1:
            continue
        value = call.args[0].value
        if source.all(cst.Call, value):  # It may reduce over the entries that were selected.
            continue
        index = source.code(item.slice[0].slice)
        selections = [
            each
            for each in source.all(cst.Subscript, value)
            if [source.code(part.slice) for part in each.slice] == [index]
        ]
        whole = source.replaced(value, {each: each.value for each in selections})
        rest = source.replaced(value, dict.fromkeys(selections, expression("1")))
        operand = source.operand(expression(whole))
        updated = f"{array} {_UPDATES[method]} {operand}" if _UPDATES[method] else whole
        new = f"{source.alias('jax.numpy')}.where({mask}, {updated}, {array})"
        is_linear = analysis.is_linear(expression(updated))
        condition = first_of(
            None if is_linear else f"`{updated}` has a finite derivative where the mask is false",
            analysis.unknown_call_condition(source, call),
        )
        # An array of values has one entry for each selected position, and cannot be broadcast.
        must_trace = _fits(mask, new, array).replace(
            "\n", f"\nassert not jax.numpy.ndim({rest})\n", 1
        )
        rewrite = Rewrite(f"return {source.code(call)}", f"return {new}", must_trace)
        yield CandidatePatch(source.edited({call: expression(new)}, _JNP), condition, rewrite)
