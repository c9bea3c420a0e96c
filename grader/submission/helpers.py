"""Collect the learner's own modules that an answer imports."""

import ast
from collections.abc import Callable, Iterator
from pathlib import PurePosixPath

from grader.errors import RequestError
from grader.runner.messages import Piece
from grader.submission.answer import Answer
from grader.submission.problem import Problem
from grader.submission.source_file import SourceFile
from grader.submission.syntax import parse, syntax_problem

Finder = Callable[[PurePosixPath], SourceFile | None]


def attach_helpers(answer: Answer, find: Finder) -> None:
    """Add the learner's own modules that an answer imports.

    `find` takes a path relative to the answer's folder.
    """
    # Those that the answer needs come first, since only their faults count against it.
    for optional in (False, True):
        pieces = [piece for piece in answer.pieces if piece.optional == optional]
        names = [name for piece in pieces for name in _imports(_tree(piece.text), "")]
        problem = _attach(answer, names, find)
        if not optional:
            answer.problem = answer.problem or problem
    for name in list(answer.modules):  # A folder without __init__.py is a package too.
        for parent in _with_parents(name):
            answer.modules.setdefault(parent, Piece(f"{parent}/__init__.py", ""))


def _attach(answer: Answer, pending: list[str], find: Finder) -> Problem | None:
    """Adds the modules named and all that they import. Returns the first fault found."""
    looked_for = set(answer.modules)
    problem = None
    while pending:
        name = pending.pop()
        # Beside a checkout of the course, `grader` is still not the learner's code.
        if name in looked_for or name.partition(".")[0] == "grader":
            continue
        looked_for.add(name)
        stem = name.replace(".", "/")
        file = find(PurePosixPath(f"{stem}/__init__.py")) or find(PurePosixPath(f"{stem}.py"))
        if file is None:
            continue
        try:
            tree = parse(file.text)
        except RequestError as error:
            problem = problem or Problem(str(error))
        except SyntaxError as error:
            problem = problem or syntax_problem(error, file.name, file.text)
        else:
            package = name if file.path.name == "__init__.py" else name.rpartition(".")[0]
            pending += _imports(tree, package)
            answer.modules[name] = Piece(file.name, file.text)
            answer.sources[file.name] = file.text
    return problem


def _tree(text: str) -> ast.AST:
    try:
        return parse(text, allow_await=True)
    except SyntaxError:
        return ast.Module([], [])


def _imports(tree: ast.AST, package: str) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield from _with_parents(alias.name)
        elif isinstance(node, ast.ImportFrom):
            parents = package.split(".")[: None if node.level == 1 else 1 - node.level]
            base = ".".join(filter(None, [*(parents if node.level else ()), node.module]))
            for alias in node.names:
                yield from _with_parents(f"{base}.{alias.name}".strip(".*"))


def _with_parents(name: str) -> Iterator[str]:
    parts = name.split(".")
    for length in range(1, len(parts) + 1):
        if all(parts[:length]):
            yield ".".join(parts[:length])
