"""A rule that an exercise defines for itself."""

import re
from collections.abc import Callable

from grader.judge.course_code import require_defined
from grader.judge.exercise import Draw, Rule, blaming_the_spec
from grader.judge.mishaps import raised_problem
from grader.judge.trial import Trial
from grader.submission.problem import Problem


def custom_rule(
    name: str,
    label: str,
    *,
    verdict: Callable[..., str | None],
    calls: Draw | None = None,
    advice: str = "",
    stated_by: str | None = None,
) -> Rule:
    """The probe is the function `name` in driver.py, called as `name(answer, *args, **kwargs)`.

    `verdict(observed, *args, **kwargs)` gets what it returned, and gives None or a sentence that
    says what is wrong. The cases are `calls(rng)`, or else a small and a large hidden one.
    The task's statement must contain `label`, or else match the pattern `stated_by`.
    """

    def judge(trial: Trial) -> Problem | None:
        require_defined(trial.task, "driver.py", name)
        for case in trial.draw(calls, name) if calls else trial.typical:
            called = trial.call(case, via=name)
            if called.raised:
                return raised_problem(called.raised, "In this check", trial.answer)
            with blaming_the_spec(trial.task):
                complaint = verdict(called.value, *case.args, **case.kwargs)
                if not isinstance(complaint, str | None):
                    raise TypeError("`verdict` must return None or a sentence")
            if complaint:
                return trial.problem(complaint, advice)
        return None

    return Rule(name, label, judge, stated_by or r"\W+".join(re.findall(r"\w+", label)))
