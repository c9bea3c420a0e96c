"""An answer's time is what it spends computing or sleeping, not waiting for a core."""

import time

import pytest

from grader.runner import limits
from grader.runner.messages import Loaded, Piece
from grader.runner.session import Stopped
from tests.fixtures.tiny import tiny_course
from tests.runner.test_containment import (
    answer_with,
    assert_stopped,
    grade_with,
    linux_only,
    posix_only,
)

NOTHING = {"sources": {}, "modules": {}, "given": {}, "driver": None, "requires": ["f"]}
# For two seconds it wants a core that it shares with seven busy processes. They are not its
# descendants, whose time would count as its own: the fork server adopts them, and ends them.
CROWDED = """\
import os, subprocess, time
os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
subprocess.run("for n in 1 2 3 4 5 6 7; do (while :; do :; done) & done", shell=True)
start = time.monotonic()
while time.monotonic() < start + 2: pass
"""


def load(session, source):
    return session.ask(Loaded, "load", pieces=[Piece("answer.py", source)], seconds=1, **NOTHING)


@linux_only
def test_waiting_for_a_core_does_not_count(runner):
    with runner.session() as session:
        session.allow(1)
        assert load(session, CROWDED).raised is None


@linux_only
def test_waiting_for_a_core_cannot_go_on_for_ever(runner, monkeypatch):
    with runner.session() as session, pytest.raises(Stopped, match="timeout"):
        monkeypatch.setattr(limits, "longest_wait", lambda timeout: 0.4)
        session.allow(1000)
        load(session, CROWDED + "while True: pass")


def test_the_graders_own_work_does_not_count(runner):
    with runner.session() as session:
        session.allow(1)
        time.sleep(1.2)
        assert load(session, "import time; time.sleep(0.3)").raised is None


@pytest.mark.parametrize(
    "code",
    [
        "__import__('time').sleep(600)",
        "while True: __import__('time').sleep(0.02)",
        "os.read(os.pipe()[0], 1)",
        "subprocess.run([sys.executable, '-S', '-c', 'while True: pass'])",
    ],
)
def test_sleeping_blocking_and_delegating_count(runner, course, monkeypatch, code):
    monkeypatch.setattr(limits, "longest_wait", lambda timeout: float("inf"))
    result = grade_with(runner, course, answer_with(code, "inside"), timeout=0.6)
    assert_stopped(result, "timeout", "still running after 0.6 seconds", 5)


@posix_only
def test_an_answer_that_will_not_say_where_it_is_is_stopped_too(runner, course, monkeypatch):
    monkeypatch.setattr(limits, "STACK_SECONDS", 0.2)
    freeze = "os.kill(os.getpid(), __import__('signal').SIGSTOP)"
    result = grade_with(runner, course, answer_with(freeze, "inside"), timeout=0.6)
    assert_stopped(result, "timeout", "still running", 4)


HOLDER = """\
import dataclasses, functools, jax
@functools.partial(jax.tree_util.register_dataclass, data_fields=["data"], meta_fields=["static"])
@dataclasses.dataclass
class Holder:
    data: object
    static: object
twice = jax.jit(lambda holder: 2 * holder.data)
{decorator}
def double(x):
    twice(Holder(x, {first}))
    return twice(Holder(x, {second}))
"""


@pytest.mark.parametrize(
    "source",
    [
        # JAX 0.7.2 deadlocks on this one, with or without the grader. Later versions raise.
        HOLDER.format(decorator="@jax.jit", first="x[0]", second="x[1]"),
        HOLDER.format(decorator="", first="x", second="x + 1"),
    ],
    ids=["tracers", "arrays"],
)
def test_arrays_in_static_metadata_get_a_verdict(grade, tmp_path, source):
    result = grade(source, "double", course=tiny_course(tmp_path), timeout=3)
    assert result.status in ("failed", "timeout")
    assert result.first_failure.problem.location.line == 11
