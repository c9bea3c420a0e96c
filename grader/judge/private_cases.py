"""An assignment's private cases: a Python file with one drawing function for each exercise."""

import ast
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from grader.course.documents import read_text
from grader.course.tasks import Task
from grader.errors import CourseError
from grader.judge.cases import Case
from grader.judge.exercise import blaming, draw_cases, run_file
from grader.words import listing


@dataclass(frozen=True)
class PrivateCases:
    path: Path
    source: str
    exercises: frozenset[str]

    def draw(self, task: Task, seed: int) -> list[Case]:
        if task.id not in self.exercises:
            return []
        draw = run_file(self.path, self.source)[task.id]
        return draw_cases(task, draw, seed, "private", written_in=self.path)

    def code_for(self, task: Task) -> str:
        """The file without its comments, and without functions that only other exercises use."""
        if task.id not in self.exercises:
            return ""
        module = ast.parse(self.source)
        used = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}
        others = self.exercises - used - {task.id}
        return "\n".join(
            ast.unparse(s) for s in module.body if getattr(s, "name", "") not in others
        )


def read_private_cases(path: Path, assigned: Collection[str]) -> PrivateCases:
    source = read_text(path)
    with blaming(path):
        statements = ast.parse(source, str(path)).body
    functions = [s for s in statements if isinstance(s, ast.FunctionDef) and s.name[0] != "_"]
    seen: set[str] = set()
    for function in functions:
        where = f"{path}, line {function.lineno}: {function.name}"
        if function.name not in assigned:
            raise CourseError(
                f"{where} is not in the assignment, which has {listing(list(assigned))}. Name "
                "each function after its exercise, and start a helper's name with `_`."
            )
        if function.name in seen:
            raise CourseError(f"{where} is defined twice. Yield all its cases from one function.")
        seen.add(function.name)
    defined = frozenset(run_file(path, source)).intersection(assigned)
    if not defined:
        raise CourseError(
            f"{path} has no cases. Define `def {next(iter(assigned))}(rng):`, named after the "
            "exercise, and yield each Case from it."
        )
    return PrivateCases(path, source, defined)
