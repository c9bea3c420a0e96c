"""What a file's text shows about its code. The patchers build their preconditions from this."""

from collections.abc import Iterator
from typing import Any

import jax.numpy
import libcst as cst

from grader.debugger.patches.syntax import Source, last_name, parameters

_PURE_MODULES = tuple(
    f"{name}."
    for name in ("math", "jax.numpy", "jax.lax", "jax.nn", "jax.scipy", "jax.random", "jax.tree")
)
_TRANSFORMATIONS = frozenset({"jit", "grad", "value_and_grad", "vmap"})
_PURE_BUILTINS = frozenset({"abs", "bool", "float", "int", "len", "max", "min", "range", "sum"})
_ARRAY_METHODS = frozenset(
    {"sum", "mean", "max", "min", "prod", "std", "var", "any", "all", "dot", "clip", "copy"}
    | {"reshape", "ravel", "astype", "squeeze", "transpose", "argmax", "argmin", "cumsum"}
)
# NumPy and JAX have these too, but they touch files, settings or their arguments.
_IMPURE_FUNCTIONS = frozenset(
    {"save", "savez", "load", "fromfile", "set_printoptions", "put", "place", "fill_diagonal"}
)
_MUTATORS = frozenset({"append", "extend", "insert", "pop", "update", "setdefault", "write"})
# The derivative of each is finite wherever its input is.
_FINITE_DERIVATIVES = frozenset(
    {"sin", "cos", "tanh", "abs", "sum", "mean", "max", "min", "maximum", "minimum", "square"}
    | {"dot", "roll", "reshape", "stack", "concatenate", "array", "asarray", "len"}
    | {"zeros", "ones", "full", "arange", "zeros_like", "ones_like"}
)


def reached(source: Source, node: cst.CSTNode) -> list[cst.CSTNode]:
    """The node, and every function in the file that it names, directly or through another."""
    found = [node]
    for each in found:
        named = {name.value for name in source.names(each)}
        helpers = (f for f in source.all(cst.FunctionDef) if f.name.value in named)
        found += [helper for helper in helpers if helper not in found]
    return found


def effect_in(source: Source, node: cst.CSTNode) -> str | None:
    """The text of something in `node`, or in its helpers, that does more than compute a value."""
    effects = (effect for each in reached(source, node) for effect in _effects(source, each))
    return next((source.code(effect).strip() for effect in effects), None)


def _effects(source: Source, node: cst.CSTNode) -> Iterator[cst.CSTNode]:
    scope = node if isinstance(node, cst.FunctionDef) else source.scope_of(node)
    shared = {each.name.value for each in source.all(cst.NameItem, scope)}
    yield from (name for name in source.bindings(node) if name.value in shared)
    for call in source.all(cst.Call, node):
        # A call whose result is thrown away is there for what else it does.
        is_for_effect = isinstance(source.parent(call), cst.Expr)
        is_for_effect |= last_name(call.func) in _MUTATORS and not source.full_name(call.func)
        if is_for_effect and not _is_own(source, call.func):
            yield call
    stores: list[Any] = [*source.all(cst.AssignTarget, node), *source.all(cst.AugAssign, node)]
    for store in stores:
        for target in _single_targets(store.target):
            if not isinstance(target, cst.Name) and not _is_own(source, target):
                yield target


def _single_targets(target: Any) -> Iterator[Any]:
    if isinstance(target, (cst.Tuple, cst.List)):
        yield from (part for each in target.elements for part in _single_targets(each.value))
    else:
        yield target


def _is_own(source: Source, part: Any) -> bool:
    """Whether `a.b` or `a[i]` is part of an object that its function made."""
    owner = getattr(part, "value", None)
    return isinstance(owner, cst.Name) and is_fresh(source, owner)


def is_fresh(source: Source, name: cst.Name) -> bool:
    """Whether a variable only ever holds objects that its own function made."""
    scope = source.scope_of(name)
    values = assigned_values(source, scope, name.value)
    return (
        scope is not source.module
        and bool(values)
        and all(
            isinstance(value, (cst.List, cst.Dict, cst.ListComp, cst.BinaryOperation))
            or (isinstance(value, cst.Call) and _makes_an_array(source, value))
            for value in values
        )
    )


def _makes_an_array(source: Source, call: cst.Call) -> bool:
    makers = ("zeros", "ones", "full", "empty", "eye", "arange", "linspace", "array", "copy")
    is_known = source.full_name(call.func).startswith(("jax.numpy.", "numpy."))
    return is_known and last_name(call.func).removesuffix("_like") in makers


def assigned_values(source: Source, scope: Any, name: str) -> list[Any]:
    """What each binding of a variable gives it. It is None unless that is a plain assignment."""
    found = []
    for binding in (each for each in source.bindings(scope) if each.value == name):
        assignment = source.parent(source.parent(binding))
        is_plain = isinstance(assignment, cst.Assign) and len(assignment.targets) == 1
        found.append(assignment.value if is_plain else None)
    return found


def unknown_call_condition(source: Source, node: cst.CSTNode) -> str | None:
    """The condition to review, if `node` calls something that may have an effect."""
    for each in reached(source, node):
        for call in source.all(cst.Call, each):
            if not _is_pure(source, call):
                return f"`{source.code(call.func)}` does nothing but compute its result"
    return None


def _is_pure(source: Source, call: cst.Call) -> bool:
    full, name = source.full_name(call.func), last_name(call.func)
    if name in _IMPURE_FUNCTIONS or any(last_name(each.keyword) == "out" for each in call.args):
        return False
    if full:
        return (
            full.startswith(_PURE_MODULES)
            or full.removeprefix("jax.") in _TRANSFORMATIONS
            or full.removeprefix("builtins.") in _PURE_BUILTINS
            or (full == f"numpy.{name}" and hasattr(jax.numpy, name))
        )
    if isinstance(call.func, cst.Attribute):
        owner = call.func.value
        is_update = isinstance(owner, cst.Subscript) and last_name(owner.value) == "at"
        return is_update or name in _ARRAY_METHODS
    if isinstance(call.func, cst.Call):  # As in `jax.grad(f)(x)`.
        return last_name(call.func.func) in _TRANSFORMATIONS
    bindings = [each for each in source.bindings(source.module) if each.value == name]
    owners = [source.parent(each) for each in bindings]
    return (
        len(owners) == 1
        and isinstance(owners[0], cst.FunctionDef)
        and all(is_jit(each.decorator) for each in owners[0].decorators)
    )


def is_jit(decorator: Any) -> bool:
    """Whether a decorator is `jit`, `jit(...)` or `partial(jit, ...)`."""
    if not isinstance(decorator, cst.Call):
        return last_name(decorator) == "jit"
    return "jit" in map(last_name, [decorator.func, *(each.value for each in decorator.args[:1])])


def is_literal(node: Any) -> bool:
    if isinstance(node, cst.UnaryOperation):
        return is_literal(node.expression)
    if isinstance(node, cst.Tuple):
        return all(is_literal(each.value) for each in node.elements)
    is_keyword = isinstance(node, cst.Name) and node.value in ("True", "False", "None")
    return is_keyword or isinstance(node, (cst.BaseNumber, cst.SimpleString))


def is_constant(source: Source, node: Any) -> bool:
    """Whether a node is a literal, or a name that the whole file binds once, to a literal."""
    if is_literal(node):
        return True
    values = (
        assigned_values(source, source.module, node.value) if isinstance(node, cst.Name) else []
    )
    return len(values) == 1 and is_literal(values[0])


def is_linear(node: Any) -> bool:
    """Whether an expression has a constant derivative.

    Computing such an expression where it is not chosen cannot make a NaN gradient.
    """
    if isinstance(node, cst.UnaryOperation):
        return is_linear(node.expression)
    if isinstance(node, cst.BinaryOperation):
        is_sum = isinstance(node.operator, (cst.Add, cst.Subtract))
        is_scaled = isinstance(node.operator, cst.Multiply) and (
            is_literal(node.left) or is_literal(node.right)
        )
        return (is_sum or is_scaled) and is_linear(node.left) and is_linear(node.right)
    return isinstance(node, (cst.Name, cst.Attribute, cst.BaseNumber))


def has_finite_derivative(source: Source, node: Any, scope: Any, seen: frozenset[str]) -> bool:
    """Whether an expression's derivative by the arguments of `scope` is always finite.

    Its variables are followed back to those arguments.
    """
    for call in source.all(cst.Call, node):
        if last_name(call.func) not in _FINITE_DERIVATIVES or not _is_pure(source, call):
            return False
    for operation in source.all(cst.BinaryOperation, node):
        if isinstance(operation.operator, cst.Power):
            if not isinstance(operation.right, cst.Integer):
                return False
        elif not isinstance(operation.operator, (cst.Add, cst.Subtract, cst.MatrixMultiply)):
            is_product = isinstance(operation.operator, cst.Multiply)
            if not (is_product or is_literal(operation.right)):
                return False
    names = {name.value for name in source.names(node)} - seen
    return all(variable_has_finite_derivative(source, name, scope, seen) for name in names)


def variable_has_finite_derivative(
    source: Source, name: str, scope: Any, seen: frozenset[str] = frozenset()
) -> bool:
    values = assigned_values(source, scope, name)
    if isinstance(scope, cst.FunctionDef) and name in parameters(scope):
        values = values[1:]
    return all(
        value is not None and has_finite_derivative(source, value, scope, seen | {name})
        for value in values
    )


def is_always_traced(source: Source, node: cst.CSTNode, depth: int = 4) -> bool:
    """Whether the code at `node` never runs on plain NumPy data, as far as the file shows."""
    for call in source.around(node, cst.Call):
        is_the_function = bool(call.args) and call.args[0] in source.around(node, cst.Arg)
        if is_the_function and last_name(call.func) in _TRANSFORMATIONS:
            return True
    functions = source.around(node, cst.FunctionDef)
    if any(is_jit(each.decorator) for function in functions for each in function.decorators):
        return True
    if not (functions and depth and source.is_script):
        return False
    name = functions[0].name
    uses = [each for each in source.all(cst.Name) if each.value == name.value and each is not name]
    return bool(uses) and all(is_always_traced(source, use, depth - 1) for use in uses)
