"""`%load_ext grader`: a diagnosis under each tracing error, and the magics that lessons use."""

import os
from typing import Any

from grader.course.blocks import STRICT_VARIABLE
from grader.course.libraries import import_libraries, install_libraries
from grader.debugger.views.error_views import error_views
from grader.debugger.views.finding_views import finding_text, findings_html, with_link
from grader.errors import LibraryError
from grader.rendering.display import display, publish

# A served page shows a value of this type with a button that restarts its kernel.
_RESTART_TYPE = "application/vnd.grader.restart+json"


def load_ipython_extension(shell: Any) -> None:
    """Put a diagnosis under each tracing error in a notebook. `%load_ext grader` calls this.

    Args:
        shell: The notebook's IPython shell.
    """
    if _diagnose_cell not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _diagnose_cell)
    register_magics(shell)


def register_magics(shell: Any) -> None:
    shell.register_magic_function(fails, "cell")
    shell.register_magic_function(needs, "line")


def _diagnose_cell(result: Any) -> None:
    error = getattr(result, "error_in_exec", None)
    if error:
        from grader.debugger.errors.diagnose import diagnose
        from grader.tracing import jax_settings

        if jax_settings.is_setting_too_late(error):
            offer_restart()
        elif found := diagnose(error):
            found = with_link(found)
            display(finding_text(found), findings_html([found]))


def offer_restart() -> None:
    reason = (
        "JAX fixes its devices when it makes its first array, and this Python has made one. "
        "Restart Python, and then run this again."
    )
    publish({_RESTART_TYPE: {"reason": reason}, "text/plain": reason})


def run_as_cell(code: str) -> None:
    """Run code in the notebook's namespace, its source kept where diagnoses can read it."""
    from IPython import get_ipython

    shell = get_ipython()
    exec(compile(code, shell.compile.cache(code), "exec"), shell.user_ns)


def fails(line: str, cell: str) -> None:
    """Run a cell that is meant to fail, show the error briefly, and let the notebook go on.

    Name the kind of tracing problem or the exception's class: `%%fails boolean-mask`.
    """
    from grader.debugger.errors.diagnose import diagnose
    from grader.tracing import jax_settings

    expected, strict = line.strip(), bool(os.environ.get(STRICT_VARIABLE))
    try:
        with jax_settings.whole_tracebacks():
            run_as_cell(cell)
    except Exception as error:
        found = diagnose(error)
        if strict and expected not in (type(error).__name__, *([found.kind, ""] if found else [])):
            actual = found.kind if found else type(error).__name__
            raise AssertionError(f"This cell should fail with {expected}, not {actual}.") from error
        views = error_views(error, found and with_link(found))
        display(views["text/plain"], views["text/html"])
    else:
        if strict:
            raise AssertionError(f"This cell should fail with {expected}, but it ran.")
        print("This cell no longer fails.")


def needs(line: str) -> None:
    """Stop, and say what to install, if a lesson's libraries do not import: `%needs equinox optax`.

    With `--install`, those that are missing or too old are installed first.
    """
    words = line.split()
    modules, may_install = [word for word in words if word != "--install"], "--install" in words
    if may_install:
        install_libraries(modules)
    advice = import_libraries(modules, were_upgraded=may_install)
    if advice:
        raise LibraryError(f"This lesson's code cannot run here. {advice}")
