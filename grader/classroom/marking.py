"""Take a class through the pool, holding only the hand-ins that are being read or graded."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from typing import Any

from grader.classroom.intake.answers import Found
from grader.classroom.intake.packing import pack
from grader.classroom.intake.students import Student
from grader.classroom.pools.bench import Verdict
from grader.classroom.pools.local import Pool
from grader.classroom.store import Store, restore
from grader.course.tasks import Task
from grader.errors import GraderError
from grader.judge.results import Result
from grader.report.class_results import Work
from grader.submission.answer import Answer
from grader.words import shorten

_QUEUED_FOR_EACH_JOB = 2
_CHECK_SECONDS = 1


@dataclass(frozen=True)
class Conditions:
    tasks: list[Task]
    digests: Mapping[str, str]  # by exercise: of all but the answer that decides a verdict
    timeout: float
    again: Collection[str]  # exercises whose stored results are not to be used


@dataclass
class _Open:
    students: list[Student]  # who share one hand-in
    found: Found = field(default_factory=Found)
    work: Work = field(default_factory=Work)


class Marking:
    def __init__(
        self, conditions: Conditions, pool: Pool, store: Store, advance: Callable[[float], None]
    ) -> None:
        """`advance` is told of each part of a student that gets done."""
        self._conditions, self._tasks = conditions, conditions.tasks
        self._pool, self._store, self._advance = pool, store, advance
        self._pending: dict[Future[Any], tuple[_Open, Task | None]] = {}  # None: being read
        self._to_grade: deque[tuple[_Open, Task]] = deque()
        self.graded = self.reused = 0

    def work_of(self, students: Iterable[Student]) -> Iterator[tuple[list[Student], Work]]:
        """Each hand-in as soon as it is graded, with those who share it."""
        sharing: dict[tuple[int, ...], list[Student]] = {}
        for student in students:
            sharing.setdefault(tuple(id(item) for _, item in student.uploads), []).append(student)
        to_read, ids = deque(sharing.values()), [task.id for task in self._tasks]
        while to_read or self._to_grade or self._pending:
            has_room = len(self._pending) < _QUEUED_FOR_EACH_JOB * self._pool.size
            if has_room and self._to_grade:
                opened, task = job = self._to_grade.popleft()
                self._pending[self._pool.submit(task, opened.found.attempts[task.id])] = job
            elif has_room and to_read:
                opened = _Open(to_read.popleft())
                self._pending[self._pool.read(pack(opened.students[0].uploads), ids)] = opened, None
            else:
                yield from self._collect()

    def _collect(self) -> Iterator[tuple[list[Student], Work]]:
        done, _ = wait(self._pending, _CHECK_SECONDS, FIRST_COMPLETED)
        if not done:
            self._pool.check()
        for future in [each for each in self._pending if each in done]:  # A set has no order.
            opened, task = self._pending.pop(future)
            if task is None:
                self._plan(opened, self._outcome(future, Found))
            else:
                self._record(opened, task, self._outcome(future, Verdict))
            if len(opened.work.results) + len(opened.work.faults) == len(self._tasks):
                yield opened.students, opened.work

    def _outcome(self, future: Future[Any], kind: Callable[..., Any]) -> Any:
        try:
            return future.result()
        except GraderError as error:
            return kind(fault=str(error))
        except Exception as error:
            self._pool.check()
            return kind(fault=f"{type(error).__name__}: {error}")

    def _plan(self, opened: _Open, found: Found) -> None:
        """Gives each exercise its result if that takes no grading, and else queues it."""
        opened.found, opened.work = found, Work(reason=found.reason, notes=found.notes)
        for task in self._tasks:
            if found.fault:
                opened.work.faults[task.id] = found.fault
            elif task.id not in found.attempts:
                opened.work.results[task.id] = Result(task, "", "not_attempted", [])
            elif task.id not in self._conditions.again and (
                stored := self._store.get(*self._key(opened, task))
            ):
                _take(opened, task, stored)
                self.reused += 1
            else:
                self._to_grade.append((opened, task))
                continue
            self._advance(len(opened.students) / len(self._tasks))

    def _record(self, opened: _Open, task: Task, verdict: Verdict) -> None:
        if verdict.result is None:
            opened.work.faults[task.id] = shorten(verdict.fault, 400)
        else:
            if verdict.result["status"] != "unavailable":
                self._store.put(*self._key(opened, task), verdict.result)
                self.graded += 1
            _take(opened, task, verdict.result)
        self._advance(len(opened.students) / len(self._tasks))

    def _key(self, opened: _Open, task: Task) -> tuple[str, Task, list[Answer], str, float]:
        attempts, digest = opened.found.attempts[task.id], self._conditions.digests[task.id]
        return opened.students[0].id, task, attempts, digest, self._conditions.timeout


def _take(opened: _Open, task: Task, stored: dict[str, Any]) -> None:
    work, answer = opened.work, opened.found.attempts[task.id][stored["chosen"]]
    work.results[task.id] = restore(stored, task, answer)
    pieces = (*answer.modules.values(), *answer.pieces)
    work.code[task.id] = "\n".join(piece.text for piece in pieces)
    if stored["private_case"]:
        work.private_cases[task.id] = stored["private_case"]
