"""Put into words an answer that raised, hung or died."""

import signal

from grader.judge.results import Status
from grader.runner.messages import Raised
from grader.runner.session import Stopped
from grader.submission.answer import Answer
from grader.submission.problem import Location, Problem
from grader.tracing.places import Place

PRIVATE_CASE = "private-case"
_MEMORY_ADVICE = "look for a list that keeps growing, or an array far larger than the input."
_ADVICE = {
    "SystemExit": "remove the call to exit(); return the result instead.",
    "EOFError": "remove input(); the function gets all it needs as arguments.",
    "MemoryError": _MEMORY_ADVICE,
    "RecursionError": "look for a function that calls itself without end.",
    "ModuleNotFoundError": "install that package, or put the module beside your answer.",
}
# JAX raises these as plain runtime errors, so only their words tell them apart.
_ADVICE_BY_WORDS = {
    "'no_tracing' is set": (
        "warm up with one call before `jax.no_tracing()` begins. Send its arrays, and those of "
        "every later call, with `jax.device_put`: the guard can refuse a NumPy argument, or a JAX "
        "array after a warm-up on a NumPy one."
    ),
    "Disallowed host-to-device transfer": (
        "send the value with `jax.device_put`, which the guard allows, or make it before the "
        "guard begins."
    ),
    "requires a non-empty mesh": (
        "a partition spec alone names no devices. Write `NamedSharding(mesh, P(...))`."
    ),
}


def raised_problem(
    raised: Raised, context: str, answer: Answer, *, stays_traced: bool = False
) -> Problem:
    """Describe an error that the answer raised.

    With `stays_traced`, the task rules out making an argument static, so that is not advised.
    """
    location = answer.locate(raised.place) or answer.locate(answer.definition)
    if raised.type_name == "MemoryError" or "RESOURCE_EXHAUSTED" in raised.message:
        return Problem(f"{context}, your code ran out of memory.", _MEMORY_ADVICE, location)
    found = raised.finding
    if found:
        message = f"{context}, your code raised {raised.type_name}. {found.why}"
        cause = answer.locate(Place(found.file, found.line)) or location
        if stays_traced and found.remedies[0].action == "make-static" and found.remedies[1:]:
            found = found.advising(*found.remedies[1:])
        return Problem(message, found.fix, cause, found.kind)
    said = f": {raised.message}" if raised.message else "."
    message = f"{context}, your code raised {raised.type_name}{said}"
    if location and location.text.startswith("raise NotImplementedError"):  # JAX raises it too.
        return Problem(message, "replace the `raise` with your own code.", location, fault="raised")
    known = (advice for words, advice in _ADVICE_BY_WORDS.items() if words in raised.message)
    advice = _ADVICE.get(raised.type_name) or next(known, "")
    return Problem(message, advice, location, fault="raised")


def stopped_problem(stop: Stopped, timeout: float, answer: Answer) -> Problem:
    location = _last_seen(stop, answer)
    if stop.cause == "timeout":
        return Problem(
            f"Your code was still running after {timeout:g} seconds, so it was stopped.",
            "look for a loop that never ends (lax.while_loop too), or a long Python loop "
            "under jit, which takes very long to compile.",
            location,
        )
    if stop.cause == "memory":
        return Problem("Your code used more memory than it may.", _MEMORY_ADVICE, location)
    if stop.cause == "garbled":
        return Problem("Your code wrote into the grader's own channel, so no result came back.")
    if stop.exit_code is not None and stop.exit_code < 0:
        name = signal.strsignal(-stop.exit_code) or f"signal {-stop.exit_code}"
        # Native code aborts when it cannot allocate, and says why only on a stream that is closed.
        aborted = -stop.exit_code == signal.SIGABRT
        cause = " Running out of memory is a common cause." if aborted else ""
        return Problem(
            f"Python crashed ({name.lower()}) before your code returned.{cause}",
            "look for native calls such as ctypes, endless recursion or a huge array.",
            location,
        )
    return Problem(
        "Your code ended its own process before it returned.",
        "remove calls such as os._exit(); return the result instead.",
        location,
    )


def private_problem(status: Status, timeout: float) -> Problem:
    """No line, type or text of the answer's: it could choose any of them to spell out its input."""
    what = {
        "timeout": f"was still running after {timeout:g} seconds",
        "crashed": "crashed or ran out of memory",
    }.get(status, "gave a wrong result or raised an error")
    return Problem(
        f"On one of your instructor's private cases, your code {what}.",
        "read the task again for inputs that it allows and that you have not tried.",
        fault=PRIVATE_CASE,
    )


def _last_seen(stop: Stopped, answer: Answer) -> Location | None:
    # The stack dump escapes what is not ASCII.
    files = {file.encode("ascii", "backslashreplace").decode(): file for file in answer.sources}
    for place in stop.stack:
        if place.file in files:
            return answer.locate(Place(files[place.file], place.line))
    return answer.locate(answer.definition)
