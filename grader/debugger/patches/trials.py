"""Run a program again in a process of its own, within a time limit."""

import json
import subprocess
import sys
import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from grader.debugger.findings import Finding
from grader.debugger.patches.results import Results, steady
from grader.debugger.scripts import UserProgram

# A trial may take this long, plus some times the first run. All together get ten such.
_SECONDS, _TIMES_THE_RUN, _TRIALS_WORTH = 60, 5, 10


@dataclass(frozen=True)
class PatchTrial:
    findings: list[Finding]
    died: bool
    results: Results


class Trials:
    def __init__(
        self, program: UserProgram, started: float, environment: Mapping[str, str]
    ) -> None:
        """`started` is when the first run, which has just ended, began."""
        self.program, self._environment, self.started = program, environment, started
        self.limit = _SECONDS + _TIMES_THE_RUN * (time.time() - started)
        self._deadline = time.monotonic() + _TRIALS_WORTH * self.limit
        self.ran_out_of_time = False
        self._done: dict[frozenset[tuple[str, str]], PatchTrial | None] = {}

    @cached_property
    def reference(self) -> Results | None:
        """The unpatched program's results with jit disabled. None if it cannot run so."""
        one = self._run({}, without_jit=True)
        other = one and self._run({}, without_jit=True)
        return steady(one.results, other.results) if one and other else None

    def run(self, patched: Mapping[str, str]) -> PatchTrial | None:
        """Run the program with these texts in place of its files.

        None means that it crashed or hung.
        """
        key = frozenset(patched.items())
        if key not in self._done:
            self._done[key] = self._run(patched, without_jit=False)
        return self._done[key]

    def _run(self, patched: Mapping[str, str], *, without_jit: bool) -> PatchTrial | None:
        request = {"program": asdict(self.program), "patched": patched, "without_jit": without_jit}
        with TemporaryDirectory(prefix="grader-trial-") as folder:
            asked, answered = Path(folder, "request.json"), Path(folder, "reply.json")
            asked.write_text(json.dumps(request), encoding="utf-8")
            try:
                subprocess.run(
                    [
                        sys.executable,
                        "-P",
                        "-m",
                        "grader.debugger.patches.trial_process",
                        asked,
                        answered,
                    ],
                    # The first run's process still holds its share of an accelerator.
                    env={**self._environment, "XLA_PYTHON_CLIENT_PREALLOCATE": "false"},
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    timeout=min(self.limit, self._deadline - time.monotonic()),
                    check=False,
                )
            except subprocess.TimeoutExpired:
                self.ran_out_of_time = True
                return None
            reply = json.loads(answered.read_bytes()) if answered.exists() else None
        findings = [Finding.from_json(each) for each in reply["findings"]] if reply else []
        return PatchTrial(findings, reply["died"], reply["results"]) if reply else None
