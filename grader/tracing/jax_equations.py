"""Read a finished jaxpr and its equations, whose layout differs between JAX's versions."""

from collections.abc import Iterator
from types import CodeType
from typing import Any

from grader.tracing.compat import reads_internals
from grader.tracing.places import Place, is_user_file


def open_jaxpr(jaxpr: Any) -> Any:
    """The jaxpr inside a ClosedJaxpr. From JAX 0.12 the two are one class."""
    return getattr(jaxpr, "jaxpr", jaxpr)


def is_literal(atom: Any) -> bool:
    return hasattr(atom, "val")


def is_ref(atom: Any) -> bool:
    return hasattr(atom.aval, "inner_aval")


def inner_jaxprs(equation: Any) -> Iterator[Any]:
    for value in equation.params.values():
        for item in value if isinstance(value, (tuple, list)) else (value,):
            if hasattr(open_jaxpr(item), "eqns"):
                yield open_jaxpr(item)


def equation_places(equation: Any) -> Iterator[Place]:
    """The stack that recorded an equation, innermost first. Empty where JAX kept none."""
    traceback = getattr(getattr(equation, "source_info", None), "traceback", None)
    for frame in getattr(traceback, "frames", ()):
        yield Place(frame.file_name, frame.line_num)


def equation_instruction(equation: Any) -> tuple[CodeType, int] | None:
    """The user's code that recorded an equation, and the offset of the instruction in it."""
    traceback = getattr(getattr(equation, "source_info", None), "traceback", None)
    frames = zip(*traceback.raw_frames(), strict=True) if traceback else ()
    return next(((code, at) for code, at in frames if is_user_file(code.co_filename)), None)


def equation_scopes(equation: Any) -> str:
    """The `jax.named_scope` names that were open around an equation."""
    return str(getattr(getattr(equation, "source_info", None), "name_stack", ""))


def body_copies(equation: Any) -> int:
    """How many times the compiler receives an equation's body."""
    if equation.primitive.name != "scan":
        return 1
    length = max(equation.params.get("length", 1), 1)
    # Newer versions spell "unroll completely" as 0.
    return min(equation.params.get("unroll", 1) or length, length)


@reads_internals
def traced_program(outcome: Any) -> tuple[Any, list[Any]]:
    """The jaxpr and the constants in what `proceed()` returned."""
    jaxpr = outcome[0].params["jaxpr"]
    return jaxpr, [*outcome[0].consts, *_constants(jaxpr)]


def _constants(jaxpr: Any) -> Iterator[Any]:
    yield from getattr(jaxpr, "consts", ())
    for equation in open_jaxpr(jaxpr).eqns:
        if equation.primitive.name == "jit":
            yield from getattr(equation.params["jaxpr"], "consts", ())


def evaluate(equation: Any, operands: list[Any]) -> list[Any]:
    primitive = equation.primitive
    params = primitive.get_bind_params(equation.params)
    functions, params = params if isinstance(params, tuple) else ((), params)  # Before JAX 0.10.
    results = primitive.bind(*functions, *operands, **params)
    return list(results) if primitive.multiple_results else [results]


def scan_layout(equation: Any) -> tuple[int, int]:
    """How many of a scan's operands are constants, and how many of the next are the carry."""
    body = open_jaxpr(equation.params["jaxpr"])
    if "num_carry" in equation.params:
        return equation.params["num_consts"], equation.params["num_carry"]

    # Newer versions do not say. What is scanned over, or stacked, has one more axis outside.
    def same_rank(outer: Any, inner: Any) -> int:
        return sum(a.aval.ndim == b.aval.ndim for a, b in zip(outer, inner, strict=True))

    carried = same_rank(equation.outvars, body.outvars)
    return same_rank(equation.invars, body.invars) - carried, carried


def is_backward(equation: Any) -> bool:
    return "transpose(" in equation_scopes(equation)


def source_file(jaxpr: Any) -> str:
    """The file of the function that was traced."""
    return getattr(getattr(jaxpr, "debug_info", None), "func_filename", None) or ""
