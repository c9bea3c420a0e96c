"""Run someone's script as `python` would, while watching it."""

import contextlib
import importlib.abc
import importlib.machinery
import os
import runpy
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.tracing.findings import ERROR_KINDS, Finding
from grader.tracing.places import is_user_file


def explain_script(
    script: Path, arguments: Sequence[str]
) -> tuple[list[Finding], BaseException | None]:
    """The findings, and what ended the script if that was not a tracing problem."""
    sys.argv = [str(script), *arguments]
    sys.path[0] = str(script.resolve().parent)
    observations: list[Any] = []
    failure: BaseException | None = None
    try:
        with contextlib.ExitStack() as stack:

            def watch() -> None:
                from grader.instruments import observe

                observations.append(stack.enter_context(observe(quiet=True)))

            _when_jax_is_imported(watch)
            runpy.run_path(os.path.abspath(script), run_name="__main__")
    except SystemExit as ending:
        failure = ending if ending.code else None
    except KeyboardInterrupt:
        failure = SystemExit("Stopped. These findings cover what ran until then.")
    except Exception as error:
        failure = _from_the_script_down(error)
    findings = observations[0].findings if observations else []
    return findings, None if any(each.kind in ERROR_KINDS for each in findings) else failure


def _from_the_script_down(error: Exception) -> Exception:
    entry = error.__traceback__
    while entry and not is_user_file(entry.tb_frame.f_code.co_filename):
        entry = entry.tb_next
    return error.with_traceback(entry)


def _when_jax_is_imported(action: Callable[[], None]) -> None:
    """Not before: a script may set JAX's environment variables ahead of its `import jax`."""
    if "jax" in sys.modules:
        action()
    else:
        sys.meta_path.insert(0, _AfterJax(action))


class _AfterJax(importlib.abc.MetaPathFinder):
    def __init__(self, action: Callable[[], None]) -> None:
        self._action = action

    def find_spec(
        self, name: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        spec = importlib.machinery.PathFinder.find_spec(name) if name == "jax" else None
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def exec_module(module: ModuleType) -> None:
                sys.meta_path.remove(self)
                execute(module)
                self._action()

            spec.loader.exec_module = exec_module  # type: ignore[method-assign]
        return spec
