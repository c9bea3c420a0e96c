"""What a sandboxed answer cannot do, though a free one can, and what it still must."""

import os
import subprocess
import sys
import tempfile

import pytest

from grader.errors import RunnerError
from grader.judge.engine import Judge
from grader.runner import sandbox
from grader.runner.runner import Runner
from grader.runner.sandbox import Sandbox, Support, missing_protections
from grader.submission.bundle import open_bundle
from grader.submission.finder import AnswerFinder
from tests.runner.sandboxing import assert_confined, needs_sandbox, open_to_other_users, trial_run
from tests.runner.test_containment import answer_with, assert_stopped, grade_with
from tests.runner.trial_run import load

NOBODY = 65534


@pytest.fixture(scope="module")
def confined(course):
    with Runner("auto", sandbox=Sandbox([course.root])) as runner:
        yield runner


@needs_sandbox
def test_as_this_user(tmp_path):
    assert_confined(trial_run(tmp_path))


@needs_sandbox
def test_as_an_unprivileged_user_with_the_landlock_of_ubuntu_22_04(tmp_path, course):
    prefix = []
    if os.geteuid() == 0:
        os.chown(tmp_path, NOBODY, NOBODY)
        prefix = open_to_other_users(tmp_path, course.root)
        prefix += ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"]
    report = trial_run(tmp_path, "1", prefix=prefix, TMPDIR=str(tmp_path))
    assert report["uid"] != 0
    assert_confined(report)


@needs_sandbox
def test_every_thread_is_filtered_and_has_no_capabilities(confined):
    source = """\
import glob
for path in glob.glob("/proc/self/task/*/status"):
    status = dict(line.split(":", 1) for line in open(path))
    print(int(status["Seccomp"]), int(status["NoNewPrivs"]), int(status["CapPrm"], 16))"""
    threads = load(confined, source).splitlines()
    assert len(threads) > 1
    assert set(threads) == {"2 1 0"}


@needs_sandbox
@pytest.mark.parametrize("name", ["traceable_lambert_w", "export_trend", "river_loss"])
def test_model_answers_pass(confined, course, name):
    task = course.task(name)
    solution = open_bundle(course.root / "solutions" / name / "solution.py")
    result = Judge(course, confined).grade(AnswerFinder(solution, course).answer(task), task, 0)
    assert result.status == "passed", result.first_failure


@needs_sandbox
@pytest.mark.parametrize(
    ("code", "status", "words"),
    [("while True: pass", "timeout", "still running"), ("ctypes.string_at(0)", "crashed", "segm")],
)
def test_a_hang_or_a_crash_is_still_traced_to_its_line(confined, course, code, status, words):
    result = grade_with(confined, course, answer_with(code, "inside"), timeout=1)
    assert_stopped(result, status, words, 5)


@needs_sandbox
def test_the_grader_does_not_follow_a_link_in_place_of_the_stack(confined, course, tmp_path):
    (tmp_path / "secret").write_text('File "answer.py", line 2')
    swap = f"os.unlink('stack.txt'); os.symlink({str(tmp_path / 'secret')!r}, 'stack.txt')"
    result = grade_with(confined, course, answer_with(f"{swap}; ctypes.string_at(0)", "inside"))
    assert_stopped(result, "crashed", "segmentation", 5)


@needs_sandbox
def test_folders_nested_without_end_are_removed(confined, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    nest = "import os\nos.mkdir('shut', 0)\nfor _ in range(2500): os.mkdir('a'); os.chdir('a')"
    assert load(confined, f"print(__import__('os').getcwd())\n{nest}").startswith(str(tmp_path))
    assert list(tmp_path.iterdir()) == []


@needs_sandbox
def test_an_accelerators_device_files_stay_usable(tmp_path):
    """A pseudo-terminal stands in for the device: it too is opened to write, and takes ioctls."""
    program = """\
import fcntl, os, pathlib, sys, termios
from grader.runner.confinement import readable
from grader.runner.confinement.confinement import Confinement
from grader.runner.sandbox import Sandbox
device = os.ttyname(os.openpty()[1])
readable.accelerator_devices = lambda: [pathlib.Path(device)]
confinement = Confinement(**Sandbox([]).plan())
confinement.before_backend(sys.argv[1], sys.argv[2])
confinement.before_answer(sys.argv[1])
fcntl.ioctl(os.open(device, os.O_RDWR | os.O_NOCTTY), termios.TIOCOUTQ, bytes(4))
assert os.system("true") == 0"""
    gpu, cpu = (
        subprocess.run([sys.executable, "-c", program, backend, tmp_path], capture_output=True)
        for backend in ("gpu", "cpu")
    )
    assert gpu.returncode == 0, gpu.stderr
    assert b"PermissionError" in cpu.stderr


@pytest.mark.parametrize(
    ("support", "said", "unsaid"),
    [
        (Support(0, True), ["solutions"], ["network", "signal"]),
        (Support(4, False), ["network", "signal the grader"], ["solutions"]),
        (Support(6, False), ["network"], ["solutions", "signal"]),
    ],
)
def test_what_is_missing_is_said(monkeypatch, support, said, unsaid):
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(sandbox, "kernel_support", lambda: support)
    [sentence] = missing_protections()
    assert [word for word in said + unsaid if word in sentence] == said


def test_nothing_is_missing_with_any_landlock_and_seccomp(monkeypatch):
    monkeypatch.setattr(sandbox, "kernel_support", lambda: Support(1, True))
    monkeypatch.setattr(sys, "platform", "linux")
    assert missing_protections() == []
    monkeypatch.setattr(sys, "platform", "darwin")
    assert "needs Linux" in missing_protections()[0]


@needs_sandbox
def test_a_sandbox_that_cannot_be_entered_runs_no_answer():
    impossible = Sandbox([], uid=2**32)
    with Runner("cpu", sandbox=impossible) as runner, pytest.raises(RunnerError, match="sandbox"):
        runner.describe()
