"""Hand out fresh workers on the chosen backend, one at a time."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Self

from grader.errors import RequestError, RunnerError
from grader.runner import limits
from grader.runner.launchers import Launcher, default_launcher
from grader.runner.sandbox import Sandbox

if TYPE_CHECKING:
    from grader.runner.messages import Ready
    from grader.runner.session import Session


class Runner:
    """Create it early: JAX is imported in the background from then on.

    With `keep_warm`, the next worker starts as soon as one is used up, so that a later check
    finds its backend already running. With a `sandbox`, answers are confined as far as this
    machine allows: `missing_protections()` says where that falls short.
    """

    def __init__(
        self,
        backend: str = "auto",
        *,
        keep_warm: bool = False,
        launcher: Launcher | None = None,
        sandbox: Sandbox | None = None,
    ) -> None:
        if launcher and sandbox:
            raise ValueError("Give the sandbox to the launcher, which is what enforces it.")
        self._asked_for = self._backend = backend
        self._keep_warm = keep_warm
        self._launcher = launcher or default_launcher(sandbox)
        self._spare: Session | None = None
        self._busy: Session | None = None
        self._ready: Ready | None = None
        self._keeps_programs_in: Path | None = None
        self.backend_note = self.fall_back_reason = ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def describe(self) -> "Ready":
        """The JAX version and the backend that answers run on."""
        if self._ready is None:
            session = self._take()
            if self._may_keep_a_worker():
                self._spare = session
            else:
                session.close()
        assert self._ready
        return self._ready

    @contextmanager
    def session(self, devices: int = 1, *, on_cpu: bool = False) -> Iterator["Session"]:
        """A fresh worker. It gets virtual CPU devices if asked, or if the backend has too few."""
        has_enough = devices == 1 or self.describe().devices >= devices
        is_fitting = has_enough and not (on_cpu and self.describe().backend != "cpu")
        session = self._busy = self._take() if is_fitting else self._take_virtual(devices)
        try:
            written = session.folder / "compiled"
            if self._keeps_programs_in:
                session.allow(limits.STARTUP_SECONDS)
                session.ask(type(None), "keep_programs", folder=str(written))
            yield session
            if self._keeps_programs_in:
                shutil.copytree(written, self._keeps_programs_in, dirs_exist_ok=True)
        finally:
            self._busy = None
            session.close()
        if self._keep_warm and self._may_keep_a_worker():
            self._spare = self._launch()

    @contextmanager
    def keeping_programs(self, folder: Path) -> Iterator[None]:
        """Meanwhile, what a worker compiles is copied to `folder`. Only for the course's code."""
        self._keeps_programs_in = folder
        try:
            yield
        finally:
            self._keeps_programs_in = None

    def _may_keep_a_worker(self) -> bool:
        """One process owns a TPU, and a spare worker would keep it from the learner's own."""
        ready = self._ready  # One that found the TPU busy may find it free by the next check.
        return (
            ready is not None and ready.backend != "tpu" and "'tpu'" not in ready.why_no_accelerator
        )

    def rest(self) -> None:
        """End its processes until they are next needed, and then try the accelerator again."""
        if self._ready:
            self.close()
            self._backend, self._ready = self._asked_for, None
            self.backend_note = self.fall_back_reason = ""

    def cancel(self) -> None:
        """Stop the check from another thread. Whoever is waiting on its worker gets `Cancelled`."""
        session = self._busy
        if session:
            session.is_cancelled = True

    def _launch(self, backend: str | None = None) -> "Session":
        # Imported here so that NumPy loads while the worker's JAX does, not before it.
        from grader.runner.session import Session

        try:
            return Session(self._launcher, backend or self._backend, warm_up=self._keep_warm)
        except OSError as error:
            raise RunnerError(f"Could not start JAX: {error}") from None

    def _take(self) -> "Session":
        from grader.runner.session import BackendUnavailable

        spare, self._spare = self._spare, None
        if spare and not spare.is_alive():
            spare.close()
            spare = None
        session = spare or self._launch()
        try:
            self._ready = session.wait_until_ready()
        except BackendUnavailable as reason:
            session.close()
            return self._fall_back(str(reason))
        except BaseException:
            session.close()
            raise
        if self._backend == "auto":
            self.backend_note = self.fall_back_reason = ""
        if self._backend == "auto" and self._ready.backend == "cpu":
            why = self._ready.why_no_accelerator
            if why:
                self.fall_back_reason = f"the accelerator is busy or missing: {why}"
            self.backend_note = self.fall_back_reason or "JAX found no accelerator"
        return session

    def _take_virtual(self, devices: int) -> "Session":
        from grader.runner.session import BackendUnavailable

        spare, self._spare = self._spare, None
        if spare:  # Its backend has started, and a launcher has one worker at a time.
            spare.close()
        session = self._launch(f"cpu:{devices}")
        try:
            session.wait_until_ready()
        except BaseException as error:
            session.close()
            if isinstance(error, BackendUnavailable):
                raise RunnerError(f"Could not start {devices} CPU devices: {error}") from None
            raise
        return session

    def _fall_back(self, reason: str) -> "Session":
        if self._backend == "cpu":
            raise RunnerError(f"Could not start JAX on the CPU: {reason}")
        if self._backend != "auto":
            raise RequestError(
                f"JAX cannot use a {self._backend.upper()} here: {reason}\n"
                "Leave out --backend to use whatever is there."
            )
        self._backend = "cpu"
        self.backend_note = self.fall_back_reason = f"the accelerator is busy or missing: {reason}"
        return self._take()

    def close(self) -> None:
        try:
            if self._spare:
                self._spare.close()
        finally:
            self._spare = None
            self._launcher.close()


@contextmanager
def sample_runner(backend: str) -> Iterator[Runner]:
    """A runner for an author's own answers, which compile many of the same programs.

    Each runner has a folder to itself, because JAX does not lock an entry while it writes it.
    """
    with (
        TemporaryDirectory(prefix="grader-compiled-", ignore_cleanup_errors=True) as folder,
        Runner(backend, launcher=default_launcher(compiled=Path(folder))) as runner,
    ):
        yield runner
