"""Which hints to show. Those for a project's milestones are skipped once these are passed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from grader.course.tasks import Task
from grader.workspace.answer_file import AnswerFile

_MILESTONES = re.compile(r"milestones? (\d+(?:(?:,| and|, and) \d+)*)[.:]", re.IGNORECASE)


@dataclass(frozen=True)
class Hints:
    reached: int  # the number of the last one revealed
    useful: list[int]  # numbers, from 1

    @property
    def shown(self) -> list[int]:
        return [number for number in self.useful if number <= self.reached]

    @property
    def has_more(self) -> bool:
        return self.shown != self.useful

    def one_more(self) -> "Hints":
        return Hints(next((n for n in self.useful if n > self.reached), self.reached), self.useful)


def hints_for(task: Task, reached: int, verdict: dict[str, Any] | None) -> Hints:
    checks = verdict.get("checks", []) if verdict else []
    passed = _milestones(check["label"] for check in checks)
    passed -= _milestones(check["label"] for check in checks if check["status"] != "passed")
    useful, about = [], set[str]()
    for number, hint in enumerate(task.hints, 1):
        about = _milestones([hint]) or about  # One that names none goes on from the last.
        if not about or about - passed:
            useful.append(number)
    return Hints(reached, useful or list(range(1, len(task.hints) + 1)))


def current_hints(file: AnswerFile) -> Hints:
    graded = file.standing().graded
    reached = file.progress.read().hints_shown
    return hints_for(file.task, reached, graded.verdict if graded else None)


def reveal_hint(file: AnswerFile) -> Hints:
    with file.workspace.lock:
        hints = current_hints(file).one_more()
        file.progress.update(hints_shown=hints.reached)
    return hints


def _milestones(texts: Iterable[str]) -> set[str]:
    named = filter(None, map(_MILESTONES.match, texts))
    return {number for found in named for number in re.findall(r"\d+", found[1])}
