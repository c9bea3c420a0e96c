"""Rules that an answer works under a caller's transformation."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from grader.judge import cases
from grader.judge.exercise import Rule, blaming_the_spec
from grader.judge.failure_messages import raised_problem
from grader.judge.trial import Miss, Trial
from grader.runner import wire
from grader.runner.messages import GRADIENT_SCALE
from grader.submission.problem import Problem

_CHOOSE_A_VMAP_METHOD = (
    'tell pure_callback how to handle a batch. vmap_method="sequential" suits any function.'
)
_CHECK_THE_DERIVATIVE = "compare your derivative with a finite difference on a small input."
_USE_WHERE_TWICE = (
    "look for a step whose slope is infinite or NaN there, such as a root or a division at 0. "
    "A `where` on its result is not enough: use a second `where` to give it a safe input."
)


def works_inside_jit() -> Rule:
    """Require right values when a caller wraps the function in `jax.jit`.

    If the hidden cases vary in shape, one of them is first met under that jit, and then called
    again without it. That catches a tracer that the answer has cached.

    Returns:
        A rule called `works_inside_jit`.
        The statement must say "caller's jit" or "caller's jax.jit".

    Example:
        >>> rules = [runs_under_jit(), works_inside_jit()]
    """

    def judge(trial: Trial) -> Problem | None:
        each_shape = {trial.key(o.case): o.case for o in trial.observations}.values()
        # Compiling costs far more than tracing, so most shapes are only traced.
        untraceable = (case for case in each_shape if not trial.program(case).whole)
        for group in (trial.typical, untraceable):
            for case in group:
                context = f"Inside a caller's jax.jit ({cases.sort_of(case)})"
                if problem := trial.fault(trial.call(case, under="jit"), case, context):
                    return problem
        return _first_call_inside_jit(trial)

    name, label = "works_inside_jit", "works inside a caller's jit"
    return Rule(name, label, judge, r"caller's\W+(jax\.)?jit", maker=name)


def _first_call_inside_jit(trial: Trial) -> Problem | None:
    """Earlier plain calls filled the answer's caches. A caller's jit may well come first."""
    case = trial.unseen()
    if case is None:
        return None
    context = f"Inside a caller's jax.jit ({cases.sort_of(case)})"
    if problem := trial.fault(trial.call(case, under="jit"), case, context):
        return problem
    problem = trial.fault(trial.call(case), case, "On a plain call after one inside a caller's jit")
    advice = "cache only Python and NumPy values. Inside a caller's jit, jnp returns tracers."
    return problem and replace(problem, advice=advice)


def works_under_vmap() -> Rule:
    """Require right values when `jax.vmap` maps every argument that is not static.

    Returns:
        A rule called `works_under_vmap`.
        The statement must say "vmap".

    Example:
        >>> rules = [works_under_vmap()]
    """

    def judge(trial: Trial) -> Problem | None:
        first, second = (observation.case for observation in trial.pairs[-1])
        rows = [first, second, second]
        batch = {
            key: _stack([cases.arguments(row)[key] for row in rows])
            for key in cases.arguments(first)
            if key not in trial.exercise.static
        }
        called = trial.call(cases.with_arguments(first, batch), under="vmap")
        if called.raised:
            problem = raised_problem(
                called.raised, "Under jax.vmap", trial.answer, stays_traced=True
            )
            if "vmap_method" in called.raised.message:
                return replace(problem, advice=_CHOOSE_A_VMAP_METHOD)
            return problem
        for index, row in enumerate(rows):
            difference = trial.difference(_row(called.value, index), row)
            if difference:
                return trial.problem(
                    f"Under jax.vmap, for item {index} of the batch, {difference.withheld}.",
                    "make sure that each item of a batch is treated on its own.",
                )
        return None

    return Rule("works_under_vmap", "works under vmap", judge, stated_by="vmap")


def _stack(trees: list[Any]) -> Any:
    head = trees[0]
    if isinstance(head, dict):
        return type(head)((key, _stack([tree[key] for tree in trees])) for key in head)
    if isinstance(head, (list, tuple)):
        items = [_stack(list(column)) for column in zip(*trees, strict=True)]
        return type(head)(*items) if wire.is_namedtuple(head) else type(head)(items)
    return None if head is None else np.stack(trees)


def _row(tree: Any, index: int) -> Any:
    return wire.map_leaves(lambda leaf: leaf[index] if np.ndim(leaf) else leaf, tree)


def works_under_grad(gradient: Callable[..., Any], *, argument: int = 0) -> Rule:
    """Require the right `jax.grad` of the summed result.

    Args:
        gradient: Takes a case's arguments, and returns the right gradient, in NumPy.
        argument: The position of the argument to differentiate by.

    Returns:
        A rule called `works_under_grad`.
        The statement must say "grad".

    Example:
        >>> rules = [works_under_grad(lambda x: 3 * x**2)]
    """

    def scaled(*args: Any, **kwargs: Any) -> Any:
        return wire.map_leaves(lambda leaf: GRADIENT_SCALE * leaf, gradient(*args, **kwargs))

    def judge(trial: Trial) -> Problem | None:
        position = argument - sum(k in trial.exercise.static for k in range(argument))
        context = f"Under jax.grad of {GRADIENT_SCALE:g} times the summed result"
        with blaming_the_spec(trial.task):
            floats = [o.case for o in trial.observations if _all_floats(o.case.args[argument])]
            if not floats:
                raise ValueError(f"works_under_grad needs cases with floats at position {argument}")
        for case in floats:
            called = trial.call(case, under="grad", argument=position)
            if called.raised:
                return raised_problem(
                    called.raised, "Under jax.grad", trial.answer, stays_traced=True
                )
            difference = trial.compare(called.value, scaled, case, dtypes=False)
            if difference:
                public = case in trial.exercise.examples
                which = trial.example(case) if public else cases.sort_of(case)
                told = difference.told if public else difference.withheld
                advice = _USE_WHERE_TWICE if _has_nan(called.value) else _CHECK_THE_DERIVATIVE
                trial.note_miss(Miss(case, gradient=(argument, scaled)), called.value)
                return trial.problem(f"{context}, for {which}, {told}.", advice)
        return None

    return Rule(
        "works_under_grad",
        "has the right gradient",
        judge,
        stated_by="grad",
        gradient=(argument, scaled),
    )


def _has_nan(tree: Any) -> bool:
    return any(np.isnan(leaf).any() for leaf in wire.leaves(tree) if leaf is not None)


def _all_floats(tree: Any) -> bool:
    return all(np.asarray(leaf).dtype.kind == "f" for leaf in wire.leaves(tree) if leaf is not None)
