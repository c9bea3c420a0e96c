"""Verify many exercises at once."""

import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.authoring.mutation.hunt import Outcome
from grader.authoring.verify import Verifier
from grader.course.tasks import Task
from grader.files import shown_path
from grader.judge.assignment import Assignment
from grader.parallel.executor import open_executor, usable_cores
from grader.parallel.worker import Setup, current_worker

_MOST_JOBS = 8


@dataclass(frozen=True)
class VerifyOptions:
    seeds: Sequence[int]
    draws: int
    mutants: bool = False
    sample: int | None = None  # How many mutants and rewrites to try, if not all.


def verify_all(
    setup: Setup, assignment: Assignment, options: VerifyOptions, scheduler: str | None = None
) -> Iterator[tuple[Task, Outcome]]:
    """Yield each of the assignment's tasks with what was found, in order."""
    if not assignment.tasks:
        return
    jobs, name = min(usable_cores(), _MOST_JOBS), f"grader-verify-{uuid.uuid4().hex}"
    with open_executor(setup, jobs, scheduler, name) as executor:
        futures = [
            executor.submit(_verify, task.id, assignment, options, setup.course.root)
            for task in assignment.tasks
        ]
        for task, future in zip(assignment.tasks, futures, strict=True):
            executor.first_done([future])
            yield task, future.result()


def _verify(exercise: str, assignment: Assignment, options: VerifyOptions, root: Path) -> Outcome:
    worker = current_worker()
    task = worker.course.task(exercise)
    reason = worker.judge.unavailable(task)
    if reason:
        return Outcome(skipped=reason)
    verifier = Verifier(worker.course, worker.judge, options.seeds, options.draws, assignment)
    found = (
        verifier.hunt(task, options.sample) if options.mutants else Outcome(verifier.faults(task))
    )
    if worker.course.root == root:
        return found
    # A cluster's worker has a copy of the course, and the author must be told of their own files.
    copy = shown_path(worker.course.root)
    return replace(found, faults=[fault.replace(copy, str(root)) for fault in found.faults])
