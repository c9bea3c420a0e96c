"""Run a counterexample of an exercise whose function is called through a driver."""

import contextlib
import sys
import types
from typing import Any

import jax

from grader.course.catalog import find_course
from grader.course.tasks import Task
from grader.errors import RequestError
from grader.judge.cases import Case
from grader.judge.exercise import load_exercise, run_file
from grader.judge.trial import hidden_cases
from grader.runner.child.values import bind
from grader.runner.messages import Call


def replay(exercise: str, /, *args: Any, **kwargs: Any) -> Any:
    """Call your answer as the grader does. A verdict prints such a call for you to paste.

    Your functions are taken from the file or the notebook that makes this call.

    Args:
        exercise: The exercise's id.
        *args: The arguments of a case. The exercise may build others from them, such as a model.
        **kwargs: Its keyword arguments.

    Returns:
        What the grader would compare with the right value.

    Example:
        >>> def rms_level(samples):
        ...     return abs(samples).max()
        >>> float(grader.replay("rms_level", jnp.array([1.0, -7.0])))
        7.0
    """
    return _run(find_course().task(exercise), Case(*args, **kwargs), sys._getframe(1))


def replay_case(exercise: str, *, seed: int, number: int) -> Any:
    """As `replay`, for a case that is too long to print, such as a model's parameters.

    Args:
        exercise: The exercise's id.
        seed: The seed of the check. The case is drawn again from it.
        number: Which case, counting from 0 through the examples and then the hidden cases.

    Returns:
        What the grader would compare with the right value.

    Example:
        >>> def rms_level(samples):
        ...     return abs(samples).max()
        >>> float(grader.replay_case("rms_level", seed=0, number=0))
        7.0
    """
    task = find_course().task(exercise)
    spec = load_exercise(task)
    cases: list[Case] = [*spec.examples, *hidden_cases(task, spec, seed)]
    if not 0 <= number < len(cases):
        raise RequestError(f"With that seed, {task.id} has cases 0 to {len(cases) - 1}.")
    return _run(task, cases[number], sys._getframe(1))


def _run(task: Task, case: Case, caller: types.FrameType) -> Any:
    spec = load_exercise(task)
    call = Call(case.args, case.kwargs, tuple(spec.static), tuple(spec.host))
    function, values = bind(_entry(task, caller), call)
    return function(*values)


def _entry(task: Task, caller: types.FrameType) -> Any:
    answer = types.ModuleType("answer")
    vars(answer).update(caller.f_globals | caller.f_locals)
    if not hasattr(answer, task.id):
        raise RequestError(f"Define or import {task.id} first, here where you replay it.")
    if task.devices > 1:
        with contextlib.suppress(RuntimeError):  # JAX has started, and keeps its devices.
            jax.config.update("jax_num_cpu_devices", task.devices)
        if jax.device_count() < task.devices:
            raise RequestError(
                f"{task.id} needs {task.devices} devices. Restart Python, and begin with "
                f'jax.config.update("jax_num_cpu_devices", {task.devices}).'
            )
    driver = run_file(task.folder / "driver.py", task.optional_source("driver.py") or "")
    if "call" not in driver:
        return getattr(answer, task.id)
    return lambda *args, **kwargs: driver["call"](answer, *args, **kwargs)
