"""An exercise's model answer, alone or beside the learner's and one other approach."""

import ast
from dataclasses import dataclass
from pathlib import Path

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from grader.course.approaches import approaches, model_path
from grader.course.catalog import Course
from grader.course.documents import read_text
from grader.course.tasks import Task
from grader.errors import CourseError, RequestError
from grader.judge.costs import Costs, measure
from grader.judge.engine import Judge
from grader.rendering.html import render
from grader.submission.answer import Answer
from grader.submission.bundle import open_bundle
from grader.submission.finder import AnswerFinder


@dataclass(frozen=True)
class ComparedAnswer:
    title: str
    note: str
    when: str
    listing: str  # HTML
    costs: Costs


def with_model_answers(course: Course) -> list[Task]:
    return [task for task in course.tasks.values() if model_path(course, task).is_file()]


def model_answer_html(course: Course, task: Task) -> str:
    """Render a model answer, with its docstring as the note on why it is written so."""
    path = model_path(course, task)
    if not path.is_file():
        raise RequestError(f"This copy of the course has no model answer to {task.id}.")
    note, code = _note_and_code(path)
    return render("site/model_answer.html", note=note, listing=_listing(code))


def comparison_html(judge: Judge, task: Task, answer: Answer) -> str:
    code = answer.sources.get(answer.origin, "")
    own = ComparedAnswer("Your answer", "", "", _listing(code), measure(judge, answer, task))
    return render("site/comparison.html", answers=[own, *measured_approaches(judge, task)])


def measured_approaches(judge: Judge, task: Task) -> list[ComparedAnswer]:
    measured = []
    for approach in approaches(judge.course, task):
        note, code = _note_and_code(approach.path)
        answer = AnswerFinder(open_bundle(approach.path), judge.course).answer(task)
        costs = measure(judge, answer, task)
        measured.append(ComparedAnswer(approach.title, note, approach.when, _listing(code), costs))
    return measured


def _note_and_code(path: Path) -> tuple[str, str]:
    source = read_text(path)
    try:
        tree = ast.parse(source)
    except SyntaxError as error:
        raise CourseError(f"{path}, line {error.lineno}: SyntaxError: {error.msg}") from None
    note = ast.get_docstring(tree) or ""
    return note, "\n".join(source.split("\n")[tree.body[0].end_lineno :]) if note else source


def _listing(code: str) -> str:
    return highlight(code, PythonLexer(), HtmlFormatter()).replace("<pre>", '<pre tabindex="0">')
