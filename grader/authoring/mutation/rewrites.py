"""Other ways to write a right answer, which are right too."""

import ast
import re
from collections.abc import Iterator

from grader.authoring.mutation import editing
from grader.authoring.mutation.editing import Variant, altered, expression, replaced, statements
from grader.course.tasks import Task
from grader.judge.course_code import names_defined

HELPER_DONATION = "donation in a helper"

_BEHIND_A_WRAPPER = ("a jitted helper", "keyword calls")

_CONVERTED = """
import jax as _jax
import numpy as _numpy

_unconverted = {name}


def {name}(*args, **kwargs):
    def convert(leaf):
        if not isinstance(leaf, _jax.Array) or isinstance(leaf, _jax.core.Tracer):
            return leaf
        if _jax.dtypes.issubdtype(leaf.dtype, _jax.dtypes.prng_key):
            return leaf
        return {conversion}

    return _jax.tree.map(convert, _unconverted(*args, **kwargs))
"""
# A task that speaks of these needs a result that JAX can go on with.
_STAYS_IN_JAX = re.compile(
    r"caller's\W+(jax\.)?jit|grad\b|vmap|shard|replicated|to\s+the\s+host", re.IGNORECASE
)


def rewrites_of(source: str, task: Task) -> Iterator[Variant]:
    module = ast.parse(source)
    may_donate = "donat" not in (task.statement + source).lower()
    for function in editing.functions(module):
        decorator = editing.jit_decorator(function)
        if decorator:
            for kind, new in _rewritten(function, decorator, task, may_donate=may_donate):
                if kind in _BEHIND_A_WRAPPER and not _is_only_called(function.name, module):
                    continue  # `f.lower` and `export(f)` need the jitted function itself.
                told = f"{function.name} with {kind}"
                yield Variant(kind, function.lineno, told, replaced(module, function, *new))
    if editing.mentions_of("jit", module) and not _STAYS_IN_JAX.search(task.statement):
        conversions = {"NumPy": "_numpy.asarray(leaf)"}
        # A driver may feed a result back in, where a Python number has another type.
        if "dtype" not in task.statement and "call" not in names_defined(task, "driver.py"):
            conversions["Python"] = "_numpy.asarray(leaf) if leaf.ndim else leaf.item()"
        for name, conversion in conversions.items():
            added = _CONVERTED.format(name=task.id, conversion=conversion)
            yield Variant("conversion", 1, f"its result as {name} values", source + added)


def _is_only_called(name: str, module: ast.Module) -> bool:
    called = {node.func for node in ast.walk(module) if isinstance(node, ast.Call)}
    return all(node in called for node in ast.walk(module) if getattr(node, "id", "") == name)


def _rewritten(
    function: ast.FunctionDef, decorator: ast.expr, task: Task, *, may_donate: bool
) -> Iterator[tuple[str, list[ast.stmt]]]:
    given, names = function.args, editing.parameters(function)
    assignment = statements(f"{function.name} = ({ast.unparse(decorator)})({function.name})")
    yield "jit called, and not a decorator", [altered(function, decorator_list=[]), *assignment]
    if given.vararg or given.kwarg or given.posonlyargs:
        return
    helper = altered(function, name=f"_jitted_{function.name}")
    by_keyword = [f"{name}={name}" for name in names]
    by_position = names[: len(given.args)] + by_keyword[len(given.args) :]
    for kind, passed in zip(_BEHIND_A_WRAPPER, (by_position, by_keyword), strict=True):
        body = statements(f"return {helper.name}({', '.join(passed)})")
        yield kind, [helper, altered(function, decorator_list=[], body=body)]
    inner = statements(f"def _body({', '.join(by_keyword)}): pass")[0]
    assert isinstance(inner, ast.FunctionDef)
    run = statements("import jax as _jax\nreturn _jax.checkpoint(_body)()")
    if "flax.nnx" not in task.libraries:  # There a module that is closed over cannot be changed.
        yield "jax.checkpoint", [altered(function, body=[altered(inner, body=function.body), *run])]
    if may_donate and (traced := editing.traced_parameters(function)):
        options = [*getattr(decorator, "keywords", ())]
        options.append(ast.keyword("donate_argnames", expression(repr(tuple(traced)))))
        jit = next(node for node in ast.walk(decorator) if editing.last_name(node) == "jit")
        call = ast.Call(expression(ast.unparse(jit)), [expression(function.name)], options)
        donating = statements(f"{function.name} = {ast.unparse(call)}")
        kind = "donation" if function.name == task.id else HELPER_DONATION
        yield kind, [altered(function, decorator_list=[]), *donating]
