"""Errors from a tracer that outlived its trace."""

import ast
import itertools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import Any, NamedTuple

from grader.debugger.errors.failure import Failure, UserFrame
from grader.debugger.findings import Finding, finding
from grader.tracing import jax_tracers, source
from grader.tracing.places import Place, is_jax_frame, is_user_file, package_of

_LIFTED = frozenset(
    {"scan", "while_loop", "fori_loop", "cond", "switch", "vmap", "jit", "grad", "eval_shape"}
)
_UNNAMED = "a variable"
_STORING_METHODS = frozenset({"append", "extend", "insert", "update", "setdefault", "add"})


class _Escape(NamedTuple):
    place: Place
    keeper: str
    name: str | None


def leaked_tracer(failure: Failure) -> Finding:
    tracer, used = failure.tracer(), failure.site.place
    holders = {
        name: value
        for user in failure.user_frames
        for name, value in {**user.frame.f_globals, **user.frame.f_locals}.items()
    }
    paths = [path for path, held in _tracers_held(holders) if held is tracer]
    # A tracer that is an input was made before the function's first line ran.
    place, keeper = _keeper(tracer, paths, failure.places_named, used)
    runs_again = used == place and keeper != _UNNAMED
    later = "the next time that this line runs" if runs_again else f"on line {used.line}"
    return _leak(tracer, place, keeper, f"using it afterwards, {later}, fails")


def flax_state(failure: Failure) -> Finding:
    """Flax stops a leak before it happens: a module was changed under a plain transformation."""
    body, plain, is_lifted = _innermost_transformation(failure)
    if failure.type_name == "JaxTransformError":
        why = (
            "A linen module makes or changes its variables inside one of JAX's own transformations."
        )
        lifted = f"`nn.{plain}`" if plain else "such as `nn.scan`"
        fix = f"use Flax's lifted form, {lifted}, and pass it the module."
    else:
        why = (
            "This line changes an NNX module's state, such as a random stream or a batch "
            "statistic, under a transformation that the module was not passed into. The change "
            "would leave a tracer in it."
        )
        lifted = f"`nnx.{plain}`" if plain else "the transformation's `nnx` form, such as `nnx.jit`"
        where = "in the carry" if plain in ("scan", "while_loop", "fori_loop") else "as an argument"
        fix = f"use {lifted}, and pass the module {where}, in place of closing over it."
        if plain == "scan":
            fix += " It takes the body alone: `nnx.scan(body)((module, carry), xs)`."
        if is_lifted:
            fix = f"pass the module to {lifted} {where}, in place of closing over it."
        if any(source.last_name(n) == "merge" for n in ast.walk(source.scope_at(body.place))):
            fix = "use `nnx.merge(..., copy=True)`, so that the module has variables of its own."
    return finding("leaked-tracer", body.place, None, why, fix)


def _innermost_transformation(failure: Failure) -> tuple[UserFrame, str | None, bool]:
    """The function that it runs, its name if the source shows it, and whether it is Flax's."""
    frames, users = failure.all_frames, failure.user_frames
    for caller, body in reversed(list(itertools.pairwise(users))):
        between = frames[frames.index(caller.frame) : frames.index(body.frame)]
        if any(map(is_jax_frame, between)):
            called = ast.walk(caller.call.func) if caller.call else ()
            name = next((n for n in map(source.last_name, called) if n in _LIFTED), None)
            return body, name, package_of(between[1]) == "flax"
    return failure.site, None, False


def left_behind(
    holders: Mapping[str, Any], is_ours: Callable[[Any], bool], functions: Sequence[Place]
) -> Finding | None:
    """A tracer of a finished trace that something outside it still holds."""
    for path, tracer in _tracers_held(holders):
        if is_ours(tracer) and functions:
            place, keeper = _keeper(tracer, [path], functions, functions[0])
            return _leak(tracer, place, keeper, "any later use of it will fail")
    return None


def _tracers_held(holders: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in holders.items():
        if not name.startswith("__"):
            yield from source.tracers_in(value, name, depth=4)


def _leak(tracer: Any, place: Place, keeper: str, consequence: str) -> Finding:
    ancestry = jax_tracers.ancestry(tracer)
    fix = "return the value from the transformed function, and store it after the call."
    if keeper == "a cache":
        fix = "cache NumPy arrays or plain Python values, never the result of a jnp call."
    elif "key<" in str(getattr(tracer, "dtype", "")) or _splits_a_key(place):
        fix = "pass the key in as an argument, and split it outside or return the new one."
    elif _is_a_linen_variable(tracer):
        fix = (
            "linen cannot make variables inside JAX's own loops. Use `nn.scan` or its kin, or "
            "call the layer once before the loop or the solver, so that its variables exist."
        )
    elif tracer is not None and jax_tracers.transformation_of(tracer) == "scan":
        fix = "return it as the body's second result, which `scan` stacks for you."
    elif _is_also_read(place, keeper):
        fix = (
            f"pass {keeper} in as an argument, return the new value from the transformed "
            "function, and store it after the call."
        )
    elif ancestry and ancestry.operations and ancestry.is_constant:
        fix = "it depends on no argument, so compute it before the call, or with NumPy."
    why = (
        f"While tracing, a tracer was stored in {keeper}, which outlives the trace. It holds no "
        f"value, so {consequence}."
    )
    return finding("leaked-tracer", place, None, why, fix)


def _is_also_read(place: Place, keeper: str) -> bool:
    """Then returning the value is not enough: the trace would keep the first one that it read."""
    nodes = list(source.own_nodes(source.scope_at(place)))
    uses = (
        n for n in nodes if isinstance(n, ast.Attribute | ast.Name) and source.quoted(n) == keeper
    )
    earlier = {type(n.ctx) for n in uses if n.lineno <= place.line}
    return earlier == {ast.Load, ast.Store}


def _is_a_linen_variable(tracer: Any) -> bool:
    made_in = (PurePath(place.file) for place in jax_tracers.creation_stack(tracer) or ())
    return any(file.match("flax/core/scope.py") for file in made_in)


def _splits_a_key(place: Place) -> bool:
    nodes = ast.walk(source.statement_at(place) or ast.Pass())
    return any(
        isinstance(n, ast.Call) and ast.unparse(n.func).endswith("random.split") for n in nodes
    )


def _keeper(
    tracer: Any, paths: Sequence[str], functions: Sequence[Place], fallback: Place
) -> tuple[Place, str]:
    """The statement that kept a tracer: by choice, one that names what holds it now."""
    stack = [
        place for place in jax_tracers.creation_stack(tracer) or () if is_user_file(place.file)
    ]
    near = [escape for place in [*stack, *functions] for escape in _escapes(place)]
    files = dict.fromkeys(place.file for place in [*stack, *functions, fallback])
    anywhere = [e for file in files for start in _functions_in(file) for e in _escapes(start)]
    words = {word for path in paths for word in re.findall(r"\w+", path)}
    named = [escape for escape in [*near, *anywhere] if escape.name in words]
    by_setattr = [escape for escape in anywhere if "setattr(" in escape.place.text]
    found = [*named, *near, *by_setattr]
    if found:
        return found[0].place, found[0].keeper
    return (stack[0] if stack else fallback), _UNNAMED


def _functions_in(file: str) -> Iterator[Place]:
    """Constructors last, since they set up the holder as well."""
    nodes = ast.walk(source.enclosing(Place(file, 0))[0])
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    for function in sorted(functions, key=lambda node: node.name == "__init__"):
        yield Place(file, function.lineno)


def _escapes(place: Place) -> Iterator[_Escape]:
    """Statements of the function around `place` that keep a value, nearest first."""
    scope = source.scope_at(place)
    if not isinstance(scope, ast.FunctionDef):
        return
    if any("cache" in ast.unparse(decorator) for decorator in scope.decorator_list):
        yield _Escape(place, "a cache", scope.name)
    nodes = list(source.own_nodes(scope))
    shared = {
        n for node in nodes if isinstance(node, (ast.Global, ast.Nonlocal)) for n in node.names
    }
    local = {
        n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    } - shared
    kept = [
        target
        for node in nodes
        for target in _kept_in(node)
        if source.root_name(target) not in (*local, None) and target.lineno >= place.line - 3
    ]
    for target in sorted(kept, key=lambda node: (node.lineno < place.line, node.lineno)):
        yield _Escape(
            Place(place.file, target.lineno), source.quoted(target), source.last_name(target)
        )


def _kept_in(node: Any) -> list[ast.expr]:
    match node:
        case ast.Expr(value=ast.Call(func=ast.Name(id="setattr"), args=[owner, *_])):
            return [owner]
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=owner, attr=method))):
            return [owner] if method in _STORING_METHODS else []
    parts = (getattr(target, "elts", [target]) for target in source.targets(node))
    return [part for group in parts for part in group]
