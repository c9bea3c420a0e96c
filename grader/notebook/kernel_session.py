"""What the grader remembers for as long as a kernel lives."""

import atexit
import functools
import os
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grader.course.catalog import find_course
from grader.course.tasks import Task
from grader.errors import RequestError
from grader.judge.engine import Judge
from grader.judge.results import Report, Result
from grader.runner.runner import Runner
from grader.submission.answer import Answer
from grader.submission.finder import AnswerFinder
from grader.submission.kernel_cells import history_bundle
from grader.workspace.answer_file import AnswerFile
from grader.workspace.attempts import find_answers
from grader.workspace.folder import Workspace, enclosing_workspace, find_workspace
from grader.workspace.grading import grade_and_record
from grader.workspace.hints import Hints, hints_for, reveal_hint
from grader.workspace.submitting import submit_answers, submit_workspace


class KernelSession:
    def __init__(self) -> None:
        self.course = find_course()
        self._hints: Counter[str] = Counter()
        self._verdicts: dict[str, dict[str, Any]] = {}
        self._checked: dict[str, tuple[Answer, int]] = {}  # with how many cells had run by then

    @functools.cached_property
    def runner(self) -> Runner:
        runner = Runner(keep_warm=True)
        atexit.register(runner.close)
        return runner

    @property
    def workspace(self) -> Workspace | None:
        return enclosing_workspace(Path.cwd()) if _cells() else find_workspace(self.course)

    def grade(self, judge: Judge, tasks: list[Task], seed: int) -> Iterator[Result]:
        """What the kernel would run now. Outside a kernel, what is in the workspace."""
        cells = _cells()
        if cells:
            answers = AnswerFinder(history_bundle(cells, Path.cwd()), self.course).answers(tasks)
            self._checked |= {task.id: (answer, len(cells)) for task, answer in answers}
        else:
            answers, _ = find_answers(self._required_workspace().root, self.course, tasks)
        for task, answer in answers:
            result = grade_and_record(
                judge, self.workspace, task, answer, seed, takes_over=bool(cells)
            )
            if not answer.attempted and self.has_answer(task):
                result.notes = [self._answered_elsewhere(task)]
            self._verdicts[task.id] = result.as_data()
            yield result

    def has_answer(self, task: Task) -> bool:
        """Whether the workspace holds an attempt."""
        workspace = self.workspace
        return bool(workspace and AnswerFile(workspace, task).answer(self.course).attempted)

    def _answered_elsewhere(self, task: Task) -> str:
        file = AnswerFile(self._required_workspace(), task)
        standing = file.standing()
        is_known = standing.status != "not_attempted" and not standing.edited
        score = f" ({standing.score:g} of {task.points:g} points)" if is_known else ""
        path = Path(os.path.relpath(file.path)).as_posix()
        return (
            f"You answered this elsewhere{score}, and that answer is kept. To go on with it here, "
            f"put `%load {path}` in the exercise's cell. Run the cell once to fetch the code, and "
            "again to run it."
        )

    def submit(self, target: Path) -> Report:
        if _cells() and not self.workspace:
            return submit_answers(self.course, self._answers_to_submit(), target)
        workspace = self._required_workspace()
        return submit_workspace(self.course, workspace, target, self._answers_to_submit())

    def _required_workspace(self) -> Workspace:
        workspace = self.workspace
        if not workspace:
            raise RequestError("Outside a notebook this needs a workspace: run `grader init`.")
        return workspace

    def _answers_to_submit(self) -> list[tuple[Task, Answer]]:
        """The source that was checked, unless the learner has worked on that answer since.

        A later exercise may have reused a helper's name, and that must not spoil an earlier one.
        """
        cells, answers = _cells(), []
        for task, now in self._own_work(cells).answers():
            checked, ran = self._checked.get(task.id, (now, len(cells)))
            is_unchanged = self._own_work(cells[:ran]).answer(task).code == now.code
            answers.append((task, checked if is_unchanged else now))
        return answers

    def _own_work(self, cells: list[str]) -> AnswerFinder:
        return AnswerFinder(history_bundle(cells, Path.cwd(), as_kernel=False), self.course)

    def reveal_hint(self, task: Task) -> Hints:
        workspace = self.workspace
        if workspace:
            return reveal_hint(AnswerFile(workspace, task))
        hints = hints_for(task, self._hints[task.id], self._verdicts.get(task.id)).one_more()
        self._hints[task.id] = hints.reached
        return hints


@functools.cache
def current_session() -> KernelSession:
    return KernelSession()


def _cells() -> list[str]:
    """Everything that this kernel has run, as typed. The notebook's file is never read."""
    ipython = sys.modules.get("IPython")
    shell = ipython and ipython.get_ipython()
    return list(shell.history_manager.input_hist_raw) if shell else []
