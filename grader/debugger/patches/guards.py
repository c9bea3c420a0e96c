"""The double `where`, which keeps a masked operation's NaN out of the gradient."""

import ast
from collections.abc import Iterator
from typing import Any

import libcst as cst

from grader.debugger.findings import Finding, Remedy
from grader.debugger.patches import analysis
from grader.debugger.patches.functions import ELEMENTWISE
from grader.debugger.patches.patch import CandidatePatch
from grader.debugger.patches.syntax import Source, expression, last_name

# The derivative of these is not finite at 1.
_UP_TO_ONE = frozenset({"arcsin", "arccos", "arctanh"})


def guard_the_operation(
    source: Source, finding: Finding, remedy: Remedy
) -> Iterator[CandidatePatch]:
    """Rewrite `where(c, sqrt(x), 0)` as `where(c, sqrt(where(c, x, 1.0)), 0)`, of equal value."""
    on_the_line: list[Any] = [
        *source.on_line(finding.line, cst.Call),
        *source.on_line(finding.line, cst.BinaryOperation),
    ]
    for operation in on_the_line:
        if ast.unparse(ast.parse(f"({source.code(operation)})")) != finding.expression:
            continue
        operand, side = _risky_operand(operation), _side_of_a_where(source, operation)
        if operand is None or side is None:
            continue
        where = source.parent(side)
        test = where.args[0].value
        harmless = "0.5" if last_name(getattr(operation, "func", None)) in _UP_TO_ONE else "1.0"
        choices = [source.code(operand.with_changes(lpar=[], rpar=[])), harmless]
        one, other = choices if side is where.args[1] else reversed(choices)
        guarded = f"{source.code(where.func)}({source.code(test)}, {one}, {other})"
        yield CandidatePatch(
            source.edited({operand: expression(guarded)}),
            analysis.unknown_call_condition(source, test),
        )


def _risky_operand(operation: Any) -> Any:
    if isinstance(operation, cst.Call):
        is_elementwise = last_name(operation.func) in ELEMENTWISE and len(operation.args) == 1
        return operation.args[0].value if is_elementwise else None
    return operation.right if isinstance(operation.operator, cst.Divide) else operation.left


def _side_of_a_where(source: Source, node: Any) -> cst.Arg | None:
    """The side of a `where` that holds `node`, if only elementwise steps lie between the two."""
    parent = source.parent(node)
    if isinstance(parent, (cst.BinaryOperation, cst.UnaryOperation)):
        is_elementwise = not isinstance(parent.operator, cst.MatrixMultiply)
        return _side_of_a_where(source, parent) if is_elementwise else None
    if not isinstance(parent, cst.Arg) or parent.keyword:
        return None
    call = source.parent(parent)
    name = source.full_name(getattr(call, "func", None)).removeprefix("jax.numpy.")
    if name == "where" and len(call.args) == 3 and parent is not call.args[0]:
        return parent
    return _side_of_a_where(source, call) if name in ELEMENTWISE else None
