"""The rule that the work happens under the learner's own jit."""

from grader.judge.cases import sort_of
from grader.judge.exercise import Rule
from grader.judge.trial import ObservedCall, Trial
from grader.submission.problem import Problem

_MOVE_IT = "move that step into the jitted function. Only rearranging may stay outside it."
# Plain jax.jit refuses an Equinox model's functions, and loses an NNX module's changes.
_JITS = {"equinox": "eqx.filter_jit", "flax.nnx": "nnx.jit"}


def runs_under_jit() -> Rule:
    """Require that the work runs inside a jitted function of the learner's own.

    Only rearranging, such as a reshape or a cast, may stay outside it. `eqx.filter_jit` and
    `nnx.jit` count too. With several arguments, list `works_inside_jit()` as well, because the
    proof is strongest for a function that can be traced whole.

    Returns:
        A rule called `runs_under_jit`.
        The statement must say "own jit" or "own jax.jit".

    Example:
        >>> rules = [runs_under_jit()]
    """
    return Rule(
        "runs_under_jit",
        "the work runs inside your jitted function",
        _judge,
        r"own\W+(jax\.)?jit",
        maker="runs_under_jit",
    )


def _judge(trial: Trial) -> Problem | None:
    for pair in reversed(trial.pairs):
        if problem := _judge_pair(trial, *pair, is_largest=pair is trial.pairs[-1]):
            return problem
    return None


def _judge_pair(
    trial: Trial, first: ObservedCall, second: ObservedCall, *, is_largest: bool
) -> Problem | None:
    if is_largest and not first.called.jit_calls:
        return _no_jit(trial, first)
    program = trial.program(first.case)
    only_rearranges = program.whole and not program.outside and not program.jit_worked
    if only_rearranges and not is_largest:
        return None  # An input that leaves nothing to compute may take a short cut.
    if not (first.called.jit_calls and second.called.jit_calls):
        return _no_jit(trial, first)
    outside = program.outside
    if outside:
        return trial.problem(
            # No primitive is named: jnp.nonzero starts with a cumsum, dynamic_slice with an lt.
            "This line computes on the data outside your jitted function, so JAX runs that step "
            "on its own instead of compiling it with the rest.",
            _MOVE_IT,
            outside.place,
            "outside-jit",
        )
    if is_largest and not program.jit_worked:
        return _idle_jit(trial, first)
    return None if program.whole else _judge_boundary(trial, first, second)


def _judge_boundary(trial: Trial, first: ObservedCall, second: ObservedCall) -> Problem | None:
    boundary = trial.boundary(first.case, second.case)
    if boundary.computed_before:
        return trial.problem(
            "This call hands your jitted function values that were already worked out outside it.",
            _MOVE_IT,
            boundary.computed_before.place,
            "outside-jit",
        )
    if boundary.computed_after:
        return trial.problem(
            "The result is worked out after your jitted function has returned.",
            _MOVE_IT,
            boundary.returned_at,
            "outside-jit",
        )
    if boundary.swapped is not None and trial.difference(boundary.swapped, second.case):
        return trial.problem(
            "Your jitted function runs, but the result does not come from what it returns.",
            "return the jitted function's result, and remove the other computation.",
            fault="idle-jit",
        )
    return None


def _idle_jit(trial: Trial, repeat: ObservedCall) -> Problem:
    recompiled = next((each for each in repeat.called.compiled if each.changes), None)
    if recompiled:
        return trial.problem(
            "The data reaches your jitted function as a constant, so the result is baked into "
            "the program and new values compile again.",
            "pass the data as an array, and not as a static argument.",
            recompiled.place,
            "idle-jit",
        )
    return trial.problem(
        "A jitted function is called, but none of the work that makes the result happens "
        "inside it.",
        "do the computation in the jitted function, and return what it returns.",
        fault="idle-jit",
    )


def _no_jit(trial: Trial, observation: ObservedCall) -> Problem:
    if trial.changed_settings.get("jax_disable_jit") == "True":
        return trial.problem(
            "Your code switches jit off with jax_disable_jit, so nothing is compiled.",
            "remove that setting; it is for debugging.",
            fault="no-jit",
        )
    outside = trial.program(observation.case).outside
    if outside and outside.name == "disable_jit":
        return trial.problem(
            "Your jitted function runs under jax.disable_jit, so nothing is compiled.",
            "remove disable_jit; it is for debugging.",
            fault="no-jit",
        )
    if any(other.called.jit_calls for other in trial.observations):
        return trial.problem(
            f"For some inputs ({sort_of(observation.case)}) no jitted function of yours runs.",
            "send every input through the jitted function.",
            fault="no-jit",
        )
    jit = next((_JITS[each] for each in trial.task.libraries if each in _JITS), "jax.jit")
    return trial.problem(
        "The values are right, but no function that you wrapped in jax.jit ran under jit. "
        "Without that, each jnp or NumPy step runs on its own.",
        f"put `@{jit}` on {trial.task.id}, or on a helper that it calls. `{jit}(f)` returns "
        "a new function, and leaves `f` as it was.",
        fault="no-jit",
    )
