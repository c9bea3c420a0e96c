"""The playground: `show`, `explain` and tried patches, for code and the calls that use it.

Both of its buttons start from `_analyse`, so they always agree on what is wrong.
"""

import ast
import contextlib
import hashlib
import io
import linecache
import os
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from grader.debugger.findings import Finding
from grader.debugger.instruments import Explanation, observe, show
from grader.debugger.views.finding_views import findings_html, findings_text
from grader.rendering.display import display, publish
from grader.rendering.locations import playground_file
from grader.tracing import compat

# The page shows a value of this type as a coloured patch, with a button that applies it.
PATCH_TYPE = "application/vnd.grader.patch+json"
# A trial runs both boxes as one script. No patch moves or changes this line between them.
_SEPARATOR = "\npass  # The calls begin here.\n"
_NO_CALL = "Under Calls, call a function from the Code box, such as: f(jnp.ones(3), n=2)"
_ONE_CALL = (
    "That raised no error. A retrace or a stale value shows only over several calls of a jitted "
    "function, so add more under Calls to look for those."
)


@dataclass(frozen=True)
class _Call:
    function: Any
    args: tuple[Any, ...]
    kwargs: dict[str, Any]


class _Reached(BaseException):
    """Stops the code as the call to step through is about to be made."""

    def __init__(self, call: _Call) -> None:
        self.call = call


@dataclass(frozen=True)
class _Analysis:
    first_call: _Call | None
    in_the_picture: list[Finding]  # The picture traces its function, even one that is not jitted.
    in_the_run: list[Finding]
    has_repeated_calls: bool

    @property
    def findings(self) -> list[Finding]:
        kinds = {each.kind for each in self.in_the_run}
        return [each for each in self.in_the_picture if each.kind not in kinds] + self.in_the_run


def play(code: str, calls: str) -> None:
    """Show the first call of the user's own function, and explain the whole run."""
    analysis = _analyse(code, calls, draws=True)
    shown = {each.kind for each in analysis.in_the_picture}
    news = [each for each in analysis.in_the_run if each.kind not in shown]
    if news:
        display(findings_text(news), findings_html(news))
    elif not shown and analysis.has_repeated_calls:
        display(findings_text([]), findings_html([]))
    elif not shown:
        print(_ONE_CALL if calls.strip() else _NO_CALL)


def try_a_fix(code: str, calls: str) -> None:
    """Show what `play` finds, and a patch if a trial shows that one works."""
    analysis = _analyse(code, calls, draws=False)
    if not analysis.findings:
        print("No tracing problem was found, so there is nothing to mend.")
        return
    display(findings_text(analysis.findings), findings_html(analysis.findings))
    if analysis.first_call and analysis.findings != analysis.in_the_run:
        code = _with_jit(code, analysis.first_call.function)
    patched = _patched(code, calls)
    if patched:
        publish({PATCH_TYPE: patched, "text/plain": "\n\n".join(patched)})


def _analyse(code: str, calls: str, *, draws: bool) -> _Analysis:
    """An error that has nothing to do with tracing, such as a SyntaxError, is raised."""
    first_call, picture = _picture_of_first_call(code, calls)
    if picture and draws:
        display(repr(picture), picture._repr_html_())
    # A new namespace, so that what the picture did to a cache or a global cannot colour the calls.
    namespace, seen = {"__name__": "__main__"}, observe(quiet=True)
    try:
        with seen:
            for box, source in (("Code", code), ("Calls", calls)):
                exec(compile(source, _register(box, source), "exec"), namespace)
    except Exception:
        if seen._error is None:
            raise
    has_repeated_calls = any(history.calls > 1 for history in seen.watcher.histories.values())
    pictured = picture.findings if picture else []
    return _Analysis(first_call, pictured, seen.findings, has_repeated_calls)


def _picture_of_first_call(code: str, calls: str) -> tuple[_Call | None, Explanation | None]:
    # The watched run prints the same things and raises the same errors, so here they are dropped.
    with contextlib.suppress(Exception), contextlib.redirect_stdout(io.StringIO()):
        call = _first_call(code, calls)
        if call:
            return call, show(call.function, *call.args, **call.kwargs)
    return None, None


def _first_call(code: str, calls: str) -> _Call | None:
    def reach(function: Any, /) -> Any:
        def stop(*args: Any, **kwargs: Any) -> None:
            raise _Reached(_Call(function, args, kwargs))

        return stop

    namespace: dict[str, Any] = {"__name__": "__main__", "__reach__": reach}
    exec(compile(code, _register("Code", code), "exec"), namespace)
    tree = ast.parse(calls)
    own = _defined_in(ast.parse(code)) | _defined_in(tree)
    for statement in tree.body:  # Outermost first, so `f(data())` steps through `f`.
        for call in (node for node in ast.walk(statement) if isinstance(node, ast.Call)):
            if any(getattr(part, "id", None) in own for part in _called_parts(call.func)):
                call.func = ast.Call(ast.Name("__reach__", ast.Load()), [call.func], [])
                ast.fix_missing_locations(tree)
                try:
                    exec(compile(tree, _register("Calls", calls), "exec"), namespace)
                except _Reached as reached:
                    return reached.call
                return None
    return None


def _called_parts(function: ast.expr) -> list[ast.AST]:
    """In `f(x).sum()` it is `sum` that is called, and in `jax.jit(f)(x)` it is `f`."""
    is_on_a_result = isinstance(function, ast.Attribute) and isinstance(function.value, ast.Call)
    return [] if is_on_a_result else list(ast.walk(function))


def _defined_in(tree: ast.Module) -> set[str]:
    functions = {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
    values = [node for node in tree.body if isinstance(node, ast.Assign)]
    made = (v for v in values if isinstance(v.value, (ast.Call, ast.Lambda)))
    return functions | {t.id for each in made for t in each.targets if isinstance(t, ast.Name)}


def _register(box: str, source: str) -> str:
    """Give a box's text a file name, under which diagnoses can read its lines."""
    name = playground_file(box, hashlib.sha256(source.encode()).hexdigest()[:12])
    linecache.cache[name] = (len(source), None, f"{source}\n".splitlines(keepends=True), name)
    return name


def _with_jit(code: str, function: Any) -> str:
    """A function that fails only when it is traced must be jitted, or no trial would see that."""
    name = None if compat.jit_parts(function) else getattr(function, "__name__", None)
    statements, lines = ast.parse(code).body, code.split("\n")
    for node in reversed(statements):
        if isinstance(node, ast.FunctionDef) and node.name == name:
            first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            lines.insert(first - 1, "@jax.jit")
            imports = (a for s in statements if isinstance(s, ast.Import) for a in s.names)
            has_jax = any(each.name == "jax" and not each.asname for each in imports)
            return "\n".join(lines if has_jax else ["import jax", *lines])
    return code


def _patched(code: str, calls: str) -> list[str] | None:
    """The texts of both boxes with every patch that worked. It prints what the trials showed."""
    from grader.debugger.patches.search import find_repairs
    from grader.debugger.patches.trials import Trials
    from grader.debugger.scripts import UserProgram

    with TemporaryDirectory() as folder, contextlib.chdir(folder):
        script = Path("playground.py")
        script.write_text(f"{code}{_SEPARATOR}{calls}\n", encoding="utf-8")
        trials = Trials(UserProgram(script.name), time.time(), os.environ)
        first = trials.run({})
        repairs = find_repairs(first.findings if first else [], trials)
        if not repairs.patched:
            print("No patch was shown to work. Follow the advice above.")
            return None
        patched = [each for each in repairs.findings if each.patch]
        compared = "give the same results as without jit" if trials.reference else "run"
    mended = ", ".join(dict.fromkeys(each.kind for each in patched))
    print(f"This patch mends the {mended}. With it, your calls {compared}.")
    for condition in filter(None, (each.patch_condition for each in patched)):
        print(f"It needs your review. {condition}")
    [text] = repairs.patched.values()
    return text.removesuffix("\n").split(_SEPARATOR, 1)
