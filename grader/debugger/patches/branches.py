"""Rules that turn Python's choices and loops into `jnp.where`, `lax.cond` and `lax.while_loop`."""

import re
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import libcst as cst

from grader.debugger.findings import Finding, Remedy
from grader.debugger.patches import analysis
from grader.debugger.patches.patch import CandidatePatch, Rewrite, first_of
from grader.debugger.patches.syntax import Source, expression, last_name, statement

_NEEDS = ["jax", "jax.numpy"]
_LOOP_NAMES = frozenset({"keep_going", "one_pass", "loop_state"})


@dataclass(frozen=True)
class _Choice:
    """A test and its two sides. A side is an expression's text, or a further choice."""

    test: str
    one: "_Choice | str"
    other: "_Choice | str"


@dataclass(frozen=True)
class _Branching:
    """Some Python that chooses, and how to write it again once each choice has been spelt."""

    nodes: list[Any]
    choices: list[_Choice]
    before: str
    after: Callable[[list[str]], str]
    edits: Callable[[list[str]], dict[Any, Any]]


def choose(source: Source, finding: Finding, remedy: Remedy) -> Iterator[CandidatePatch]:
    for branching in _branchings(source, finding.line):
        # Both sides are traced, so an effect on either would happen whichever is taken.
        if not any(analysis.effect_in(source, node) for node in branching.nodes):
            yield from _forms(source, finding, branching)
    for logic in source.on_line(finding.line, cst.BooleanOperation)[:1]:
        # `a or b` may be meant to give `b`, so both must be tests.
        is_chosen_by = getattr(source.parent(logic), "test", None) is logic
        if _is_a_test(logic) and not is_chosen_by and not analysis.effect_in(source, logic):
            new = _condition(source, logic)
            yield CandidatePatch(
                source.edited({logic: expression(new)}, ["jax.numpy"]),
                analysis.unknown_call_condition(source, logic),
                Rewrite(f"return ({source.code(logic)})", f"return {new}"),
            )


def _forms(source: Source, finding: Finding, branching: _Branching) -> Iterator[CandidatePatch]:
    """`where` computes both sides, so it is for those that cannot make a gradient NaN."""
    jnp = source.alias("jax.numpy")
    sides = [side for choice in branching.choices for side in _sides(choice)]
    condition = first_of(
        *(analysis.unknown_call_condition(source, node) for node in branching.nodes),
        *(_derivative_condition(source, branching.nodes[0], c) for c in branching.choices),
        *(_in_place_condition(source, finding, node) for node in branching.nodes),
    )

    def spelt(form: str, *, as_floats: bool = False) -> list[str]:
        return [_spell(choice, form, as_floats) for choice in branching.choices]

    where = spelt(f"{jnp}.where({{}}, {{}}, {{}})")
    with_where = source.edited(branching.edits(where), ["jax.numpy"])
    is_linear = all(analysis.is_linear(expression(side)) for side in sides)
    for as_floats in (False, True):  # A side that is `0` may stand beside a float.
        cond = spelt("jax.lax.cond({}, lambda: {}, lambda: {})", as_floats=as_floats)
        # `cond` is refused unless both sides have one shape and dtype, which `where` needs too.
        with_cond = f"import jax\n{branching.after(cond)}"
        if is_linear:
            rewrite = Rewrite(branching.before, branching.after(where), with_cond)
            yield CandidatePatch(with_where, condition, rewrite)
        else:
            needs = _NEEDS if f"{jnp}." in "".join(cond) else ["jax"]
            text = source.edited(branching.edits(cond), needs)
            yield CandidatePatch(text, condition, Rewrite(branching.before, with_cond))
    broadcast = "both sides may be broadcast to one shape and dtype, and have finite derivatives"
    yield CandidatePatch(with_where, broadcast)


def _spell(choice: "_Choice | str", form: str, as_floats: bool) -> str:
    if isinstance(choice, str):
        return f"{choice}.0" if as_floats and re.fullmatch(r"-?\d+", choice) else choice
    sides = (_spell(side, form, as_floats) for side in (choice.one, choice.other))
    return form.format(choice.test, *sides)


def _sides(choice: "_Choice | str") -> list[str]:
    return [choice] if isinstance(choice, str) else [*_sides(choice.one), *_sides(choice.other)]


def _derivative_condition(source: Source, node: Any, choice: _Choice) -> str | None:
    """Python gives no gradient to a value that only the other side reads. JAX gives it 0, and 0
    times an infinite derivative is NaN, even under `cond`."""
    read = [
        {name.value for name in source.all(cst.Name, expression(side))} for side in _sides(choice)
    ]
    for name in sorted(set.union(*read) - set.intersection(*read)):
        if not analysis.variable_has_finite_derivative(source, name, source.scope_of(node)):
            return f"`{name}` has a finite derivative where it is not chosen"
    return None


def _in_place_condition(source: Source, finding: Finding, node: Any) -> str | None:
    immutable = {v.expression for v in finding.values if v.kind in ("traced", "jax", "number")}
    for update in source.all(cst.AugAssign, node):
        if source.code(update.target) not in immutable:
            return f"nothing else refers to `{source.code(update.target)}`, which changes in place"
    return None


def _branchings(source: Source, line: int) -> Iterator[_Branching]:
    for node in source.on_line(line, cst.If):
        is_first = not isinstance(source.parent(node), cst.If)
        if is_first and node.test in source.on_line(line, type(node.test)):
            yield from _of_a_statement(source, node)
    for inline in source.on_line(line, cst.IfExp):
        sides = source.code(inline.body), source.code(inline.orelse)
        yield _of_an_expression(source, inline, _Choice(_condition(source, inline.test), *sides))
    for call in source.on_line(line, cst.Call):
        sign = {"builtins.max": ">", "builtins.min": "<"}.get(source.full_name(call.func))
        if sign and len(call.args) == 2 and not call.args[1].keyword:
            # Python keeps the first at a tie or a NaN, where `jnp.maximum` does not.
            first, second = (source.operand(each.value) for each in call.args)
            yield _of_an_expression(
                source, call, _Choice(f"{second} {sign} {first}", second, first)
            )


def _of_an_expression(source: Source, node: Any, choice: _Choice) -> _Branching:
    return _Branching(
        [node],
        [choice],
        f"return ({source.code(node)})",
        lambda spelt: f"return {spelt[0]}",
        lambda spelt: {node: expression(spelt[0])},
    )


def _of_a_statement(source: Source, node: cst.If) -> Iterator[_Branching]:
    """Each side may only assign names, or only return."""
    block = source.parent(node)
    following = block.body[block.body.index(node) + 1 :][:1]
    assigned, gone = _assignments(source, node), []
    if assigned:
        openings = [f"{name} = " for name in assigned]
        choices, ending = list(assigned.values()), f"\nreturn {', '.join(assigned)}"
    else:
        returned = _returned(source, node, None)
        if not returned and following:
            returned, gone = _returned(source, node, _only_return(source, following)), following
        if not returned:
            return
        openings, choices, ending = ["return "], [returned], ""

    def lines(spelt: list[str]) -> list[str]:
        return [opening + value for opening, value in zip(openings, spelt, strict=True)]

    def edits(spelt: list[str]) -> dict[Any, Any]:
        comments = [c for each in (node, *gone) for c in source.all(cst.Comment, each)]
        blank = [line for line in node.leading_lines if not line.comment]
        above = [*blank, *(cst.EmptyLine(comment=each) for each in comments)]
        first, *rest = map(statement, lines(spelt))
        return {node: [first.with_changes(leading_lines=above), *rest], **dict.fromkeys(gone)}

    before = textwrap.dedent("".join(source.code(each) for each in (node, *gone))) + ending
    yield _Branching(
        [node, *gone], choices, before, lambda spelt: "\n".join(lines(spelt)) + ending, edits
    )


def _returned(source: Source, node: Any, otherwise: str | None) -> Any:
    if not isinstance(node, cst.If):
        return _only_return(source, node.body.body) if node else otherwise
    one, other = _only_return(source, node.body.body), _returned(source, node.orelse, otherwise)
    return _Choice(_condition(source, node.test), one, other) if one and other else None


def _only_return(source: Source, lines: Any) -> str | None:
    parts = [part for line in lines for part in _parts(line)]
    value = parts[0].value if len(parts) == 1 and isinstance(parts[0], cst.Return) else None
    return source.code(value) if value and not isinstance(value, cst.Tuple) else None


def _parts(line: Any) -> Any:
    return line.body if isinstance(line, cst.SimpleStatementLine) else [line]


def _assignments(source: Source, node: cst.If) -> dict[str, Any]:
    values = _assigned(source, node)
    read = {name.value for name in source.names(node)}
    tested = {n.value for each in source.all(cst.If, node) for n in source.names(each.test)}
    # With several, one would change what the next reads.
    if not values or (
        len(values) > 1 and not _are_independent(source, node, set(values), tested & read)
    ):
        return {}
    return values


def _are_independent(source: Source, node: cst.If, assigned: set[str], tested: set[str]) -> bool:
    steps: list[Any] = [*source.all(cst.Assign, node), *source.all(cst.AugAssign, node)]
    return assigned.isdisjoint(tested) and all(
        {n.value for n in source.names(step.value)} & assigned <= source.bound_in(step)
        for step in steps
    )


def _assigned(source: Source, node: Any) -> dict[str, Any] | None:
    """Each name's value after an `if`, an `else` or nothing. None if it does anything more."""
    if node is None:
        return {}
    values: dict[str, str] = {}
    for part in (part for line in node.body.body for part in _parts(line)):
        if isinstance(part, cst.Assign) and len(part.targets) == 1:
            target, value = part.targets[0].target, source.code(part.value)
        elif isinstance(part, cst.AugAssign):
            sign = source.code(part.operator).strip().removesuffix("=")
            target, value = (
                part.target,
                f"{source.code(part.target)} {sign} {source.operand(part.value)}",
            )
        else:
            return None
        if not isinstance(target, cst.Name) or target.value in values:
            return None
        values[target.value] = value
    if not isinstance(node, cst.If):
        return values
    others = _assigned(source, node.orelse)
    if others is None:
        return None
    return {
        name: _Choice(_condition(source, node.test), values.get(name, name), others.get(name, name))
        for name in values | others
    }


def _is_a_test(node: Any) -> bool:
    if isinstance(node, cst.BooleanOperation):
        return _is_a_test(node.left) and _is_a_test(node.right)
    return isinstance(node, cst.Comparison) or isinstance(getattr(node, "operator", None), cst.Not)


def _condition(source: Source, test: Any) -> str:
    """The logical functions, and not `&` and `~`, since an operand may be a number or a bool."""
    jnp = source.alias("jax.numpy")
    if isinstance(test, cst.BooleanOperation):
        sides = ", ".join(_condition(source, side) for side in (test.left, test.right))
        return f"{jnp}.logical_{'and' if isinstance(test.operator, cst.And) else 'or'}({sides})"
    if isinstance(test, cst.UnaryOperation) and isinstance(test.operator, cst.Not):
        return f"{jnp}.logical_not({_condition(source, test.expression)})"
    if isinstance(test, cst.Comparison) and len(test.comparisons) > 1:
        lefts = [test.left, *(each.comparator for each in test.comparisons)]
        links = (
            source.code(a) + source.code(b) for a, b in zip(lefts, test.comparisons, strict=False)
        )
        return " & ".join(f"({link})" for link in links)
    is_cast = isinstance(test, cst.Call) and last_name(test.func) == "bool"
    return source.code(test.args[0].value if is_cast else test)


def stage_the_loop(source: Source, finding: Finding, remedy: Remedy) -> Iterator[CandidatePatch]:
    """A `while` that only assigns names, as `lax.while_loop`."""
    for loop in source.on_line(finding.line, cst.While)[-1:]:
        steps = [part for line in loop.body.body for part in _parts(line)]
        targets = [
            s.targets[0].target if isinstance(s, cst.Assign) else getattr(s, "target", None)
            for s in steps
        ]
        used = {name.value for name in source.names(source.module)}
        if (
            loop.orelse
            or analysis.effect_in(source, loop)
            or used & _LOOP_NAMES
            or not all(isinstance(t, (cst.Name, cst.Tuple)) for t in targets)
        ):
            continue
        scope = source.scope_of(loop)
        before = {
            n.value for n in source.bindings(scope) if source.line_of(n) < source.line_of(loop)
        }
        carried = ", ".join(sorted(source.bound_in(loop.body) & before))
        state = f"({carried})" if "," in carried else carried
        opening = f"(loop_state):\n    {carried} = loop_state\n    return "
        test = statement(f"def keep_going{opening}{_condition(source, loop.test)}")
        step = statement(f"def one_pass{opening}{carried}")
        unpack, give_back = step.body.body
        step = step.with_deep_changes(step.body, body=[unpack, *loop.body.body, give_back])
        call = statement(f"{carried} = jax.lax.while_loop(keep_going, one_pass, {state})")
        comments = [
            cst.EmptyLine(comment=c)
            for c in source.all(cst.Comment, getattr(loop.body, "header", loop.test))
        ]
        test = test.with_changes(leading_lines=[*loop.leading_lines, *comments])
        spaced = [
            each.with_changes(leading_lines=[cst.EmptyLine(indent=False)]) for each in (step, call)
        ]
        yield CandidatePatch(
            source.edited({loop: [test, *spaced]}, _NEEDS),
            analysis.unknown_call_condition(source, loop)
            or "you never take `jax.grad` through this loop, which `while_loop` does not allow",
        )
