"""What students' own servers report during the week. It is never read for a grade."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_args
from urllib.parse import unquote

from grader.classroom.intake.lms import hub_stem
from grader.classroom.publish.overview import VALUE_CHECKS
from grader.course.catalog import Course
from grader.course.tasks import Task
from grader.debugger.findings import KINDS
from grader.errors import RequestError
from grader.formats import read_stored, write_stored
from grader.judge.exercise import load_exercise
from grader.judge.results import Status
from grader.report.result_text import VERDICTS

FORMAT = 1


@dataclass(frozen=True)
class ExerciseReport:
    status: Status
    mistake: str = ""  # A kind of finding, or the name of the check that failed.


@dataclass(frozen=True)
class ProgressReport:
    exercises: dict[str, ExerciseReport]


@dataclass
class ExerciseProgress:
    task: Task
    not_begun: list[str] = field(default_factory=list)
    passed: list[str] = field(default_factory=list)
    stuck: list[tuple[str, list[str]]] = field(default_factory=list)  # The commonest mistake first.


def keep_report(folder: Path, course: Course, user: str, sent: Any) -> None:
    """A student controls what is sent, so only known statuses and short names are kept."""
    try:
        exercises = {
            name: ExerciseReport(each["status"], str(each["mistake"])[:60])
            for name, each in sent.items()
            if name in course.tasks and each["status"] in get_args(Status)
        }
    except (AttributeError, LookupError, TypeError):
        raise RequestError("That is no report of progress.") from None
    write_stored(folder / "progress" / f"{hub_stem(user)}.json", ProgressReport(exercises), FORMAT)


def read_reports(folder: Path) -> dict[str, ProgressReport]:
    paths = (folder / "progress").glob("[!.]*.json")
    return {unquote(path.stem): read_stored(path, ProgressReport, FORMAT) for path in paths}


def progress_on(
    task: Task, students: Collection[str], reports: Mapping[str, ProgressReport]
) -> ExerciseProgress:
    progress, stuck = ExerciseProgress(task), defaultdict(list)
    titles = {kind: f"Tracing problem: `{kind}`" for kind in KINDS} | VALUE_CHECKS
    titles |= {rule.name: f"Breaks the rule “{rule.label}”" for rule in load_exercise(task).rules}
    for student in sorted(students):
        report = reports[student].exercises.get(task.id) if student in reports else None
        if not report or report.status == "not_attempted":
            progress.not_begun.append(student)
        elif report.status == "passed":
            progress.passed.append(student)
        else:
            is_named = report.mistake in KINDS or report.status == "failed"
            title = titles.get(report.mistake) if is_named else None
            stuck[title or VERDICTS[report.status].capitalize()].append(student)
    progress.stuck = sorted(stuck.items(), key=lambda item: (-len(item[1]), item[0]))
    return progress
