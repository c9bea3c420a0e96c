"""Errors from scan, while_loop, fori_loop, cond and switch."""

import ast
import inspect
import re
from typing import Any

from grader.debugger.errors.failure import Failure
from grader.debugger.findings import Finding, Remedy, Value, finding
from grader.tracing import jax_frames, source
from grader.tracing.places import Place, is_user_file
from grader.tracing.signature import positional_names

_CARRY = re.compile(r"input carry (?:component )?(\S+) (?:has type|is an?) ")
_TYPES = re.compile(r"has type ~?(\w+)\[([\d,]*)\].*? has type ~?(\w+)\[([\d,]*)\]")
# The same, with the mesh axes that split each size, and those that it varies over in a shard_map.
_WHOLE_TYPE = r"~?(\w+\[[^\]]*\](?:\{[^}]*\})?)"
_WHOLE_TYPES = re.compile(rf"has type {_WHOLE_TYPE}.*? has type {_WHOLE_TYPE}")
_MESH_AXES = re.compile(r"@(?:\w+|\([^)]*\))|\{[^}]*\}")
_BODY_POSITION = {"fori_loop": 2, "while_loop": 1}


def _function(failure: Failure, node: ast.expr | None, *local_names: str) -> Any:
    """A function that was passed to the failing call."""
    found = jax_frames.local_named(failure.inner_frames, *local_names)
    return found if callable(found) else source.look_up(node, failure.site.names)


def _user_node(function: Any) -> tuple[str, source.Function] | None:
    function = inspect.unwrap(getattr(function, "func", function)) if callable(function) else None
    code = getattr(function, "__code__", None)
    node = code and is_user_file(code.co_filename) and source.function_node(code)
    return (code.co_filename, node) if code and node else None


def _result_place(function: Any, path: str = "") -> Place | None:
    """Where a function computes the part of its result at `path`, or else where it returns."""
    found = _user_node(function)
    if not found:
        return None
    file, node = found
    returns = [n for n in source.own_nodes(node) if isinstance(n, ast.Return)]
    names = [re.findall(r"\w+", path or "_")[-1]]
    if returns and (position := re.fullmatch(r"\w+\[(\d+)\]", path)):
        names += _name_returned_at(returns[-1].value, int(position[1]))
    made = [line for n in names for line in source.assignments(node, n, node.end_lineno or 0)]
    computed = [line for line in made if not isinstance(getattr(line, "value", None), ast.Name)]
    lines = [*computed, *returns[::-1], node]
    return Place(file, next(line.lineno for line in lines if hasattr(line, "lineno")))


def _name_returned_at(result: ast.expr | None, position: int) -> list[str]:
    parts = getattr(result, "elts", [])
    if parts and isinstance(parts[0], ast.Tuple):  # scan's (carry, output)
        parts = parts[0].elts
    return [part.id for part in parts[position : position + 1] if isinstance(part, ast.Name)]


def _loop(failure: Failure) -> tuple[str, Any]:
    """The loop that failed, and its body."""
    loop = next((n for n in _BODY_POSITION if n in failure.functions_entered), "scan")
    call, position = failure.site.node, _BODY_POSITION.get(loop, 0)
    passed = call.args[position : position + 1] if isinstance(call, ast.Call) else []
    return loop, _function(failure, next(iter(passed), None), "f" if loop == "scan" else "body_fun")


def in_the_bodys_words(failure: Failure, path: str | None) -> str | None:
    """A loop's `init` or `xs`, under the name that its body gives it."""
    if path and (operand := re.match(r"operands\[(\d+)\]", path)):  # those of cond and switch
        passed = failure.arguments.get(operand[0])
        return path.replace(operand[0], passed.id) if isinstance(passed, ast.Name) else path
    if not path or not failure.functions_entered & {"scan", *_BODY_POSITION}:
        return path
    loop, body = _loop(failure)
    if not _user_node(body):
        return path
    first, second = positional_names(body, 2)
    carry = second if loop == "fori_loop" else first
    return re.sub(r"^(init_val|init|xs)\b", lambda m: second if m[0] == "xs" else carry, path)


def _start_place(failure: Failure) -> Place:
    """Where the loop's first carry is made."""
    site = failure.site
    start = failure.arguments.get("init") or failure.arguments.get("init_val")
    name = getattr(start, "id", "")
    made = source.assignments(source.scope_at(site.place), name, site.line - 1)
    return Place(site.place.file, getattr(made[0], "lineno", site.line)) if made else site.place


def carry_mismatch(failure: Failure) -> Finding:
    loop, body = _loop(failure)
    path = stated[1] if (stated := _CARRY.search(failure.message)) else None
    if path and loop == "fori_loop":  # JAX wraps the user's carry in a tuple with the counter.
        own = positional_names(body, 2)[1] if callable(body) else "carry"
        path = re.sub(r"^loop_carry\[\d\]", own, path)
    subject = f"`{path}`" if path else "The carry"
    rule = f"`{loop}` traces its body once, so the carry must come out just as it went in."
    place = _result_place(body, path or "") or failure.site.place
    if failure.says("must be a pair"):
        why = "`scan`'s body must return two things: the new carry, and this step's output."
        fix = "end it with `return carry, output`, using `None` if there is no output."
    elif shardings := _differing_shardings(failure):
        why = f"{rule} {subject} goes in as {shardings[0]} and comes out as {shardings[1]}."
        place, fix = (
            _start_place(failure),
            f"start it with its final type: {_how_to_get(shardings)}",
        )
    elif types := _TYPES.search(_MESH_AXES.sub("", failure.message)):
        before, after = f"{types[1]}[{types[2]}]", f"{types[3]}[{types[4]}]"
        why = f"{rule} {subject} goes in as {before} and comes out as {after}."
        sizes = f"{types[4]}," if types[4].isdigit() else types[4]
        start = f"`jnp.zeros(({sizes}), jnp.{types[3]})`"
        if types[2] == types[4]:
            fix = f"start it as {types[3]}, or keep it {types[1]} in the body."
        elif _was_broadcast(types[2], types[4]):
            place, fix = _start_place(failure), f"start it with its final shape, such as {start}."
        else:
            fix = (
                "keep its shape: allocate the full size first and fill it with `.at[i].set`, "
                "or return each step's value as `scan`'s output."
            )
        old, new = (Value("", "traced", types[i], _shape(types[i + 1])) for i in (1, 3))
        return finding(
            "carry-mismatch", place, path, why, Remedy("start-the-carry", fix, (), old, new)
        )
    elif failure.says("is a <class 'NoneType'> but"):
        why = f"{rule} {subject} goes in as None and comes out as something else."
        place, fix = _start_place(failure), "start it as zeros of the right shape, not as `None`."
    else:
        why = f"{rule} {subject} comes out with another structure."
        fix = "return the same containers, keys and length, and start every entry as an array."
    return finding("carry-mismatch", place, path, why, fix)


def _differing_shardings(failure: Failure) -> tuple[str, str] | None:
    """The two types in the message, if they differ only in how they lie on the mesh."""
    types = _WHOLE_TYPES.search(failure.message)
    if types and types[1] != types[2] and len({_MESH_AXES.sub("", t) for t in types.groups()}) == 1:
        return types[1], types[2]
    return None


def _how_to_get(types: tuple[str, str]) -> str:
    if "{" in "".join(types):
        return 'mark it as varying, with `lax.pcast(value, axis_name, to="varying")`.'
    return "make it with `jnp.zeros_like` or `out_sharding=`, or use `jax.sharding.reshard`."


def _shape(text: str) -> tuple[int, ...]:
    return tuple(int(size) for size in text.split(",") if size)


def _was_broadcast(before: str, after: str) -> bool:
    """Then the start is too small. A stray axis of length 1 is the body's doing."""
    old, new = (re.findall(r"\d+", shape) for shape in (before, after))
    return not old or (len(old) < len(new) and old != [size for size in new if size != "1"])


def branch_mismatch(failure: Failure) -> Finding:
    call = failure.site.node
    passed = call.args[1:3] if isinstance(call, ast.Call) else []
    branches = jax_frames.local_named(failure.inner_frames, "branches")
    if not isinstance(branches, (list, tuple)) or not all(map(callable, branches)):
        nodes = [*passed, None, None]
        branches = [
            _function(failure, nodes[0], "true_fun"),
            _function(failure, nodes[1], "false_fun"),
        ]
    # JAX compares each branch with the first, so a later one that differs is outvoted.
    odd = max(map(int, re.findall(r"\bbranch ?(\d+)", failure.message)), default=0)
    branches = branches[odd : odd + 1] if 1 < odd < len(branches) else branches
    # The shortest branch is most often the placeholder that needs to change.
    known = [(found[1], branch) for branch in branches if (found := _user_node(branch))]
    shortest = min(known[::-1], key=lambda pair: len(ast.unparse(pair[0])), default=(None, None))
    shardings = _differing_shardings(failure)
    if shardings:
        difference = f"One gives {shardings[0]} and another {shardings[1]}."
        fix = f"give both the same type: {_how_to_get(shardings)}"
    elif types := _TYPES.search(_MESH_AXES.sub("", failure.message)):
        difference = f"One gives {types[1]}[{types[2]}] and another {types[3]}[{types[4]}]."
        fix = (
            "convert one result with `.astype`, so that the dtypes agree."
            if types[2] == types[4]
            else "give both the same shape: pad or broadcast the smaller, as `jnp.zeros_like` does."
        )
    else:
        difference = "These return different structures."
        fix = "return the same containers and keys from every branch, with zeros as placeholders."
    why = "Every branch is traced before one is chosen, so all must return the same type."
    place = _result_place(shortest[1]) or failure.site.place
    return finding("branch-mismatch", place, None, f"{why} {difference}", fix)
