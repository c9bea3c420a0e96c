"""Rules on how often an answer compiles."""

from dataclasses import replace

from grader.judge.cases import elements
from grader.judge.exercise import Draw, Rule
from grader.judge.trial import Trial
from grader.runner.messages import Called, Compiled
from grader.submission.problem import Problem
from grader.words import count


def reuses_compilation() -> Rule:
    """Require that a second call with the same shapes makes no new jit, and compiles nothing.

    Returns:
        A rule called `reuses_compilation`.
        The statement must say "compile again".

    Example:
        >>> rules = [runs_under_jit(), reuses_compilation()]
    """
    return Rule(
        "reuses_compilation",
        "makes its jit once and compiles once for each shape",
        _judge_reuse,
        stated_by=r"compile\s+again",
        needs="runs_under_jit",
        maker="reuses_compilation",
    )


def _judge_reuse(trial: Trial) -> Problem | None:
    assert trial.pairs  # Without a repeated shape this rule could not fail.
    compiled_for: set[str] = set()
    repeats: list[Called] = []
    for observation in trial.observations:
        key = trial.key(observation.case)
        if key in compiled_for:
            repeats.append(observation.called)
        elif observation.called.jit_calls:
            compiled_for.add(key)
    compiled = [each for called in repeats for each in called.compiled]
    if compiled:
        culprit = next((each for each in compiled if each.own), compiled[0])
        return _why(trial, "A second call with the same shapes compiled again", culprit)
    made = [place for called in repeats for place in called.jits_made_at]
    if made:
        return trial.problem(
            "This line calls jax.jit again on every call. JAX still finds the earlier "
            "compilation, because the wrapped function is the same, but the task asks for one "
            "jit, made once: with a lambda or a nested def here, every call would compile.",
            f"make the jitted helper once, outside {trial.task.id}.",
            made[0],
            "jit-made-again",
        )
    return None


def _why(trial: Trial, what: str, compiled: Compiled, advice: str = "") -> Problem:
    if compiled.new_function_at:
        return trial.problem(
            f"{what}: this line jits a new function each time, and JAX keys its cache on the "
            "function.",
            f"make the jitted helper once, outside {trial.task.id}.",
            compiled.new_function_at,
            "new-function",
        )
    if compiled.changes:
        return trial.problem(
            f"{what}, because the jitted function's cache key changed: "
            f"{'; '.join(compiled.changes)}.",
            advice or compiled.advice,
            compiled.place,
            f"new-{compiled.aspect.replace(' ', '-')}",
        )
    cause = (
        "this call reached a jitted function that had nothing in its cache"
        if compiled.own
        else "this line runs outside your jit, with a shape or a function that changes each time"
    )
    return trial.problem(
        f"{what}: {cause}.",
        "do all the work in one jitted function, and keep it.",
        compiled.place,
        "empty-cache" if compiled.own else "outside-jit",
    )


def compiles_at_most(limit: int, calls: Draw) -> Rule:
    """Limit how often the learner's jitted functions compile over a series of calls.

    The count starts from empty caches, and leaves out operations that run outside any jit.

    Args:
        limit: The most compilations that pass.
        calls: Draws the series of cases, as `hidden` does.

    Returns:
        A rule called `compiles_at_most`.
        The statement must say "at most" and the limit, or "once" for a limit of 1.

    Example:
        >>> lengths = lambda rng: [Case(rng.random(n, "float32")) for n in range(1, 100)]
        >>> rules = [compiles_at_most(8, lengths)]
    """

    def judge(trial: Trial) -> Problem | None:
        trial.forget_compilations()
        drawn, compiled, jit_calls = trial.draw(calls, "budget"), [], 0
        pads = False
        for number, case in enumerate(drawn, 1):
            called = trial.call(case, measured=True)
            if problem := trial.fault(called, case, f"On call {number} of a series"):
                return problem
            compiled += [each for each in called.compiled if each.own]
            jit_calls += called.jit_calls
            pads |= called.largest_argument > elements(case)
            if len(compiled) > limit:
                which = f"Input {number} of {len(drawn)}" if drawn[1:] else "A series of calls"
                spent = f"{which} took your code past its budget of {budget}"
                last = compiled[-1]
                padded = pads and limit > 1 and last.aspect == "shape"
                if limit == 1 and last.made_static_at:  # No caller could mend that, only the jit.
                    last = replace(last, place=last.made_static_at)
                return _why(trial, spent, last, too_many_sizes if padded else "")
        if not jit_calls:
            return trial.problem(
                "No jitted function of yours ran.", "use jax.jit for the work.", fault="no-jit"
            )
        return None

    budget = count(limit, "compilation")
    too_many_sizes = (
        f"you pad already, but each size costs a compilation. Use at most {limit} sizes, further "
        "apart, that still cover every length."
    )
    return Rule(
        "compiles_at_most",
        f"needs at most {budget} for a series of calls",
        judge,
        stated_by=rf"at\s+most\W+{limit}\b" + (r"|\bonce\b" if limit == 1 else ""),
        needs="runs_under_jit",
    )
