"""Small mistakes, made in a right answer one at a time."""

import ast
import copy
from collections.abc import Iterator

from grader.authoring.mutation import editing
from grader.authoring.mutation.editing import Variant, expression, last_name, replaced, statements
from grader.words import shorten

MOVED_OUT, SCALING_MOVED_OUT = "work outside the jit", "arithmetic outside the jit"

_OPERATORS: dict[type, type] = {
    **{ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult},
    **{ast.FloorDiv: ast.Mod, ast.Mod: ast.FloorDiv, ast.BitAnd: ast.BitOr, ast.BitOr: ast.BitAnd},
    **{ast.And: ast.Or, ast.Or: ast.And, ast.Eq: ast.NotEq, ast.NotEq: ast.Eq},
    **{ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt},
}
_PAIRS = ("min max", "minimum maximum", "argmin argmax", "sum mean", "floor ceil", "any all")
_OPPOSITES = {a: b for pair in map(str.split, _PAIRS) for a, b in (pair, pair[::-1])}
_WORK = {"sqrt", "exp", "log", "abs", "tanh", "minimum", "maximum", "clip", "diff", "cumsum"}
_WORK |= {"mean", "max", "min", "sum", "var", "where"}
_ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div)

# XLA drops a cast down and up again, but it keeps reduce_precision.
_NARROWED = """
def _narrowed(tree):
    import jax

    def narrow(leaf):
        kind = getattr(getattr(leaf, "dtype", None), "kind", "")
        if kind == "f":
            return jax.lax.reduce_precision(leaf, exponent_bits=8, mantissa_bits=10)
        return leaf.astype("int16").astype(leaf.dtype) if kind == "i" else leaf

    return jax.tree.map(narrow, tree)
"""


def mutants_of(source: str) -> Iterator[Variant]:
    module = ast.parse(source)
    for node in _running_nodes(module):
        for kind, new in _mistakes(node):
            told = f"`{shorten(ast.unparse(node), 50)}` as `{shorten(ast.unparse(new), 50)}`"
            yield Variant(kind, node.lineno, told, replaced(module, node, new))
    for function in filter(editing.jit_decorator, editing.functions(module)):
        yield from _in_lower_precision(module, function)
        if editing.mentions_of("jit", module) == 1:  # Or else another jit may cover the step.
            yield from _last_step_outside(module, function)


def _running_nodes(node: ast.AST) -> Iterator[ast.expr]:
    """Expressions, but for those in decorators, annotations and error messages."""
    for field, value in ast.iter_fields(node):
        if field not in ("decorator_list", "annotation", "returns", "exc", "msg"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.expr):
                    yield child
                if isinstance(child, ast.AST):
                    yield from _running_nodes(child)


def _mistakes(node: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    match node:
        case ast.Constant(value=bool(value)):
            yield "constant", ast.Constant(not value)
        case ast.Constant(value=int(value)):
            yield from (("off by one", expression(f"{value + step}")) for step in (1, -1))
        case ast.Constant(value=float(value)):
            yield "constant", ast.Constant(value * 1.01 or 1.0)
        case ast.Attribute(attr="inf") | ast.Call(ast.Name("float"), [ast.Constant("inf")]):
            yield from (("sentinel", ast.Constant(size)) for size in (1e9, 1e20))
        case ast.Call(ast.Name("float"), [ast.Constant("-inf")]):
            yield from (("sentinel", expression(size)) for size in ("-1e9", "-1e20"))
        case ast.Attribute(attr=name) if name in _OPPOSITES:
            yield "operator", ast.Attribute(node.value, _OPPOSITES[name], ast.Load())
        case ast.UnaryOp(operand=operand) if not isinstance(operand, ast.Constant):
            yield "operator", operand
        case ast.Compare(ops=[op]) if type(op) in _OPERATORS:
            yield "operator", ast.Compare(node.left, [_OPERATORS[type(op)]()], node.comparators)
        case ast.BinOp(op=op) | ast.BoolOp(op=op) if type(op) in _OPERATORS:
            changed = copy.copy(node)
            changed.op = _OPERATORS[type(op)]()
            yield "operator", changed
            if isinstance(node, ast.BinOp) and isinstance(op, ast.Div):
                yield "epsilon", ast.BinOp(node.left, op, _padded(node.right))
        case ast.Call():
            yield from _mistaken_calls(node)


def _mistaken_calls(call: ast.Call) -> Iterator[tuple[str, ast.expr]]:
    name = last_name(call.func)
    if name in ("where", "select") and len(call.args) == 3:
        yield from (("dropped mask", side) for side in call.args[1:])
    elif name in ("sqrt", "log", "rsqrt") and call.args:
        yield "epsilon", ast.Call(call.func, [_padded(call.args[0])], call.keywords)
    elif name == "abs" and call.args:
        yield "operator", call.args[0]
    elif name == "len":
        yield "off by one", ast.BinOp(call, ast.Sub(), ast.Constant(1))
    kept = [each for each in call.keywords if each.arg == "where"]
    if kept:
        others = [each for each in call.keywords if each not in kept]
        yield "dropped mask", ast.Call(call.func, call.args, others)


def _padded(node: ast.expr) -> ast.expr:
    return ast.BinOp(node, ast.Add(), ast.Constant(1e-8))


def _in_lower_precision(module: ast.Module, function: ast.FunctionDef) -> Iterator[Variant]:
    for name in editing.traced_parameters(function):
        body = [*statements(f"{name} = _narrowed({name})"), *function.body]
        new = [*statements(_NARROWED), editing.altered(function, body=body)]
        told = f"`{name}` in 16 bits"
        yield Variant("lower precision", function.lineno, told, replaced(module, function, *new))


def _last_step_outside(module: ast.Module, function: ast.FunctionDef) -> Iterator[Variant]:
    last = function.body[-1]
    if not isinstance(last, ast.Return) or not last.value or _returns(function) > 1:
        return
    split = _split(last.value)
    if not split:
        return
    kind, operands, step = split
    body = [*function.body[:-1], ast.Return(ast.Tuple(operands, ast.Load()))]
    inner = editing.altered(function, name="_all_but_the_last_step", body=body)
    for library in ("jax.numpy", "numpy"):
        outer = statements(
            f"def {function.name}(*args, **kwargs):\n"
            f"    import {library} as library\n"
            f"    parts = [*map(library.asarray, {inner.name}(*args, **kwargs))]\n"
            f"    return {step}"
        )
        told = f"its last operation done by {library}, after the jit"
        yield Variant(kind, last.lineno, told, replaced(module, function, inner, *outer))


def _returns(function: ast.FunctionDef) -> int:
    """Those of nested functions aside."""
    own = (node for node in function.body if not isinstance(node, ast.FunctionDef))
    return sum(isinstance(each, ast.Return) for node in own for each in ast.walk(node))


def _split(result: ast.expr) -> tuple[str, list[ast.expr], str] | None:
    """The operands of an expression's last operation, and that operation on `parts`."""
    if isinstance(result, ast.BinOp):
        step = ast.BinOp(expression("parts[0]"), result.op, expression("parts[1]"))
        kind = SCALING_MOVED_OUT if isinstance(result.op, _ARITHMETIC) else MOVED_OUT
        return kind, [result.left, result.right], ast.unparse(step)
    if not isinstance(result, ast.Call) or not isinstance(result.func, ast.Attribute):
        return None
    if result.func.attr not in _WORK or any(map(_has_a_name, result.keywords)):
        return None
    is_method = last_name(result.func.value) not in ("jnp", "numpy")
    operands = [result.func.value, *result.args] if is_method else result.args
    passed = [f"parts[{at}]" if _has_a_name(o) else ast.unparse(o) for at, o in enumerate(operands)]
    passed += map(ast.unparse, result.keywords)
    kind = SCALING_MOVED_OUT if result.func.attr in ("sum", "mean") else MOVED_OUT
    return kind, operands, f"library.{result.func.attr}({', '.join(passed)})"


def _has_a_name(node: ast.AST) -> bool:
    return any(isinstance(each, ast.Name) for each in ast.walk(node))
