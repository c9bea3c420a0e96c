"""What a page of the served book runs in its kernel."""

import ast
from typing import Any

from IPython import get_ipython

from grader.instruments import Explanation, explain, show
from grader.report.display import display
from grader.report.error_views import error_views
from grader.report.links import with_link
from grader.tracing import compat
from grader.tracing.errors.diagnose import diagnose


def prepare() -> None:
    """Errors appear as the book shows them: the first line, and the diagnosis."""
    compat.keep_whole_tracebacks()
    get_ipython().set_custom_exc((Exception, KeyboardInterrupt), _show_briefly)


def _show_briefly(shell: Any, kind: type, error: BaseException, *_: Any, **__: Any) -> list[str]:
    found = diagnose(error)
    views = error_views(error, found and with_link(found))
    display(views["text/plain"], views["text/html"])
    return []


def play(code: str, calls: str) -> None:
    """The playground: `show` the first of the calls, and `explain` them all."""
    namespace: dict[str, Any] = {"__name__": "__main__"}
    exec(_compiled(code, "exec"), namespace)
    statements = ast.parse(calls.strip()).body
    nodes = [each.value for each in statements if isinstance(each, ast.Expr)]
    if not nodes or len(nodes) < len(statements) or not all(isinstance(n, ast.Call) for n in nodes):
        print("Under Calls, write one call on each line, such as: f(jnp.ones(3), n=2)")
        return
    function, args, kwargs = _parts(nodes[0], namespace)
    picture = show(function, *args, **kwargs)
    _display(picture)
    # Afresh, so that what the picture's trace did to a cache or a global cannot colour the calls.
    exec(_compiled(code, "exec"), namespace := {"__name__": "__main__"})
    explanation = explain(exec, _compiled(calls.strip(), "exec"), namespace)
    # The picture ends in its own diagnosis, and an unjitted function runs without raising it.
    if {f.kind for f in explanation.findings} - {f.kind for f in picture.findings} or (
        not picture.findings
    ):
        _display(explanation)


def _compiled(source: str, mode: str) -> Any:
    return compile(source, get_ipython().compile.cache(source), mode)


def _parts(call: Any, namespace: dict[str, Any]) -> tuple[Any, tuple[Any, ...], dict[str, Any]]:
    arguments = ", ".join(map(ast.unparse, [*call.args, *call.keywords]))
    spelt = f"{ast.unparse(call.func)}, *(lambda *args, **kwargs: (args, kwargs))({arguments})"
    return eval(_compiled(f"({spelt})", "eval"), namespace)


def _display(shown: Explanation) -> None:
    display(repr(shown), shown._repr_html_())
