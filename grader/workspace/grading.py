"""The one grade-and-record, behind the terminal, the notebook and the page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from grader.course.tasks import Task
from grader.judge.counterexamples import Search
from grader.judge.engine import Judge
from grader.judge.exercise import load_exercise
from grader.judge.results import Counterexample, Result
from grader.report.result_text import environment
from grader.submission.answer import Answer
from grader.workspace.answer_file import AnswerFile
from grader.workspace.attempts import draft_of, is_own, offer, take_over
from grader.workspace.folder import Workspace
from grader.workspace.history import Draft


def grade_and_record(
    judge: Judge,
    workspace: Workspace | None,
    task: Task,
    answer: Answer,
    seed: int,
    *,
    takes_over: bool = False,
    on_verdict: Callable[[Result], None] | None = None,
) -> Result:
    """With `takes_over`, an attempt from elsewhere becomes the answer whatever that held.

    `on_verdict` is called once, as soon as the verdict is known and saved. A counterexample is
    looked for only after that, and is in the result that is returned.
    """
    file = workspace and AnswerFile(workspace, task)
    # A starter, or a notebook that lacks the function, says nothing about the answer.
    if not (file and answer.attempted and (answer.definition or is_own(file, answer))):
        file = None
    notes: list[str] = []
    # First, so that a check that is cut short loses nothing.
    draft, is_answer = _keep(judge, file, answer, notes, takes_over) if file else (None, False)
    is_announced = False

    def save(result: Result) -> int | None:
        if file and draft and result.status != "unavailable":
            with _saying_if_unsaved(notes):
                return record(judge, file, draft, result, seed, is_answer=is_answer)
        return None

    def announce(result: Result) -> None:
        nonlocal is_announced
        result.notes += _further_symptoms(judge, answer, result, seed)
        is_announced, number = True, save(result)
        if file and number and not is_answer:
            notes.append(
                f"{file.path.name} holds another answer, and is left alone. "
                f"`grader restore {task.id} {number}` puts this one there."
            )
        notes.extend([task.graded_further] if task.graded_further and answer.attempted else [])
        if on_verdict:
            on_verdict(replace(result, notes=[*result.notes, *dict.fromkeys(notes)]))

    earlier = last_counterexample(file) if file else None
    result = judge.grade(answer, task, seed, search=Search(earlier=earlier, on_verdict=announce))
    if not is_announced:
        announce(result)
    elif result.counterexample:
        save(result)
    result.notes += dict.fromkeys(notes)
    return result


def _further_symptoms(judge: Judge, answer: Answer, result: Result, seed: int) -> list[str]:
    """A hunt's faults are mended in any order, so it tells every symptom, and not only the first.

    Its untouched starter earns nothing, but its symptoms are where the hunt begins.
    """
    if not load_exercise(result.task).symptoms_only:
        return []
    is_starter = result.status == "not_attempted" and not answer.problem
    if is_starter:
        result = judge.grade(replace(answer, attempted=True), result.task, seed)
    failed = [check for check in result.checks if check.status == "failed"]
    shown = failed if is_starter else failed[1:]
    return [f"✗ {check.label}: {check.problem.message}" for check in shown if check.problem]


def last_counterexample(file: AnswerFile) -> Counterexample | None:
    """Return the counterexample that is kept until a check finds another, or finds the values
    right.
    """
    return file.progress.read().counterexample


def _keep(
    judge: Judge, file: AnswerFile, answer: Answer, notes: list[str], takes_over: bool
) -> tuple[Draft | None, bool]:
    """Returns the attempt as a draft, and whether it is now the answer."""
    draft, is_answer = None, True
    with _saying_if_unsaved(notes):
        draft = draft_of(file, answer)
        if is_own(file, answer):
            file.keep(draft)
        elif takes_over and not answer.starter_ran_last:
            notes += take_over(file, answer, draft)
        else:
            is_answer = offer(file, judge.course, answer, draft)
    return draft, is_answer


def record(
    judge: Judge, file: AnswerFile, draft: Draft, result: Result, seed: int, *, is_answer: bool
) -> int:
    """Returns the number of the version that holds the verdict."""
    details = {"score": result.score, "environment": environment(judge.report(seed, []))}
    found = result.counterexample
    if is_answer and (found or result.is_free_of_wrong_values):
        file.progress.update(counterexample=found)
    return file.record(draft, result.as_data() | details, is_answer=is_answer).number


@contextmanager
def _saying_if_unsaved(notes: list[str]) -> Iterator[None]:
    """A verdict is worth showing even if it cannot be saved."""
    try:
        yield
    except OSError as error:
        notes.append(f"Your progress could not be saved: {error.strerror}.")
