"""Grade one answer after another: the work of one core, on this machine or on a cluster."""

import collections
import functools
import hashlib
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.course.catalog import Course
from grader.course.tasks import Task
from grader.errors import GraderError
from grader.runner.runner import Runner
from grader.runner.sandbox import Sandbox, missing_protections

if TYPE_CHECKING:
    from grader.classroom.intake.answers import Found
    from grader.classroom.pools.class_judge import ClassJudge
    from grader.judge.cases import Case
    from grader.submission.answer import Answer

_DECIDING_CODE = ("judge", "runner", "tracing")
# Compiling the model costs as much as grading an answer, which an answer or two would not repay.
_ANSWERS_BEFORE_THE_MODEL = 2


@dataclass(frozen=True)
class Setup:
    """What is the same for every answer of a run."""

    course: Course  # with what has been read of it, so that no bench reads it again
    seed: int
    timeout: float
    backend: str
    hidden: tuple[Path, ...] | None  # from answers; None turns the sandbox off
    private: Mapping[str, Sequence["Case"]]


@dataclass(frozen=True)
class Platform:
    jax: str
    backend: str
    grader: str  # a digest of the code that decides a verdict
    fall_back_reason: str = field(default="", compare=False)  # why it is not on the accelerator


@dataclass(frozen=True)
class Verdict:
    """A result as plain data, or else a fault that is not the student's."""

    result: dict[str, Any] | None = None
    fault: str = ""


class Bench:
    def __init__(self, setup: Setup) -> None:
        self._setup, self._course = setup, setup.course
        self._started: Runner | None = None
        self._judge: ClassJudge | None = None
        self._compiled: Path | None = None
        self._graded: collections.Counter[str] = collections.Counter()

    @property
    def _runner(self) -> Runner:
        """Not before it is needed, since a bench may only ever read."""
        if not self._started:
            hidden, sandbox = self._setup.hidden, None
            if hidden is not None:
                if not missing_protections() and (self._course.root / "solutions").is_dir():
                    self._compiled = Path(tempfile.mkdtemp(prefix="grader-"))
                sandbox = Sandbox(hidden, compiled=self._compiled)
            self._started = Runner(self._setup.backend, sandbox=sandbox)
        return self._started

    def platform(self) -> Platform:
        ready = self._runner.describe()
        return Platform(ready.jax, ready.backend, _grader_digest(), self._runner.fall_back_reason)

    def read(self, packed: bytes, exercises: Sequence[str]) -> "Found":
        from grader.classroom.intake.answers import find_answers
        from grader.classroom.intake.packing import unpack
        from grader.classroom.intake.students import Student

        student = Student("", "", "folder", uploads=unpack(packed))
        return find_answers(student, self._course, list(map(self._course.task, exercises)))

    def grade(self, task: Task, attempts: Sequence["Answer"]) -> Verdict:
        runner, setup = self._runner, self._setup
        # Late, so that JAX is already loading elsewhere.
        from grader.classroom.pools.class_judge import ClassJudge
        from grader.judge.appeals import failed_private_case
        from grader.judge.mishaps import PRIVATE_CASE

        task = replace(task, folder=self._course.root / "exercises" / task.id)
        private, appeal = setup.private.get(task.id, ()), None
        try:
            self._compile_model_when_due(task)
            judge = self._judge = self._judge or ClassJudge(self._course, runner, setup.timeout)
            chosen, result = judge.grade_best(attempts, task, setup.seed, private)
            if any(c.problem and c.problem.fault == PRIVATE_CASE for c in result.checks):
                appeal = failed_private_case(judge, attempts[chosen], task, private)
        except Exception as error:  # Whatever one answer brings out, the class goes on.
            return Verdict(fault=str(error) if isinstance(error, GraderError) else repr(error))
        own = [note for note in result.notes if note not in attempts[chosen].notes]
        return Verdict(result.as_data() | {"notes": own, "chosen": chosen, "private_case": appeal})

    def _compile_model_when_due(self, task: Task) -> None:
        from grader.classroom.pools.model_programs import compile_model

        is_due = self._graded[task.id] == _ANSWERS_BEFORE_THE_MODEL
        self._graded[task.id] += 1
        runner, setup = self._runner, self._setup
        if is_due and self._compiled and runner.describe().backend == "cpu":
            compile_model(self._course, task, runner, setup.seed, setup.timeout, self._compiled)

    def close(self) -> None:
        if self._started:
            self._started.close()
        if self._compiled:
            shutil.rmtree(self._compiled, ignore_errors=True)


@functools.cache
def _grader_digest() -> str:
    package, digest = Path(__file__).parents[2], hashlib.sha256()
    files = (path for folder in _DECIDING_CODE for path in (package / folder).rglob("*.py"))
    for path in sorted(files, key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]
