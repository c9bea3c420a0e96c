"""Pack answers, and grade what was packed."""

from collections.abc import Sequence
from pathlib import Path

from grader.course.catalog import Course
from grader.course.tasks import Task
from grader.errors import RequestError
from grader.judge.engine import Judge, fresh_seed
from grader.judge.results import Report
from grader.runner.runner import Runner
from grader.submission.answer import Answer
from grader.submission.archive import answer_files, read_archive, write_archive
from grader.submission.bundle import bundle_of, text_file
from grader.submission.finder import AnswerFinder


def submit_answers(course: Course, answers: Sequence[tuple[Task, Answer]], path: Path) -> Report:
    """Answers to other exercises in an earlier archive at `path` stay in it."""
    attempted = {task.id: answer for task, answer in answers if answer.attempted}
    if not attempted:
        raise RequestError("There is nothing to submit: no exercise is attempted yet.")
    if path.suffix != ".zip" or path.is_dir():
        raise RequestError(f"A submission is a .zip file, and {path} is not one.")
    files = {n: text for n, text in read_archive(path).items() if n.split("/")[0] not in attempted}
    for exercise, answer in attempted.items():
        files |= answer_files(exercise, answer)
    packed = {name.split("/")[0] for name in files}
    finder = AnswerFinder(
        bundle_of([text_file(name, text) for name, text in files.items()]), course
    )
    tasks, seed = [task for task in course.tasks.values() if task.id in packed], fresh_seed()
    with Runner() as runner:
        judge = Judge(course, runner)
        report = judge.report(
            seed, (judge.grade(a, task, seed) for task, a in finder.answers(tasks))
        )
    verdicts = {r.task.id: {"status": r.status, "score": r.score} for r in report.results}
    write_archive(path, files, {"jax": report.jax, "seed": seed, "exercises": verdicts})
    return report
