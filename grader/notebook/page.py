"""What a page of the served book runs in its kernel."""

import importlib.util
import os
from typing import Any

import jax
from IPython import get_ipython

from grader.debugger.errors.diagnose import diagnose
from grader.debugger.views.error_views import error_views
from grader.debugger.views.finding_views import with_link
from grader.notebook import playground
from grader.notebook.extension import offer_restart, register_magics
from grader.rendering.display import display
from grader.tracing import jax_settings

play, try_a_fix = playground.play, playground.try_a_fix


def prepare() -> None:
    """Errors appear as the book shows them: the first line, and the diagnosis."""
    _share_the_accelerator()
    jax_settings.keep_whole_tracebacks()
    register_magics(get_ipython())
    get_ipython().set_custom_exc((Exception, KeyboardInterrupt), _show_briefly)


def _share_the_accelerator() -> None:
    """What this prints is shown beside the example's buttons."""
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    if importlib.util.find_spec("libtpu"):
        jax.config.update("jax_platforms", "cpu")
        print("Examples run on the CPU: one process owns a TPU, and it is kept for your checks.")


def _show_briefly(shell: Any, kind: type, error: BaseException, *_: Any, **__: Any) -> list[str]:
    if jax_settings.is_setting_too_late(error):
        offer_restart()
        return []
    found = diagnose(error)
    views = error_views(error, found and with_link(found))
    display(views["text/plain"], views["text/html"])
    return []
