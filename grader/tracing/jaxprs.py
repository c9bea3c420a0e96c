"""Questions about a whole jaxpr, nested bodies included."""

import ast
from collections import Counter
from collections.abc import Iterator
from typing import Any

from grader.tracing import jax_equations, source
from grader.tracing.places import Place, first_user_place, is_user_file


def equation_place(equation: Any) -> Place | None:
    return first_user_place(jax_equations.equation_places(equation))


def all_equations(jaxpr: Any, _seen: set[int] | None = None) -> Iterator[Any]:
    """Yield each equation once, even where one body is called many times."""
    seen = set() if _seen is None else _seen
    for equation in jax_equations.open_jaxpr(jaxpr).eqns:
        yield equation
        for inner in jax_equations.inner_jaxprs(equation):
            if id(inner) not in seen:
                seen.add(id(inner))
                yield from all_equations(inner, seen)


def program_size(jaxpr: Any, _known: dict[int, int] | None = None) -> int:
    """The number of equations once calls are inlined and `unroll=` is applied."""
    known = {} if _known is None else _known
    jaxpr = jax_equations.open_jaxpr(jaxpr)
    if id(jaxpr) not in known:
        known[id(jaxpr)] = sum(
            1
            + jax_equations.body_copies(equation)
            * sum(program_size(inner, known) for inner in jax_equations.inner_jaxprs(equation))
            for equation in jaxpr.eqns
        )
    return known[id(jaxpr)]


def busiest_place(jaxpr: Any, sample: int = 200) -> Place | None:
    """The user's loop, or else line, that recorded the most of an even sample of equations."""
    equations = list(all_equations(jaxpr))
    weights: Counter[Place] = Counter()
    for equation in equations[:: max(1, len(equations) // sample)]:
        place = _loop_around(equation) or equation_place(equation)
        if place:
            weights[place] += jax_equations.body_copies(equation)
    return weights.most_common(1)[0][0] if weights else None


def _loop_around(equation: Any) -> Place | None:
    for place in jax_equations.equation_places(equation):
        nodes = source.enclosing(place) if is_user_file(place.file) else []
        for node in reversed(nodes):
            if isinstance(node, (ast.For, ast.While)):
                return Place(place.file, node.lineno)
            if isinstance(node, ast.FunctionDef):
                break
    return None
