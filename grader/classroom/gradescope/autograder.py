"""Grade one submission in Gradescope's container. What this prints, only the instructor sees."""

import os
import random
import sys
import traceback
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

from grader.classroom.grade.answers import MOST_ANSWERS, Found, find_answers
from grader.classroom.gradescope.results import Results
from grader.classroom.gradescope.settings import Settings, read_settings
from grader.classroom.intake.download import disk_item
from grader.classroom.intake.names import plain_label
from grader.judge.engine import Judge, fresh_seed
from grader.judge.exercise import load_exercise
from grader.runner import limits
from grader.runner.runner import Runner
from grader.runner.sandbox import Sandbox, missing_protections
from grader.submission.answer import Answer

# Of the container's 768 MB. The grader and the process that forks workers need the rest.
_MEMORY_BYTES = 512 * 2**20
# On half a CPU a second of computing takes two, and the grader needs some of its own.
_SLOWDOWN = 3
_SPARE_UIDS = range(50_000, 60_000)
_FAULT = "The autograder had a fault here, so this is not graded. Please tell your instructor."


def grade_submission(root: Path, seconds: float) -> None:
    """The caller ends this process after `seconds`."""
    with _runner(root) as runner:
        settings = read_settings(root / "source")
        results = Results(root / "results" / "results.json", settings.tasks, settings.title)
        found = _find_answers(root / "submission", settings)
        if found.fault:
            print(found.fault, flush=True)
        for line in filter(None, (found.reason, *found.notes)):
            results.say(line)
        for task in settings.tasks:
            if task.id not in found.attempts:
                missing = f"Not attempted: no answer to {task.id} was found."
                results.give_nothing(task, _FAULT if found.fault else missing)
        seed = settings.seed
        if seed is None:  # An assignment's own seed is a secret.
            seed = fresh_seed()
            results.say(f"To draw the same hidden cases: grader check --seed {seed}")
        answers = {
            name: [attempt.answer for attempt in attempts[:MOST_ANSWERS]]
            for name, attempts in found.attempts.items()
        }
        _grade_in_rounds(runner, settings, answers, seed, seconds, results)


def _grade_in_rounds(
    runner: Runner,
    settings: Settings,
    answers: Mapping[str, list[Answer]],
    seed: int,
    seconds: float,
    results: Results,
) -> None:
    """Each answer gets its share of the time before any gets more, so a hang starves no other."""
    waiting = [task for task in settings.tasks if task.id in answers]
    timeout = max(seconds // (_SLOWDOWN * max(sum(map(len, answers.values())), 1)), 1)
    while waiting:
        timeout = min(timeout, limits.TIMEOUT_SECONDS)
        judge, too_slow = Judge(settings.course, runner, timeout), []
        for task in waiting:
            try:
                _, result = judge.grade_best(
                    answers[task.id], task, seed, settings.private[task.id]
                )
            except Exception:  # Whatever one answer brings out, the others are graded.
                traceback.print_exc()
                results.give_nothing(task, _FAULT)
                continue
            results.record(result)
            if result.status == "timeout" and timeout < limits.TIMEOUT_SECONDS:
                too_slow.append(task)
        waiting, timeout = too_slow, 3 * timeout


def _find_answers(folder: Path, settings: Settings) -> Found:
    label = plain_label(folder.name, is_folder=True)
    with ExitStack() as stack:
        uploads = [(label, disk_item(folder, stack, set()))]
        return find_answers({folder.name: uploads}, settings.course, settings.tasks)


def _runner(root: Path) -> Runner:
    uid = _spare_uid() if os.geteuid() == 0 else None
    if uid is not None:
        print(f"Answers run as user {uid}, to whom {root} is closed.", flush=True)
    for sentence in missing_protections():
        print(sentence, flush=True)
    return Runner("cpu", sandbox=Sandbox([root], uid, _MEMORY_BYTES))


def _spare_uid() -> int:
    import pwd

    return random.choice(sorted(set(_SPARE_UIDS) - {user.pw_uid for user in pwd.getpwall()}))


def try_out(root: Path) -> None:
    """Raises unless the specs load and a worker starts in the sandbox."""
    with _runner(root) as runner:
        settings = read_settings(root / "source")
        judge = Judge(settings.course, runner, limits.TIMEOUT_SECONDS)
        for task in settings.tasks:
            load_exercise(task)
            reason = judge.unavailable(task)
            if reason:
                print(reason)
        print(f"Ready, with JAX {runner.describe().jax}.")


if __name__ == "__main__":
    if sys.argv[1] == "--try":
        try_out(Path(sys.argv[2]).resolve())
    else:
        grade_submission(Path(sys.argv[1]), float(sys.argv[2]))
