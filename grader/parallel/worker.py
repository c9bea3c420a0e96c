"""What one core keeps from job to job: the course, a runner and a judge."""

import collections
import contextlib
import functools
import hashlib
import shutil
import tempfile
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.course.catalog import Course
from grader.course.tasks import Task
from grader.errors import GraderError
from grader.runner.runner import Runner, sample_runner
from grader.runner.sandbox import Sandbox, missing_protections

if TYPE_CHECKING:
    from grader.judge.engine import Judge

_DECIDING_CODE = ("judge", "runner", "tracing")
# Compiling the model costs as much as grading an answer, which an answer or two would not repay.
_ANSWERS_BEFORE_THE_MODEL = 2
_current: ContextVar["Worker"] = ContextVar("worker")


@dataclass(frozen=True)
class Setup:
    """What is the same for every job of a run."""

    course: Course
    timeout: float
    backend: str
    hidden: tuple[Path, ...] | None = None  # What the sandbox hides. None turns the sandbox off.
    runs_samples: bool = False  # The answers are the course's own, from solutions/.


@dataclass(frozen=True)
class Platform:
    jax: str
    backend: str
    grader: str  # A digest of the code that decides a verdict.
    fall_back_reason: str = field(default="", compare=False)  # Why it is not on the accelerator.


class Worker:
    def __init__(self, setup: Setup) -> None:
        self._setup, self.course = setup, setup.course
        self._closing = contextlib.ExitStack()
        self._model_programs: Path | None = None
        self._answers_graded: collections.Counter[str] = collections.Counter()

    def run(self, job: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """Call `job`, to which this is then the current worker."""
        token = _current.set(self)
        try:
            return job(*args, **kwargs)
        finally:
            _current.reset(token)

    @functools.cached_property
    def runner(self) -> Runner:
        """The runner.

        It starts when it is first needed, since a worker may only ever read hand-ins.
        """
        setup, sandbox = self._setup, None
        if setup.runs_samples:
            return self._closing.enter_context(sample_runner(setup.backend))
        if setup.hidden is not None:
            if not missing_protections() and (self.course.root / "solutions").is_dir():
                self._model_programs = Path(tempfile.mkdtemp(prefix="grader-"))
                self._closing.callback(shutil.rmtree, self._model_programs, ignore_errors=True)
            sandbox = Sandbox(setup.hidden, compiled=self._model_programs)
        return self._closing.enter_context(Runner(setup.backend, sandbox=sandbox))

    @functools.cached_property
    def judge(self) -> "Judge":
        runner = self.runner
        # These are imported after the runner has started, so that JAX loads meanwhile.
        from grader.judge.case_source import RememberedCases
        from grader.judge.engine import Judge

        return Judge(self.course, runner, self._setup.timeout, cases=RememberedCases())

    def share_model_programs(self, task: Task, seed: int) -> None:
        """Call this before each answer. After a few, the model's programs are kept for the rest.

        Only the course's own code fills the folder, and never on private cases. The sandbox lets
        an answer read a file there by its name alone, which is a hash of the program. So an answer
        can read only a program that it already has.
        """
        from grader.runner.session import Stopped
        from grader.submission.bundle import open_bundle
        from grader.submission.finder import AnswerFinder

        self._answers_graded[task.id] += 1
        is_due = self._answers_graded[task.id] == _ANSWERS_BEFORE_THE_MODEL + 1
        if not (is_due and self._model_programs and self.runner.describe().backend == "cpu"):
            return
        # With no model answer, or with one that fails, answers compile their own programs.
        with contextlib.suppress(GraderError, OSError, Stopped):
            bundle = open_bundle(self.course.root / "solutions" / task.id / "solution.py")
            model = AnswerFinder(bundle, self.course).answer(task, asked_for=True)
            with self.runner.keeping_programs(self._model_programs):
                self.judge.grade(model, task, seed)

    def close(self) -> None:
        self._closing.close()


def current_worker() -> Worker:
    """The worker that is running this job."""
    return _current.get()


def current_platform() -> Platform:
    """A job that says what its worker grades with."""
    runner = current_worker().runner
    ready = runner.describe()
    return Platform(ready.jax, ready.backend, _grader_digest(), runner.fall_back_reason)


@functools.cache
def _grader_digest() -> str:
    package, digest = Path(__file__).parents[1], hashlib.sha256()
    files = (path for folder in _DECIDING_CODE for path in (package / folder).rglob("*.py"))
    for path in sorted(files, key=Path.as_posix):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]
