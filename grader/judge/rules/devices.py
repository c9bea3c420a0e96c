"""Rules on what an answer does on the devices."""

from collections.abc import Callable
from typing import Any

from grader.judge.cases import Case, sort_of
from grader.judge.exercise import Draw, Rule, blaming_the_spec
from grader.judge.trial import Trial
from grader.runner import wire
from grader.runner.messages import Layout
from grader.submission.problem import Problem
from grader.tracing.hlo import COLLECTIVES
from grader.words import count, listing


def has_sharding(*pieces: int, of: Callable[[Any], Any] | None = None) -> Rule:
    """Require that each array of the result lies on all of the task's devices, split as stated.

    Args:
        *pieces: How many pieces each axis is split into. Axes that are left out are whole.
        of: Picks the part of the result that the rule is about.

    Returns:
        A rule called `has_sharding`.
        The statement must say "shard" or "replicated".

    Example:
        >>> rows_in_four = has_sharding(4)
        >>> columns_in_four = has_sharding(1, 4)
        >>> a_copy_on_each = has_sharding()
    """
    if not all(type(each) is int and each > 0 for each in pieces):
        raise ValueError("has_sharding takes the number of pieces for each axis, as in (4, 1)")

    def judge(trial: Trial) -> Problem | None:
        for case in trial.typical:
            seen = trial.device_usage(case)
            with blaming_the_spec(trial.task):
                layouts = wire.leaves(of(seen.layouts) if of else seen.layouts)
            wanted = Layout(pieces, trial.task.devices)
            for layout in layouts:
                if layout is None or _told(layout) != _told(wanted):
                    return trial.problem(
                        f"The result should be {_told(wanted)}, but it is {_told(layout)}.",
                        "say where it belongs, with `out_shardings` on the jit, `out_specs` on "
                        "shard_map, or `lax.with_sharding_constraint` on the result.",
                        seen.executables[-1].place if seen.executables else None,
                    )
        return None

    label = f"the result is {_splits(pieces) or 'copied to every device'}"
    return Rule("has_sharding", label, judge, stated_by="shard|replicated")


def _splits(pieces: tuple[int, ...]) -> str:
    splits = [f"in {n} along axis {axis}" for axis, n in enumerate(pieces) if n > 1]
    return f"split {listing(splits)}" if splits else ""


def _told(layout: Layout | None) -> str:
    if layout is None:
        return "on the host, and not a JAX array"
    return f"{_splits(layout.pieces) or 'whole'} on {count(layout.devices, 'device')}"


def no_collective(
    *names: str, advice: str = "arrange the work so that each device uses the piece that it holds."
) -> Rule:
    """Forbid the compiled program to move data between devices in some ways, or in any.

    A `jax.device_put` that joins pieces counts as an `all-gather`.

    Args:
        *names: Some of `all-gather`, `all-reduce`, `all-to-all`, `collective-permute` and
            `reduce-scatter`. By default, all of them.
        advice: How this task can do without them.

    Returns:
        A rule called `no_collective`.
        The statement must have each name, or say "collective" if there are none.

    Example:
        >>> rules = [runs_under_jit(), no_collective("all-gather")]
    """
    unknown = [name for name in names if name not in COLLECTIVES]
    if unknown:
        raise ValueError(f"{unknown[0]!r} is not a collective; they are {listing(COLLECTIVES)}")

    def judge(trial: Trial) -> Problem | None:
        for case in trial.typical:
            seen = trial.device_usage(case)
            found = [(work, each.place) for each in seen.executables for work in each.collectives]
            found += [(seen.gathered, None)] if seen.gathered else []
            for work, call in found:
                if work.name in (names or COLLECTIVES):
                    return trial.problem(
                        f"This line needs the collective {work.name}: {_MEANINGS[work.name]}.",
                        f"{advice} `.lower(...).compile().as_text()` shows what the compiler "
                        "added.",
                        work.place or call,
                    )
        return None

    label = f"the program has no {listing(names, 'or') if names else 'collective'}"
    stated_by = "(?s)" + "".join(f"(?=.*{name})" for name in names or ["collective"])
    return Rule("no_collective", label, judge, stated_by, needs="runs_under_jit")


_MEANINGS = {
    "all-gather": "every device is sent the other devices' pieces",
    "all-reduce": "the devices combine their pieces into one value that each then holds",
    "all-to-all": "the devices swap pieces, to split the array along another axis",
    "collective-permute": "each device sends data to another",
    "reduce-scatter": "the devices combine their pieces, and each keeps a part",
}


def no_host_transfer() -> Rule:
    """Forbid Python to read an array's value, between jitted calls or in a callback.

    Returns:
        A rule called `no_host_transfer`.
        The statement must say "to the host".

    Example:
        >>> rules = [no_host_transfer()]
    """

    def judge(trial: Trial) -> Problem | None:
        for case in trial.typical:
            read = trial.device_usage(case).host_read or trial.program(case).callback
            if read:
                return trial.problem(
                    "This line brings an array's value to the host, so Python waits for the "
                    "device, and the device then waits for Python.",
                    "keep the value as a JAX array. Decide with `jnp.where` or `lax.cond`, and "
                    "leave any reading to the caller.",
                    read.place,
                )
        return None

    name = "no_host_transfer"
    return Rule(name, "no transfer to the host", judge, r"to\s+the\s+host", maker=name)


def temporary_memory_within(
    factor: float,
    budget: Callable[..., float],
    calls: Draw | None = None,
    *,
    advice: str = "look for a large array that is neither an argument nor a result.",
) -> Rule:
    """Limit the memory that a jitted call needs besides its arguments and results.

    The compiler's own count is used, always on the CPU, because a GPU adds workspaces and a TPU
    pads its arrays. That count differs between versions of JAX. So leave a factor of 2 between
    the limit and your right answers, and between the limit and your wrong ones.

    Args:
        factor: The limit is this many times the budget.
        budget: Takes a case's arguments, and returns a number of bytes.
        calls: Draws the cases, as `hidden` does. By default, the largest case is tried.
        advice: Where this task's memory is likely to have gone.

    Returns:
        A rule called `temporary_memory`.
        The statement must say "temporary memory".

    Example:
        >>> rules = [temporary_memory_within(4, lambda points: points.nbytes)]
    """
    if not factor > 0 or not callable(budget):
        raise ValueError("temporary_memory_within takes a factor, and a function that gives bytes")

    def judge(trial: Trial) -> Problem | None:
        cases = trial.draw(calls, "memory") if calls else trial.typical[-1:]
        return next(filter(None, (judge_case(trial, case) for case in cases)), None)

    def judge_case(trial: Trial, case: Case) -> Problem | None:
        with blaming_the_spec(trial.task):
            allowed = factor * budget(*case.args, **case.kwargs)
        executables = trial.device_usage(case).executables
        if not executables:
            return trial.problem("No jitted function of yours ran.", fault="no-jit")
        for each in executables:
            if (each.temporary_bytes or 0) > allowed:
                return trial.problem(
                    f"On a large case ({sort_of(case)}), this call needs {each.temporary_bytes:,} "
                    f"bytes of temporary memory, and the task allows {allowed:,.0f}.",
                    f"{advice} `.lower(...).compile().memory_analysis()` gives the figure.",
                    each.place,
                )
        return None

    label = "temporary memory stays within its budget"
    # A GPU's matrix product alone takes a workspace of 4 to 32 MiB, and a TPU pads every array.
    return Rule(
        "temporary_memory", label, judge, r"temporary\s+memory", needs="runs_under_jit", on_cpu=True
    )
