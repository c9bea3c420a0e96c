"""Run someone's script as `python` would, while watching it."""

import contextlib
import importlib.abc
import importlib.machinery
import os
import runpy
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from grader.debugger.findings import ERROR_KINDS, Finding, NotChecked
from grader.tracing.places import is_user_file

if TYPE_CHECKING:
    from grader.debugger.instruments import Observation


@dataclass(frozen=True)
class UserProgram:
    """What follows `python` on a command line."""

    target: str
    arguments: Sequence[str] = ()
    is_module: bool = False

    @property
    def import_folder(self) -> str:
        """What Python puts first on `sys.path`."""
        return os.getcwd() if self.is_module else str(Path(self.target).resolve().parent)


@dataclass
class ExplainedRun:
    findings: list[Finding]
    error: BaseException | None  # What ended the program early.
    not_checked: list[NotChecked]
    observation: "Observation | None" = None  # It is None if JAX was never imported.
    was_interrupted: bool = False

    @property
    def table(self) -> str:
        """The table of calls, traces and compiles."""
        seen = self.observation
        return seen.table if seen and seen.watcher.histories else ""

    @property
    def is_explained(self) -> bool:
        return any(each.kind in ERROR_KINDS for each in self.findings)


def run_program(program: UserProgram) -> None:
    sys.argv = [program.target, *program.arguments]
    sys.path[0] = program.import_folder
    if program.is_module:
        runpy.run_module(program.target, run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(os.path.abspath(program.target), run_name="__main__")


def explain_run(
    run: Callable[[], object], announce: Callable[[Finding], None] | None = None
) -> ExplainedRun:
    observations: list[Any] = []
    error: BaseException | None = None
    was_interrupted = False
    try:
        with contextlib.ExitStack() as stack:

            def watch() -> None:
                from grader.debugger.instruments import Observation

                observations.append(stack.enter_context(Observation(quiet=True, announce=announce)))

            when_jax_is_imported(watch)
            run()
    except SystemExit as ending:
        error = ending if ending.code else None
    except KeyboardInterrupt:
        error = SystemExit("Stopped. These findings cover what ran until then.")
        was_interrupted = True
    except Exception as raised:
        error = _from_the_script_down(raised)
    if not observations:
        return ExplainedRun([], error, [NotChecked("all", "This process never imported JAX.")])
    seen = observations[0]
    ended = [NotChecked("all", "The program ended early, so the rest of it never ran.")]
    not_checked = seen.not_checked + (ended if error else [])
    return ExplainedRun(seen.findings, error, not_checked, seen, was_interrupted)


def _from_the_script_down(error: Exception) -> Exception:
    entry = error.__traceback__
    while entry and not is_user_file(entry.tb_frame.f_code.co_filename):
        entry = entry.tb_next
    return error.with_traceback(entry)


def when_jax_is_imported(action: Callable[[], None]) -> None:
    """Run `action` once the program imports JAX.

    We must not import it first, since a script may set JAX's environment variables ahead of its
    `import jax`.
    """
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
