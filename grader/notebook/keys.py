"""Check a question's key by running its code. This runs in the lesson's kernel."""

import ast
import contextlib
import io
import re
from types import FrameType
from typing import Any

from grader.debugger.errors.diagnose import diagnose
from grader.debugger.instruments import observe
from grader.notebook.extension import run_as_cell
from grader.tracing import lines, source
from grader.tracing.places import is_jax_frame, outward


def check_key(check: str, code: str, key: str) -> None:
    """Run a question's code, and raise unless `key`, the option that is marked right, is right."""
    kind, _, name = check.partition(" ")
    if kind == "prints":
        with contextlib.redirect_stdout(io.StringIO()) as output:
            run_as_cell(code)
        # Each printed line is one `code span` of the option.
        claimed, actual = re.findall(r"`([^`]*)`", key), output.getvalue().splitlines()
        assert claimed == actual, f"The key says {claimed}, but the code prints {actual}."
        return
    truth = (
        _is_static(code, name)
        if kind == "static"
        else {"retraces": _retraces, "runs": _runs}[kind](code)
    )
    assert key.startswith("Yes") == truth, f"The key {key!r} is wrong for this code:\n{code}"


def _retraces(code: str) -> bool:
    """Whether the last statement traces a jitted function."""
    text = code.split("\n")
    split = ast.parse(code).body[-1].lineno - 1
    run_as_cell("\n".join(text[:split]))
    with observe(quiet=True) as seen:
        run_as_cell("\n".join(text[split:]))
    return seen.traces > 0


def _runs(code: str) -> bool:
    try:
        run_as_cell(code)
    except Exception as error:
        if diagnose(error) is None:
            raise  # A slip in the question, not the failure that it is about.
        return False
    return True


def _is_static(code: str, name: str) -> bool:
    spy = _NameSpy(name)
    with lines.following(spy):
        run_as_cell(code)
    assert len(spy.traced) == 1, f"`{name}` must be always static or always traced under JAX."
    return not spy.traced.pop()


class _NameSpy:
    def __init__(self, name: str) -> None:
        self._name = name
        self.traced: set[bool] = set()

    def entered(self, frame: FrameType) -> None:
        pass

    def stepped(self, frame: FrameType, event: str, value: Any) -> None:
        if (
            event == "return"
            and self._name in frame.f_locals
            and any(map(is_jax_frame, outward(frame)))
        ):
            self.traced.add(any(True for _ in source.tracers_in(frame.f_locals[self._name])))
