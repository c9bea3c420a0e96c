"""What a page can ask of the workspace and the grader. Every reply is plain JSON data."""

import hashlib
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from grader.course.catalog import Course
from grader.course.lessons import site_path
from grader.course.tasks import Task
from grader.errors import RequestError
from grader.files import shown_path
from grader.judge.engine import Judge, fresh_seed
from grader.judge.results import AnswerTrace, Result
from grader.report.answer_trace import answer_trace_html
from grader.report.result_html import page_verdict_html
from grader.report.result_text import environment
from grader.runner.runner import Runner
from grader.site.model_answers import comparison_html, model_answer_html, with_model_answers
from grader.site.notebooks import course_notebooks
from grader.submission.answer import Answer
from grader.submission.problem import Problem
from grader.submission.source_file import MEGABYTE, SIZE_LIMITS
from grader.text import tidy
from grader.workspace.answer_file import AnswerFile, revision
from grader.workspace.folder import Workspace
from grader.workspace.grading import grade_and_record, last_counterexample
from grader.workspace.handed_in import changed_since, note_hand_in, revisions
from grader.workspace.hints import Hints, current_hints, reveal_hint
from grader.workspace.history import Draft, Version
from grader.workspace.overview import history_rows, standing_row, task_to_resume
from grader.workspace.submitting import submit_workspace

Reply = dict[str, Any]


class PageApi:
    def __init__(
        self,
        course: Course,
        workspace: Workspace,
        runner: Runner,
        timeout: float,
        *,
        shows_model_answers: bool = True,
    ) -> None:
        self._with_models = with_model_answers(course) if shows_model_answers else []
        self.course, self.workspace, self.runner = course, workspace, runner
        self._judge, self._timeout = Judge(course, runner, timeout), timeout
        self._shrunk: dict[str, Reply] = {}

    def settings(self) -> Reply:
        return {
            "workspace": hashlib.sha256(bytes(self.workspace.root.resolve())).hexdigest()[:12],
            "timeout": self._timeout,
            "modelAnswers": [task.id for task in self._with_models],
        }

    def state(self, exercises: list[str]) -> Reply:
        """Progress in the whole course, and all about the exercises on one page."""
        resume = task_to_resume(self.workspace, self.course)
        return {
            "progress": {t.id: standing_row(self.workspace, t) for t in self.course.tasks.values()},
            "resume": resume and resume.id,
            "answers": {name: self._state_of(self.course.task(name)) for name in exercises},
        }

    def save(self, task: Task, text: str, base: str) -> Reply:
        _require_small(task, len(text.encode(errors="replace")))
        return {"saved": self._file(task).save(text, base), **self._revision(task)}

    def back_up(self, task: Task, text: str) -> Reply:
        _require_small(task, len(data := tidy(text).encode()))
        version = self._file(task).keep(Draft(data, "page"))
        return {"number": version and version.number}

    def reset(self, task: Task) -> Reply:
        self._file(task).reset()
        return self._revision(task)

    def history(self, task: Task) -> Reply:
        return {"versions": history_rows(self._file(task))}

    def restore(self, task: Task, number: int) -> Reply:
        self._file(task).restore(number)
        return self._revision(task)

    def hint(self, task: Task) -> Reply:
        return _hints(reveal_hint(self._file(task)))

    def put(self, task: Task, text: str) -> Reply:
        """Make a draft from the static site the answer. What it replaces stays in the history."""
        data = tidy(text).encode()
        _require_small(task, len(data))
        file = self._file(task)
        is_news = file.read().data != data
        kept = file.replace(Draft(data, "page")) if is_news else None
        return {"kept": kept and kept.number}

    def model_answer(self, task: Task) -> Reply:
        self._require_model(task)
        return {"html": model_answer_html(self.course, task)}

    def compare(self, task: Task) -> Reply:
        self._require_model(task)
        if self._file(task).standing().status != "passed":
            raise RequestError("Only an answer that has passed is compared. Check this one first.")
        return {"html": comparison_html(self._judge, task, self._answer(task))}

    def mistakes(self) -> Reply:
        """What went wrong in each exercise's failed checks, for a review to bring back."""
        found = {}
        for task in self.course.tasks.values():
            versions = AnswerFile(self.workspace, task).history.versions()
            results = filter(None, (_stored_result(task, each) for each in versions))
            found[task.id] = sorted({name for each in results for name in _mistakes(each)})
        return found

    def check(self, task: Task, publish: Callable[[Reply], None] = lambda verdict: None) -> Reply:
        """The verdict is published at once. Ask `counterexample` for what is found after that."""
        answer, seed = self._answer(task), fresh_seed()
        text = answer.sources.get(answer.origin, "")

        def reply(result: Result) -> Reply:
            return _verdict(result, text, environment(self._judge.report(seed, [])))

        def announce(result: Result) -> None:
            publish(reply(result) | {"mayShrink": result.status == "failed"})

        self._shrunk.pop(task.id, None)
        result = grade_and_record(
            self._judge, self.workspace, task, answer, seed, on_verdict=announce
        )
        if result.counterexample:
            self._shrunk[task.id] = reply(result)
        return reply(result)

    def counterexample(self, task: Task) -> Reply:
        """The latest verdict again, if it has gained a counterexample."""
        return {"verdict": self._shrunk.pop(task.id, None)}

    def trace(self, task: Task) -> Reply:
        answer = self._answer(task, starter_counts=True)
        seen = self._judge.picture(answer, task, last_counterexample(self._file(task)))
        return _trace(answer, seen, answer_trace_html(seen))

    def run(self, task: Task, code: str) -> Reply:
        answer = self._answer(task, starter_counts=True)
        seen = self._judge.try_out(answer, task, code)
        return _trace(answer, seen, answer_trace_html(seen, is_own_input=True))

    def pack(self, exercises: list[str]) -> tuple[bytes, Reply]:
        """An archive of the best answers to these, or to all, and what it holds."""
        tasks = self._tasks(exercises)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "submission.zip")
            report = submit_workspace(
                self.course, self.workspace, path, only=tasks, judge=self._judge
            )
            packed = [
                {"id": each.task.id, "status": each.status, "notes": each.notes}
                for each in report.results
            ]
            return path.read_bytes(), {"packed": packed}

    def revisions(self, exercises: list[str]) -> dict[str, str]:
        return revisions(self.workspace, self._tasks(exercises))

    def note_hand_in(self, receipt: str, answers: dict[str, str]) -> None:
        note_hand_in(self.workspace, receipt, answers)

    def with_own_standing(self, assignment: Reply) -> Reply:
        """What the hub says of an assignment, and what only this workspace knows."""
        tasks, receipts = self._tasks(assignment["exercises"]), assignment["receipts"]
        left = [t.id for t in tasks if standing_row(self.workspace, t)["status"] != "passed"]
        changed = changed_since(self.workspace, receipts[-1]["sha256"], tasks) if receipts else None
        return assignment | {"left": left, "changed": changed}

    def progress_report(self, progress: Reply) -> Reply:
        """For the hub's staff. It has statuses and the names of mistakes, and never code.

        `progress` is that of `state`, so only the exercises that have failed are read again.
        """
        return {
            name: {"status": row["status"], "mistake": self._latest_mistake(name, row["status"])}
            for name, row in progress.items()
        }

    def _latest_mistake(self, exercise: str, status: str) -> str:
        if status in ("passed", "not_attempted"):
            return ""
        task = self.course.task(exercise)
        result = _stored_result(task, AnswerFile(self.workspace, task).standing().graded)
        mistakes = _mistakes(result) if result else []
        return mistakes[-1] if mistakes else ""

    def _tasks(self, exercises: list[str]) -> list[Task]:
        """Those that are named, or all if none is."""
        return [t for t in self.course.tasks.values() if t.id in exercises or not exercises]

    def notebook(self, page: str) -> Path:
        """Return a lesson's notebook in the workspace, after writing it there if it is missing."""
        path = site_path(page)
        text = course_notebooks(self.course, [page]).get(path)
        if text is None:
            raise RequestError("That page has no notebook.")
        self.workspace.lay_out([(self.workspace.root / path, text)])
        return self.workspace.root / path

    def _require_model(self, task: Task) -> None:
        if task not in self._with_models:
            raise RequestError(f"This copy of the course has no model answer to {task.id}.")

    def _file(self, task: Task) -> AnswerFile:
        file = AnswerFile(self.workspace, task)
        if file.leads_outside:
            raise RequestError(
                f"{shown_path(file.path)} is a link that leads out of the workspace, "
                "so the page does not edit it."
            )
        _require_small(task, file.path.stat().st_size if file.path.exists() else 0)
        return file

    def _answer(self, task: Task, *, starter_counts: bool = False) -> Answer:
        return self._file(task).answer(self.course, starter_counts=starter_counts)

    def _revision(self, task: Task) -> Reply:
        draft = (file := self._file(task)).read()
        return {"path": shown_path(file.path), "text": draft.text, "version": revision(draft)}

    def _state_of(self, task: Task) -> Reply:
        try:
            file = self._file(task)
            graded, before_reset = file.standing().graded, file.progress.read().before_reset
            return self._revision(task) | {
                "hints": _hints(current_hints(file)),
                "verdict": graded and _stored_verdict(task, graded),
                "beforeReset": before_reset and before_reset.number,
            }
        except (RequestError, OSError) as error:  # It must not take the page's other editors down.
            return {"trouble": str(error)}


def _require_small(task: Task, size: int) -> None:
    if size > (limit := SIZE_LIMITS[".py"]):
        raise RequestError(f"{task.id}.py is larger than the limit of {limit // MEGABYTE} MB.")


def _hints(hints: Hints) -> Reply:
    return {"shown": hints.shown, "hasMore": hints.has_more}


def _stored_result(task: Task, version: Version | None) -> Result | None:
    try:
        return Result.from_data((version and version.verdict) or {}, task, "")
    except (KeyError, TypeError):  # A damaged record. The next check writes it afresh.
        return None


def _stored_verdict(task: Task, version: Version) -> Reply | None:
    result = _stored_result(task, version)
    footer = (version.verdict or {}).get("environment", "")
    return _verdict(result, version.text, footer) if result else None


def _mistakes(result: Result) -> list[str]:
    """The first check that failed, and then the kind of tracing problem, if it is one."""
    failure = result.first_failure
    if not failure:
        return []
    kind = failure.problem.kind if failure.problem else ""
    return [failure.name, kind] if kind else [failure.name]


def _verdict(result: Result, text: str, footer: str) -> Reply:
    """`text` is what was graded, and `stamp` tells one check from another."""
    failure = result.first_failure
    problem = failure.problem if failure else None
    return {
        "html": page_verdict_html(result, footer),
        "status": result.status,
        "score": result.score,
        "mistakes": _mistakes(result),
        "text": text,
        "line": _line(text, problem),
        "stamp": footer,
    }


def _trace(answer: Answer, seen: AnswerTrace, html: str) -> Reply:
    text = answer.sources.get(answer.origin, "")
    findings = (picture.finding for picture in seen.pictures)
    lines = (each.line for each in findings if each and each.file == answer.origin)
    return {"html": html, "text": text, "line": next(lines, _line(text, seen.problem))}


def _line(text: str, problem: Problem | None) -> int | None:
    """Found by its code, since the verdict may be from a notebook, where lines count otherwise."""
    where = problem and problem.location
    if not where:
        return None
    fitting = [n for n, code in enumerate(text.split("\n"), 1) if code.strip() == where.text]
    return min(fitting, key=lambda number: abs(number - where.line), default=None)
