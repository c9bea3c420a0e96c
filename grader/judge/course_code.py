"""An exercise's driver.py and given.py, which run in the answer's process."""

import symtable

from grader.course.tasks import Task
from grader.errors import CourseError
from grader.runner.messages import Raised


def names_defined(task: Task, file: str) -> set[str]:
    """Parsed here, because in the worker a syntax error would look like the learner's."""
    path = task.folder / file
    try:
        table = symtable.symtable(task.optional_source(file) or "", str(path), "exec")
    except SyntaxError as error:
        raise CourseError(f"{path}, line {error.lineno}: SyntaxError: {error.msg}") from None
    return {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}


def require_defined(task: Task, file: str, name: str) -> None:
    if name not in names_defined(task, file):
        raise CourseError(f"{task.folder} needs a {file} that defines {name}, for its spec's rule.")


def raise_if_at_fault(task: Task, raised: Raised | None) -> None:
    if raised and raised.blame_course:
        fault = f"{raised.type_name}: {raised.message}"
        raise CourseError(f"{task.folder}: its driver or given code raised {fault}")
