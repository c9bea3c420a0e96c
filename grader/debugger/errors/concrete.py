"""Errors where Python or an index needed the value of a tracer."""

import ast
from dataclasses import replace
from typing import Any

import jax
import numpy as np

from grader.debugger.errors import sizes
from grader.debugger.errors.advice import report
from grader.debugger.errors.blame import blame
from grader.debugger.errors.failure import Failure
from grader.debugger.errors.foreign import jax_version_of, numpy_on_tracer
from grader.debugger.errors.windows import has_fixed_length
from grader.debugger.findings import Action, Finding, Remedy, finding
from grader.tracing import source
from grader.tracing.places import outward

# Parameters of JAX's functions that must be plain values, although they decide no size.
_OPTIONS = frozenset(
    {"fill_value", "ord", "keepdims", "descending", "stable", "endpoint", "reverse", "unroll"}
    | {"replace", "lower", "upper", "full_matrices", "approximate", "decimals", "density"}
)
_REDUCTIONS = frozenset({"mean", "sum", "max", "min", "prod", "var", "std", "any", "all"})
_POWERS = frozenset({"matrix_power", "integer_pow"})
_STATIC_SLICES = frozenset({"slice", "slice_in_dim", "index_in_dim"})


def _is_integer_scalar(tracer: Any) -> bool:
    return tracer.shape == () and jax.dtypes.issubdtype(tracer.dtype, np.integer)


def python_branch(failure: Failure) -> Finding:
    cause, node = blame(failure, failure.tracer()), failure.site.node
    statement = source.statement_at(failure.site.place)
    what, fix = (
        "an `if`",
        "compute both sides and choose with `jnp.where(condition, a, b)`, or use `lax.cond` "
        "if a side is costly.",
    )
    action: Action = "choose"
    setting = _injected_setting(failure)
    if setting:
        what, cause = f"Optax's test of `{setting}`", replace(cause, made_at=None)
        fix = f'`inject_hyperparams` traces every number. Give it `static_args=("{setting}",)`.'
    elif failure.callee in ("max", "min"):
        what = f"the comparison inside `{failure.callee}`"
        fix = (
            f"use `jnp.{failure.callee}imum(a, b)` for two values, or `jnp.{failure.callee}` for "
            "an array."
        )
    elif failure.callee in ("any", "all", "sorted"):
        what, fix = f"`{failure.callee}`", f"use `jnp.{failure.callee.removesuffix('ed')}`."
    elif _callee_name(failure) in ("sort", "index") and failure.library in ("", "builtins"):
        what, fix = (
            f"the comparison inside `{failure.callee}`",
            "use `jnp.argsort` or `jnp.argmax`.",
        )
    elif isinstance(statement, ast.While):
        what, action = "a `while` loop", "stage-the-loop"
        fix = (
            "use `lax.while_loop(keep_going, step, state)`, with `~`, `&` and `|` in the condition."
        )
    elif isinstance(statement, ast.Assert) or _only_raises(statement):
        what = "this check"
        fix = "check the value before the call, or use `jax.experimental.checkify`."
        if _is_rebuilding_a_pytree(failure):
            fix = (
                "JAX rebuilds your class with tracers for fields. Move the check into a separate "
                "constructor, or unflatten without calling `__init__`."
            )
    elif isinstance(node, ast.Compare) and isinstance(node.ops[0], (ast.In, ast.NotIn)):
        what, fix = "`in`", "use `jnp.isin(value, jnp.array(choices))`."
    elif _has_hidden_branch(statement):
        what = "`and`, `or`, `not` or a chained comparison"
        operators = "write `(a) & (b)`, `(a) | (b)` and `~a`, which work on arrays"
        fix = f"{operators}; then {fix}" if isinstance(statement, ast.If) else f"{operators}."
    elif failure.callee:
        what = f"a test inside `{failure.callee}`"
        if failure.asking_library or failure.library not in ("", "builtins", "jax"):
            # The `if` is not the user's to change.
            fix = (
                f"`{failure.callee}` needs a plain Python value there. Make that value static in "
                "your own jit, or close over it."
            )
    why = f"Python needs True or False now for {what}, but the condition is traced"
    return report(failure, "python-branch", cause, f"{why} {cause.origin}.", Remedy(action, fix))


def _injected_setting(failure: Failure) -> str | None:
    """The option of an Optax optimiser that `inject_hyperparams` traced, and Optax then tested."""
    tester = failure.asking_library
    if not tester:
        return None
    tested = {id(tracer) for _, tracer in source.tracers_in(dict(tester.f_locals), depth=1)}
    injectors = (f for f in failure.inner_frames if "inject" in str(f.f_globals.get("__name__")))
    tables = (v for frame in injectors for v in frame.f_locals.values() if isinstance(v, dict))
    return next((name for table in tables for name in table if id(table[name]) in tested), None)


def _is_rebuilding_a_pytree(failure: Failure) -> bool:
    return any("unflatten" in frame.f_code.co_name for frame in outward(failure.site.frame))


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
    reduction = _reduction_of(failure)
    if _is_an_update(failure):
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
    cause = replace(cause, settings=())
    return report(failure, "boolean-mask", cause, why, Remedy("mask", fix))


def _is_an_update(failure: Failure) -> bool:
    match failure.site.node:
        case ast.Call(func=ast.Attribute(value=ast.Subscript(value=ast.Attribute(attr="at")))):
            return failure.callee.rpartition(".")[2] != "get"
    return False


def _reduction_of(failure: Failure) -> str | None:
    """The reduction that the masked values go straight into, if they do."""
    node = failure.site.node
    name: str | None = None
    match source.parent_of(node, failure.site.place):
        case ast.Attribute(attr=name):
            pass
        case ast.Call(func=function, args=[first]) if first is node:
            name = source.last_name(function)
    return name if name in _REDUCTIONS else None


def _index(failure: Failure) -> ast.expr | None:
    node = failure.site.node
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):  # x.at[index].set(...)
        node = node.func.value
    return node.slice if isinstance(node, ast.Subscript) else None


def dynamic_slice(failure: Failure, index: ast.expr | None = None) -> Finding:
    index = index or _index(failure)
    cause = blame(failure, failure.tracer(_is_integer_scalar), index)
    if index is not None and has_fixed_length(index, failure.site):
        why = f"A slice needs its bounds while tracing, and one is traced {cause.origin}."
        axes = sum(map(failure.is_traced, getattr(index, "elts", [index])))
        if _is_an_update(failure):
            call = "lax.dynamic_update_slice" + (
                "(x, new, starts)" if axes > 1 else "_in_dim(x, new, start, axis)"
            )
        else:
            call = "lax.dynamic_slice" + (
                "(x, starts, lengths)" if axes > 1 else "_in_dim(x, start, length)"
            )
        fix = (
            f"the length is fixed, so write `{call}`. It takes a traced start, and moves a window "
            "that overruns back inside."
        )
        # A window that is only reduced can be masked, which also keeps its meaning at the edges.
        remedies = Remedy("dynamic-slice", fix), Remedy("mask", "")
        return report(failure, "dynamic-slice", replace(cause, settings=()), why, *remedies)
    else:
        why = f"The length of this slice decides a shape, and a bound is traced {cause.origin}."
        fix = (
            "keep the full length and mask the rest: with `i = jnp.arange(len(x))`, use "
            "`(i >= start) & (i < stop)` in `jnp.where`, or as a reduction's `where=`."
        )
        if isinstance(index, ast.Slice) and index.step and failure.is_traced(index.step):
            fix = "keep the full length, and mask with `jnp.arange(len(x)) % step == 0`."
    return report(failure, "dynamic-slice", cause, why, Remedy("mask", fix))


def _static_slice(failure: Failure) -> Finding:
    """`lax.slice` and its kin, read as the slice syntax that they stand for."""
    given = list(failure.arguments.values())[1:3]
    if _callee_name(failure) == "index_in_dim":
        given[1:] = [ast.BinOp(given[0], ast.Add(), ast.Constant(1))]
    starts, stops = (getattr(bound, "elts", [bound]) for bound in given)
    return dynamic_slice(failure, ast.Tuple(list(map(ast.Slice, starts, stops))))


def needs_a_value(failure: Failure) -> Finding:
    """A tracer was asked for its value: by a shape if JAX asked, and otherwise by Python."""
    tracer = failure.tracer()
    if found := sizes.data_dependent_size(failure, tracer):
        return found
    if failure.library == "jax" and _callee_name(failure) in _STATIC_SLICES:
        return _static_slice(failure)
    asked_by_jax = failure.library == "jax" and not (
        failure.functions_entered & {"item", "tolist"} or isinstance(failure.site.node, ast.BinOp)
    )
    if failure.says(*sizes.PHRASES) or sizes.is_numpy_size(failure):
        return sizes.traced_shape(failure)
    option = _traced_option(failure)
    if option:
        return _option(failure, option)
    if asked_by_jax:
        return sizes.traced_shape(failure)
    if _slices(_index(failure)):
        return dynamic_slice(failure)
    if failure.library in ("numpy", "scipy"):
        return numpy_on_tracer(failure)
    return _concrete_value(failure, tracer)


def _callee_name(failure: Failure) -> str:
    return failure.callee.rpartition(".")[2]


def _slices(index: ast.expr | None) -> bool:
    return any(isinstance(part, ast.Slice) for part in getattr(index, "elts", [index]))


def _traced_option(failure: Failure) -> str | None:
    traced = [name for name, node in failure.arguments.items() if failure.is_traced(node)]
    if _callee_name(failure) in _POWERS and traced:
        return traced[-1]
    if failure.library != "jax" or sizes.PARAMETERS.intersection(traced):
        return None
    return next((name for name in traced if name in _OPTIONS), None)


def _option(failure: Failure, name: str) -> Finding:
    node = failure.arguments[name]
    cause = blame(failure, failure.tracer_passed_as(name), node)
    fix = "pass a plain Python value, or compute each variant and choose with `lax.switch`."
    if name == "fill_value":
        fix = (
            "fill with a plain number, then put the traced one in with "
            "`jnp.where(in_bounds, gathered, fill)`."
        )
    why = (
        f"`{name}` is built into the operation, so it must be a plain Python value, but this one "
        f"is traced {cause.origin}."
    )
    return report(failure, "concrete-value", cause, why, fix)


def _concrete_value(failure: Failure, tracer: Any) -> Finding:
    cause, callee, node = blame(failure, tracer), failure.callee, failure.site.node
    name = callee.rpartition(".")[2]
    who, fix = f"`{callee}`", "keep it as an array, and convert the result after the call."
    action: Action = "by-hand"
    ported: tuple[str, ...] = ()
    if name == "range":
        fix = "use `lax.fori_loop(0, n, body, state)`, whose bounds may be traced."
    elif failure.library == "math":
        action, ported = "use-jnp", tuple(filter(None, [jax_version_of(name, "numpy")]))
        fix = f"use `{ported[0] if ported else 'the jnp function'}` in its place."
    elif name in ("int", "float", "bool", "complex"):
        action = "drop-the-conversion"
        fix = f"drop `{name}(...)` and keep the array. To change its type, use `.astype({name})`."
    elif name in ("item", "tolist"):
        who = f"`.{name}()`"
    elif failure.says("__format__") or _is_formatting(node):
        who, fix = "Formatting", 'print it when the program runs: `jax.debug.print("{}", value)`.'
    elif hasattr(source.look_up(getattr(node, "func", None), failure.site.names), "cache_info"):
        who = f"The cache around `{callee}`"
        fix = "call it without the cache: a trace runs it only once in any case."
    elif isinstance(node, ast.Subscript) or failure.says("unhashable"):
        who, action = "A lookup in a Python list, dict or set", "index-an-array"
        fix = "stack the choices into one `jnp.array` and index that."
        choices = source.look_up(getattr(node, "value", None), failure.site.names)
        if any(callable(choice) for _, choice in source.contents(choices, depth=1)):
            action = "by-hand"
            fix = "choose between the functions with `lax.switch(index, functions, *operands)`."
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        who, fix = "Repeating a list", "repeat it a fixed number of times, and mask the extra."
    elif not callee:
        who = "This line"
    why = f"{who} needs a plain Python value, but this one is traced {cause.origin}."
    return report(failure, "concrete-value", cause, why, Remedy(action, fix, ported))


def _is_formatting(node: ast.AST | None) -> bool:
    match node:
        case ast.BinOp(left=ast.Constant(value=str()), op=ast.Mod()):
            return True
    return isinstance(node, (ast.JoinedStr, ast.FormattedValue))


def item_assignment(failure: Failure) -> Finding:
    statement = source.statement_at(failure.site.place)
    targets = source.targets(statement or ast.Pass())
    parts = (part for whole in targets for part in getattr(whole, "elts", [whole]))
    target = next((part for part in parts if isinstance(part, ast.Subscript)), None)
    argument, example = None, "x = x.at[index].set(value)"
    if target is not None:
        methods = {ast.Add: "add", ast.Sub: "subtract", ast.Mult: "multiply", ast.Div: "divide"}
        method = methods.get(type(getattr(statement, "op", None)), "set")  # type: ignore[arg-type]
        array = ast.unparse(target.value)
        index = ast.unparse(target).removeprefix(array)
        example = f"{array} = {array}.at{index}.{method}(...)"
        if _is_a_mask(target.slice, failure):
            example = f"{array} = jnp.where({ast.unparse(target.slice)}, ..., {array})"
        if source.root_name(target) in source.parameters(failure.site.frame.f_code):
            argument = blame(failure, None, target.value).argument or array
    return finding(
        "item-assignment",
        failure.site.place,
        argument,
        "A JAX array cannot be changed in place: a trace records new values, never mutations.",
        Remedy("update-with-at", f"make an updated copy with `{example}`."),
    )


def _is_a_mask(index: ast.expr, failure: Failure) -> bool:
    parts = (part for part in ast.walk(index) if isinstance(part, (ast.Name, ast.Compare)))
    return not isinstance(index, ast.Tuple) and any(
        isinstance(part, ast.Compare)
        or getattr(source.look_up(part, failure.site.names), "dtype", None) == np.bool_
        for part in parts
    )
