"""Rules on the program that an answer stages."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grader.judge import cases
from grader.judge.cases import Case
from grader.judge.exercise import Rule, blaming_the_spec
from grader.judge.trial import Trial
from grader.runner import wire
from grader.submission.problem import Problem

_GROWTH = 4
# An unrolled loop grows 4 times. A tree reduction such as associative_scan grows far less.
_ALLOWED = 2.5


def does_not_unroll(grow: Callable[[Case], Case] | None = None) -> Rule:
    """Require that the traced program does not grow with its input.

    With four times the input, the program may be at most 2.5 times as long.

    Args:
        grow: Makes the larger case from a case. By default, the longest leading axis is repeated.

    Returns:
        A rule called `does_not_unroll`.
        The statement must say "unroll".

    Example:
        >>> rules = [does_not_unroll(lambda case: Case(case.args[0], 4 * case.args[1]))]
    """

    def judge(trial: Trial) -> Problem | None:
        case = trial.typical[-1]
        with blaming_the_spec(trial.task):
            longer = grow(case) if grow else _lengthen(trial, case)
        short, long = trial.program(case), trial.program(longer)
        if long.size <= _ALLOWED * max(short.size, 2):
            return None
        return trial.problem(
            f"With {_GROWTH} times the input, your program grew from {short.size:,} to "
            f"{long.size:,} operations. A loop is being unrolled: every pass is recorded, so "
            "compile time grows with the data.",
            "use one whole-array operation, or lax.scan or lax.fori_loop without `unroll`.",
            long.busiest,
        )

    label = "the program does not grow with the input"
    name = "does_not_unroll"
    return Rule(name, label, judge, "unroll", needs="runs_under_jit", maker="" if grow else name)


def _lengthen(trial: Trial, case: Case) -> Case:
    traced = {k: v for k, v in cases.arguments(case).items() if k not in trial.exercise.static}
    longest = max(len(leaf) for leaf in wire.leaves(traced) if np.ndim(leaf))

    def repeat(leaf: Any) -> Any:
        return np.concatenate([leaf] * _GROWTH) if np.shape(leaf)[:1] == (longest,) else leaf

    return cases.with_arguments(case, wire.map_leaves(repeat, traced))


def no_host_callback() -> Rule:
    """Forbid `pure_callback` and `io_callback`. `jax.debug.print` is allowed.

    Returns:
        A rule called `no_host_callback`.
        The statement must say "callback".

    Example:
        >>> rules = [runs_under_jit(), no_host_callback()]
    """

    def judge(trial: Trial) -> Problem | None:
        for observation, _ in trial.pairs:
            callback = trial.program(observation.case).callback
            if callback:
                return trial.problem(
                    f"This {callback.name} leaves the compiled program and runs Python on every "
                    "call, so that work is not compiled at all.",
                    "write that step with jnp and lax operations.",
                    callback.place,
                )
        return None

    name = "no_host_callback"
    return Rule(name, "no host callback", judge, "callback", needs="runs_under_jit", maker=name)


def stays_in_32_bits() -> Rule:
    """Forbid JAX's 64-bit mode, even for a while, and any 64-bit value in the program.

    Returns:
        A rule called `stays_in_32_bits`.
        The statement must say "64-bit mode".

    Example:
        >>> rules = [stays_in_32_bits()]
    """

    def judge(trial: Trial) -> Problem | None:
        wide = next(filter(None, (trial.program(case).wide for case in trial.typical)), None)
        if not wide and trial.changed_settings.get("jax_enable_x64") != "True":
            return None
        return trial.problem(
            "Your code turns on JAX's 64-bit mode, which the task says to leave off.",
            "remove that setting, and keep each step within 32 bits.",
            trial.answer.mention_of("enable_x64") or (wide.place if wide else None),
        )

    name = "stays_in_32_bits"
    return Rule(name, "leaves 64-bit mode off", judge, stated_by=r"64-bit\s+mode", maker=name)
