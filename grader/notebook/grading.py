"""`check`, `hint` and `submit`, on what the learner has run. See docs/learner/notebooks.md."""

import importlib
import sys
from pathlib import Path

from grader.errors import RequestError
from grader.judge.engine import Judge, fresh_seed
from grader.judge.results import Report
from grader.notebook.kernel_session import current_session
from grader.rendering.display import Displayable, display, kernel_shell
from grader.report.result_html import report_html
from grader.report.result_json import report_json
from grader.report.result_text import report_text, submitted
from grader.runner import limits
from grader.submission.archive import DEFAULT_NAME


class Verdict(Displayable):
    """What `check` and `submit` return. They have already shown it.

    Attributes:
        passed: Whether every exercise in it passed.
        json: What `grader check --json` would print, as a dict.
    """

    def __init__(self, report: Report) -> None:
        super().__init__(report_text(report), report_html(report))
        self.passed = report.passed
        self.json = report_json(report)
        display(self._text, self._html)

    def _ipython_display_(self) -> None:
        """Nothing, so that a cell that ends in a check does not show it twice."""


def check(
    exercise: str | None = None, *, seed: int | None = None, timeout: float = limits.TIMEOUT_SECONDS
) -> Verdict:
    """Grade your answer, and show the verdict.

    In a notebook, the answer is taken from the cells that you have run. Elsewhere it is the file
    in your workspace. It runs in another process, so an endless loop cannot take the kernel down.

    Args:
        exercise: The exercise's id. By default, every exercise that you have attempted.
        seed: Draws the same hidden cases again. By default they are new each time.
        timeout: The seconds that an answer may take.

    Returns:
        The verdict.

    Example:
        >>> verdict = grader.check("rms_level")
        rms_level: not yet...
        >>> verdict.passed
        False
    """
    session = current_session()
    if not (seed is None or (isinstance(seed, int) and seed >= 0)) or not 0 < timeout <= 86_400:
        raise RequestError("`seed` is a whole number from 0 up, and `timeout` is in seconds.")
    tasks = [] if exercise is None else [session.course.task(_id_of(exercise))]
    judge = Judge(session.course, session.runner, timeout)
    seed = fresh_seed() if seed is None else seed
    report = judge.report(seed, session.grade(judge, tasks, seed))
    if all(r.status == "not_attempted" and not session.has_answer(r.task) for r in report.results):
        report.notes.append("Write your answer in the exercise's cell, run it, then check again.")
    return Verdict(report)


def hint(exercise: str) -> None:
    """Show the hints that you have had so far, and one more.

    Args:
        exercise: The exercise's id.

    Example:
        >>> grader.hint("rms_level")
        **Hint 1 of 3.** Two things have to change...
    """
    session = current_session()
    task = session.course.task(_id_of(exercise))
    shown = ((number, task.hints[number - 1]) for number in session.reveal_hint(task).shown)
    text = "\n\n".join(f"**Hint {n} of {len(task.hints)}.** {words}" for n, words in shown)
    shell = kernel_shell()
    if shell:
        shell.display_pub.publish({"text/plain": text, "text/markdown": text})
    else:
        print(text)


def submit(path: str | Path | None = None) -> Verdict:
    """Pack your answers into a zip to hand in, and grade what was packed.

    On Colab, the browser then downloads the zip.

    Args:
        path: Where to write it. By default, `submission.zip` in your workspace.

    Returns:
        The verdict on what is in the zip.

    Example:
        >>> verdict = grader.submit("week1.zip")
        rms_level: not yet...week1.zip...
    """
    session = current_session()
    workspace = session.workspace
    target = Path(path) if path else (workspace.root if workspace else Path()) / DEFAULT_NAME
    try:
        report = session.submit(target)
    except OSError as error:
        raise RequestError(f"Cannot write {target}: {error.strerror}.") from None
    report.notes.append(submitted(report, target))
    verdict = Verdict(report)
    if "google.colab" in sys.modules:  # Its disk is thrown away with the runtime.
        importlib.import_module("google.colab.files").download(str(target))
    return verdict


def _id_of(exercise: object) -> str:
    """People pass the function itself as readily as its name."""
    return exercise if isinstance(exercise, str) else str(getattr(exercise, "__name__", exercise))
