"""Rules on how an answer uses a function that the exercise gives it."""

from grader.judge.course_code import require_defined
from grader.judge.exercise import Draw, Rule
from grader.judge.trial import Trial
from grader.submission.problem import Problem


def uses_given(function: str, calls: Draw | None = None) -> Rule:
    """Require that the result comes from calling a given function, and not from a copy of its code.

    The grader spoils that function's result, and sees whether the answer's result changes.

    Args:
        function: The name of a function in the exercise's `given.py`.
        calls: Draws inputs that no cache of the learner's has seen. By default, `hidden` does.

    Returns:
        A rule called `uses_<function>`.
        The statement must name the function.

    Example:
        >>> rules = [uses_given("window_weights")]
    """

    def judge(trial: Trial) -> Problem | None:
        require_defined(trial.task, "given.py", function)
        called_at_all = any(
            call.function == function for o in trial.observations for call in o.called.given_calls
        )
        for case in trial.draw(calls or trial.exercise.hidden, "tampered") if called_at_all else ():
            called = trial.call(case, tampered=function)
            if called.raised or trial.difference(called.value, case):
                return None
        return trial.problem(
            f"Your code calls {function}, but the result does not depend on what it returns."
            if called_at_all
            else f"Your code never calls the given {function}.",
            f"import it with `from grader.given.{trial.task.id} import {function}`, and build the "
            "result from what it returns. Do not copy or port it.",
        )

    return Rule(f"uses_{function}", f"gets its result from {function}", judge, stated_by=function)


def stays_out_of_trace(function: str) -> Rule:
    """Require that a given function runs on concrete values, outside the compiled program.

    It may not get a tracer, add to the program, or be called back from it.

    Args:
        function: The name of a function in the exercise's `given.py`.

    Returns:
        A rule called `stays_out_of_trace`.
        The statement must say "out of the trace".

    Example:
        >>> rules = [uses_given("window_weights"), stays_out_of_trace("window_weights")]
    """

    def judge(trial: Trial) -> Problem | None:
        require_defined(trial.task, "given.py", function)
        advice = f"call {function} on plain Python or NumPy values, and use its result under jit."
        for observation in trial.observations:
            for call in observation.called.given_calls:
                if call.function == function and call.got_tracer:
                    return trial.problem(f"{function} is handed traced values.", advice, call.place)
        for case in trial.typical:
            program = trial.program(case)
            work = program.given_work
            if work:
                message = f"{function} works on JAX arrays here, so its steps join the program."
                return trial.problem(message, advice, work.place)
            work = program.callback
            if work:
                message = f"This {work.name} is part of the program, and runs on every call."
                return trial.problem(message, advice, work.place)
        return None

    label = f"{function} stays out of the traced program"
    return Rule("stays_out_of_trace", label, judge, stated_by=r"out\s+of\s+the\s+trace")


def runs_once_per_input(function: str, calls: Draw) -> Rule:
    """Require that a given function never runs twice on equal arguments.

    Args:
        function: The name of a function in the exercise's `given.py`.
        calls: Draws the series of cases, as `hidden` does.

    Returns:
        A rule called `runs_once_per_input`.
        The statement must say "once".

    Example:
        >>> repeats = lambda rng: [Case(width) for width in (3, 5, 3, 5)]
        >>> rules = [uses_given("window_weights"), runs_once_per_input("window_weights", repeats)]
    """

    def judge(trial: Trial) -> Problem | None:
        require_defined(trial.task, "given.py", function)
        first_seen: dict[str, int] = {}
        for number, case in enumerate(trial.draw(calls, "once"), 1):
            called = trial.call(case)
            if problem := trial.fault(called, case, f"On call {number} of a series"):
                return problem
            for call in called.given_calls:
                if call.function != function or not call.arguments:
                    continue
                if call.arguments in first_seen:
                    return trial.problem(
                        f"In a series of calls, {function} ran during call {number} on an input "
                        f"that it had already seen in call {first_seen[call.arguments]}.",
                        "remember its results by the value of its input. jit's own cache is not "
                        "enough: each new shape traces again.",
                        call.place,
                    )
                first_seen[call.arguments] = number
        return None

    return Rule(
        "runs_once_per_input",
        f"{function} runs once for each distinct input",
        judge,
        stated_by=r"\bonce\b",
        needs=f"uses_{function}",
    )
