"""A script or a notebook as a list of top-level statements."""

import ast
import copy
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from grader.submission.problem import Problem
from grader.submission.slicing import magics
from grader.submission.slicing.names import Names, names_in
from grader.submission.syntax import parse, syntax_problem

# Enough to tell what a cell that does not parse was meant to define.
_DEFINITION = re.compile(r"^[^\w#\n]*(?:def|class)\W+(\w+)|^(\w+)\s*=(?!=)", re.MULTILINE)


@dataclass(eq=False)
class Statement:
    file: str  # a file's name, or a notebook's name and cell
    line: int
    text: str
    cell: int
    names: Names
    node: ast.stmt | None = None
    problem: Problem | None = None  # set when this stands for a whole cell that does not parse

    @cached_property
    def essence(self) -> str:
        """The statement without its layout, comments and docstrings."""
        if self.node is None:
            return self.text
        try:
            bare = copy.deepcopy(self.node)
            for node in ast.walk(bare):
                if isinstance(node, (ast.FunctionDef, ast.ClassDef)) and ast.get_docstring(node):
                    del node.body[0]
            return ast.dump(bare)
        except RecursionError:
            return repr(self.node)  # Far too deep to be a starter.


@dataclass
class Document:
    name: str
    is_notebook: bool
    statements: list[Statement] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)
    written_files: dict[str, str] = field(default_factory=dict)  # by %%writefile
    run_order: dict[int, int] = field(default_factory=dict)  # a saved cell's execution count
    prose: dict[int, str] = field(default_factory=dict)  # the cells that do not run, by number
    is_history: bool = False  # the cells are those that a live kernel has run, in that order
    as_kernel: bool = False  # a helper always means its latest definition
    notes: list[str] = field(default_factory=list)

    @cached_property
    def bindings(self) -> dict[str, list[int]]:
        """The positions of the statements that bind each name."""
        found: dict[str, list[int]] = {}
        for position, statement in enumerate(self.statements):
            for name in statement.names.binds:
                found.setdefault(name, []).append(position)
        return found


def script_document(name: str, text: str) -> Document:
    plain = magics.script_as_python(text)
    document = Document(
        name, False, [*_statements(name, plain, 0, in_notebook=False)], {name: text}
    )
    if plain != text:
        document.notes.append(f"Notebook commands in {name}, such as !pip or %time, were left out.")
    return document


def notebook_document(name: str, cells: Iterable[tuple[int, str]]) -> Document:
    """Read a notebook's code cells, each given with the number that a reader knows it by."""
    document = Document(name, is_notebook=True)
    for position, (number, source) in enumerate(cells):
        written = magics.written_file(source)
        if written:
            document.written_files[written[0]] = written[1]
            continue
        file = f"{name}, cell {number}"
        text = document.sources[file] = magics.to_python(source)
        document.statements += _cell_statements(file, text, position)
    return document


def forget_documents() -> None:
    """Empty the cache of parsed cells, for a caller that reads many submissions once each."""
    _cell_statements.cache_clear()


@lru_cache(maxsize=2000)  # A kernel's history is read again at every check.
def _cell_statements(file: str, text: str, cell: int) -> tuple[Statement, ...]:
    return _statements(file, text, cell, in_notebook=True)


def _statements(file: str, text: str, cell: int, *, in_notebook: bool) -> tuple[Statement, ...]:
    lines = text.split("\n")
    try:
        nodes = parse(text, allow_await=in_notebook).body
        return tuple(_statement(file, lines, node, cell) for node in nodes)
    except RecursionError:
        error = SyntaxError("the code is nested too deeply to read")
    except SyntaxError as caught:
        error = caught
    names = Names(binds={match[1] or match[2] for match in _DEFINITION.finditer(text)})
    return (Statement(file, 1, text, cell, names, problem=syntax_problem(error, file, text)),)


def _statement(file: str, lines: list[str], node: ast.stmt, cell: int) -> Statement:
    first = node.lineno
    decorators = getattr(node, "decorator_list", None)
    if decorators:
        first = decorators[0].lineno
        while first > 1 and not lines[first - 1].lstrip().startswith("@"):
            first -= 1
    # Columns count UTF-8 bytes, and matter where `;` puts statements on one line.
    own = [line.encode() for line in lines[first - 1 : node.end_lineno]]
    own[-1] = own[-1][: node.end_col_offset]
    own[0] = own[0][node.col_offset :]
    return Statement(file, first, b"\n".join(own).decode(), cell, names_in(node), node)
