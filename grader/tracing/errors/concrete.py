"""Errors where Python, NumPy or a shape needed the value of a tracer."""

import ast
from dataclasses import replace
from typing import Any

import jax.numpy as jnp
import numpy as np

from grader.tracing import source
from grader.tracing.errors.blame import Blame, blame
from grader.tracing.errors.failure import Failure
from grader.tracing.errors.windows import has_fixed_length
from grader.tracing.findings import Finding, finding

_SIZE_OPTIONS = {
    **dict.fromkeys(
        ("nonzero", "flatnonzero", "argwhere", "compress", "extract", "setdiff1d", "union1d"),
        "size",
    ),
    **dict.fromkeys(
        ("intersect1d", "setxor1d", "unique", "unique_counts", "unique_values"), "size"
    ),
    **dict.fromkeys(("segment_sum", "segment_max", "segment_min", "segment_prod"), "num_segments"),
    **{"bincount": "length", "repeat": "total_repeat_length"},
}
_NO_SIZE_OPTION = frozenset({"delete", "trim_zeros", "roots"})
_SHAPE_PHRASES = ("Shapes must be 1D sequences", "axis argument", "static index or sequence")


def _is_integer_scalar(tracer: Any) -> bool:
    return tracer.shape == () and np.issubdtype(tracer.dtype, np.integer)


def _report(failure: Failure, kind: str, cause: Blame, why: str, fix: str) -> Finding:
    """Adds the two fixes that remove the tracer altogether, where they apply."""
    place = failure.site.place
    if cause.made_at:
        if cause.made_at != place:
            why += f" The error itself is raised on line {place.line}."
        fix = (
            "compute it from plain Python numbers, with Python or NumPy in place of jnp. "
            "Convert a constant JAX array with `.tolist()` before jit sees it."
        )
    elif cause.is_setting:
        fix = (
            f"if `{cause.argument}` takes only a few values, make it static with "
            f'`static_argnames="{cause.argument}"`; each value then compiles once. Otherwise, {fix}'
        )
    return finding(kind, cause.made_at or place, cause.argument, why, fix)


def python_branch(failure: Failure) -> Finding:
    cause, node = blame(failure, failure.tracer()), failure.site.node
    statement = source.statement_at(failure.site.place)
    what, fix = (
        "an `if`",
        "compute both sides and choose with `jnp.where(condition, a, b)`, or use `lax.cond` "
        "if a side is costly.",
    )
    if failure.callee in ("max", "min"):
        what = f"the comparison inside `{failure.callee}`"
        fix = (
            f"use `jnp.{failure.callee}imum(a, b)` for two values, or `jnp.{failure.callee}` for "
            "an array."
        )
    elif failure.callee in ("any", "all", "sorted"):
        what, fix = f"`{failure.callee}`", f"use `jnp.{failure.callee.removesuffix('ed')}`."
    elif isinstance(statement, ast.While):
        what = "a `while` loop"
        fix = (
            "use `lax.while_loop(keep_going, step, state)`, with `~`, `&` and `|` in the condition."
        )
    elif isinstance(statement, ast.Assert) or _only_raises(statement):
        what = "this check"
        fix = "check the value before the call, or use `jax.experimental.checkify`."
    elif isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.In, ast.NotIn)):
        what, fix = "`in`", "use `jnp.isin(value, jnp.array(choices))`."
    elif _has_hidden_branch(statement):
        what = "`and`, `or`, `not` or a chained comparison"
        operators = "write `(a) & (b)`, `(a) | (b)` and `~a`, which work on arrays"
        fix = f"{operators}; then {fix}" if isinstance(statement, ast.If) else f"{operators}."
    why = f"Python needs True or False now for {what}, but the condition is traced"
    return _report(failure, "python-branch", cause, f"{why} {cause.origin}.", fix)


def _only_raises(statement: ast.stmt | None) -> bool:
    return isinstance(statement, ast.If) and isinstance(statement.body[-1], ast.Raise)


def _has_hidden_branch(statement: ast.stmt | None) -> bool:
    expression = statement.test if isinstance(statement, ast.If) else statement
    return any(
        isinstance(node, (ast.BoolOp, ast.Not))
        or (isinstance(node, ast.Compare) and len(node.ops) > 1)
        for node in (ast.walk(expression) if expression else ())
    )


def boolean_mask(failure: Failure) -> Finding:
    index = _index(failure)
    cause = blame(failure, failure.tracer(lambda tracer: tracer.dtype == np.bool_), index)
    line = failure.site.place.text
    reduction = next((r for r in ("mean", "sum", "max", "min", "prod") if f"{r}(" in line), None)
    if ".at[" in line:
        fix = "update everywhere and keep the old values: `jnp.where(mask, updated, original)`."
    elif reduction:
        initial = ", initial=..." if reduction in ("max", "min") else ""
        fix = f"keep the shape, and reduce with `jnp.{reduction}(values, where=mask{initial})`."
    else:
        fix = (
            "keep the shape with `jnp.where(mask, values, fill)`, or take a fixed number of "
            "positions with `jnp.nonzero(mask, size=n)` and mind the padding."
        )
    why = (
        "A mask picks as many items as it has true entries, so its values decide a shape. "
        f"This mask is traced {cause.origin}."
    )
    cause = replace(cause, is_setting=False)
    return _report(failure, "boolean-mask", cause, why, fix)


def _index(failure: Failure) -> ast.expr | None:
    node = failure.site.node
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):  # x.at[index].set(...)
        node = node.func.value
    return node.slice if isinstance(node, ast.Subscript) else None


def dynamic_slice(failure: Failure) -> Finding:
    index = _index(failure)
    cause = blame(failure, failure.tracer(_is_integer_scalar), index)
    if index is not None and has_fixed_length(index, failure.site):
        why = f"Slice syntax needs its bounds while tracing, and one is traced {cause.origin}."
        fix = (
            "the length is fixed, so write `lax.dynamic_update_slice_in_dim(x, new, start, axis)`."
            if ".at[" in failure.site.place.text
            else "the length is fixed, so write `lax.dynamic_slice_in_dim(x, start, length)`. "
            "It takes a traced start, and moves a window that overruns back inside."
        )
        cause = replace(cause, is_setting=False)
    else:
        why = f"The length of this slice decides a shape, and a bound is traced {cause.origin}."
        fix = (
            "keep the full length and mask the rest: with `i = jnp.arange(len(x))`, use "
            "`(i >= start) & (i < stop)` in `jnp.where`, or as a reduction's `where=`."
        )
    return _report(failure, "dynamic-slice", cause, why, fix)


def numpy_on_tracer(failure: Failure) -> Finding:
    tracer, node, callee = failure.tracer(), failure.site.node, failure.callee
    cause = blame(failure, tracer)
    who, name = f"`{callee}`", callee.rpartition(".")[2]
    if isinstance(node, ast.Subscript) or not callee:
        who = "A NumPy array"
        fix = (
            "build the array with jnp, and write `x = x.at[index].set(value)`."
            if isinstance(getattr(node, "ctx", None), ast.Store)
            else "convert the array first: `jnp.asarray(table)[index]`."
        )
    elif ported := _jax_version_of(name, failure.library):
        fix = f"use `{ported}` in its place."
        if name in ("array", "asarray"):
            fix += " If a library needs the numbers, call it through `jax.pure_callback`."
    else:
        fix = (
            "port that step to jnp, or run it on the host with `jax.pure_callback` "
            "(and give it a `jax.custom_jvp` if you need gradients)."
        )
    why = f"{who} needs real numbers, but gets a value that is traced {cause.origin}."
    return _report(failure, "numpy-on-tracer", cause, why, fix)


def _jax_version_of(name: str, library: str) -> str | None:
    import jax.scipy as jsp  # Slow, since it imports SciPy.

    homes: dict[str, Any] = {"jnp": jnp, "jnp.linalg": jnp.linalg, "jnp.fft": jnp.fft}
    if library == "scipy":
        parts = ("linalg", "special", "signal", "ndimage", "stats")
        homes = {f"jax.scipy.{part}": getattr(jsp, part) for part in parts} | homes
    elif library == "numpy":
        homes["jax.scipy.special"] = jsp.special  # SciPy's special functions are NumPy ufuncs.
    else:
        return None
    return next((f"{home}.{name}" for home, module in homes.items() if name in dir(module)), None)


def needs_a_value(failure: Failure) -> Finding:
    """A tracer was asked for its value: by a shape if JAX asked, and otherwise by Python."""
    tracer = failure.tracer()
    sized = failure.functions_entered & (_SIZE_OPTIONS.keys() | _NO_SIZE_OPTION | {"where"})
    if sized and failure.library == "jax" and not _size_was_given(failure, sized, tracer):
        return _data_dependent_size(failure, sized, blame(failure, tracer))
    asked_by_jax = failure.library == "jax" and not failure.functions_entered & {"item", "tolist"}
    if asked_by_jax or failure.says(*_SHAPE_PHRASES):
        return _traced_shape(failure)
    if isinstance(_index(failure), ast.Slice):
        return dynamic_slice(failure)
    if failure.library in ("numpy", "scipy"):
        return numpy_on_tracer(failure)
    return _concrete_value(failure, tracer)


def _size_was_given(failure: Failure, functions: set[str], tracer: Any) -> bool:
    """Then it is the size itself that is traced."""
    node = failure.site.node
    given = {keyword.arg for keyword in node.keywords} if isinstance(node, ast.Call) else set()
    one_count = functions == {"repeat"} and tracer is not None and tracer.shape == ()
    return one_count or not given.isdisjoint(_SIZE_OPTIONS.values())


def _data_dependent_size(failure: Failure, functions: set[str], cause: Blame) -> Finding:
    called = failure.callee.rpartition(".")[2]
    name = called if called in functions else min(functions, key=lambda n: n not in _SIZE_OPTIONS)
    if option := _SIZE_OPTIONS.get(name) or ("size" if name == "where" else None):
        padding = " Spare places are padded, so set `fill_value=` too." if option == "size" else ""
        fix = f"pass `{option}=`: a Python int, the most that you expect.{padding}"
    else:
        fix = "keep the shape, and mark the entries to leave out with a mask."
    why = f"The length of `{name}`'s result depends on the values of an input that is traced"
    cause = replace(cause, is_setting=False)
    return _report(failure, "data-dependent-size", cause, f"{why} {cause.origin}.", fix)


def _traced_shape(failure: Failure) -> Finding:
    tracer = failure.tracer(lambda t: t.dtype != np.bool_ and t.shape == ())
    cause = blame(failure, failure.tracer() if tracer is None else tracer)
    what = "an axis" if failure.says("axis") or "axis" in failure.site.place.text else "a size"
    if what == "an axis":
        fix = "fix the axis in the code, or choose between axes with `lax.switch`."
    elif "scan" in failure.functions_entered or _feeds_a_scan(failure):
        fix = (
            "loop with `lax.fori_loop`, whose bounds may be traced, or run a fixed number of "
            "steps and mask."
        )
    else:
        fix = (
            "use a fixed size that is large enough, and mask the extra entries with "
            "`jnp.arange(size) < n`."
        )
    who = f"`{failure.callee}`" if failure.callee else "This line"
    why = f"{who} needs {what} while tracing, and this one is traced {cause.origin}."
    return _report(failure, "traced-shape", cause, why, fix)


def _feeds_a_scan(failure: Failure) -> bool:
    return "arange" in failure.callee and "scan(" in ast.unparse(
        source.scope_at(failure.site.place)
    )


def _concrete_value(failure: Failure, tracer: Any) -> Finding:
    cause, callee, node = blame(failure, tracer), failure.callee, failure.site.node
    name = callee.rpartition(".")[2]
    who, fix = f"`{callee}`", "keep it as an array, and convert the result after the call."
    if name == "range":
        fix = "use `lax.fori_loop(0, n, body, state)`, whose bounds may be traced."
    elif failure.library == "math":
        fix = f"use `{_jax_version_of(name, 'numpy') or 'the jnp function'}` in its place."
    elif name in ("int", "float", "bool", "complex"):
        fix = f"drop `{name}(...)` and keep the array. To change its type, use `.astype({name})`."
    elif name in ("item", "tolist"):
        who = f"`.{name}()`"
    elif failure.says("__format__") or isinstance(node, (ast.JoinedStr, ast.FormattedValue)):
        who, fix = "Formatting", 'print it when the program runs: `jax.debug.print("{}", value)`.'
    elif isinstance(node, ast.Subscript) or failure.says("unhashable"):
        who = "A lookup in a Python list, dict or cache"
        fix = "keep the choices in a `jnp.array` and index that, or use `lax.switch` for functions."
    elif not callee:
        who = "This line"
    why = f"{who} needs a plain Python value, but this one is traced {cause.origin}."
    return _report(failure, "concrete-value", cause, why, fix)


def item_assignment(failure: Failure) -> Finding:
    statement = source.statement_at(failure.site.place)
    target = next(
        (t for t in source.targets(statement or ast.Pass()) if isinstance(t, ast.Subscript)), None
    )
    argument, example = None, "x = x.at[index].set(value)"
    if target is not None:
        methods = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide"}
        method = methods.get(type(getattr(statement, "op", None)), "set")  # type: ignore[arg-type]
        array = ast.unparse(target.value)
        index = ast.unparse(target).removeprefix(array)
        example = f"{array} = {array}.at{index}.{method}(...)"
        if source.root_name(target) in source.parameters(failure.site.frame.f_code):
            argument = blame(failure, None, target.value).argument or array
    return finding(
        "item-assignment",
        failure.site.place,
        argument,
        "A JAX array cannot be changed in place: a trace records new values, never mutations.",
        f"make an updated copy with `{example}`. For a boolean mask, use `jnp.where`.",
    )
