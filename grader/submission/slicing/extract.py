"""Take one exercise's answer out of a script or a notebook."""

import ast
import difflib
import functools
import re
from collections.abc import Collection, Iterable, Iterator

from grader.course.tasks import Task
from grader.runner.messages import Piece
from grader.submission.answer import Answer
from grader.submission.problem import Problem
from grader.submission.slicing.document import Document, Statement, script_document
from grader.submission.slicing.names import STAR
from grader.submission.slicing.slicer import Slice, Slicer, fingerprint
from grader.submission.syntax import locate
from grader.tracing.places import Place

_STARTER_RAN_LAST = "The starter was run after your answer. Your answer is what was graded."


class Extractor:
    """Cuts each exercise's answer out of one script or notebook.

    `graded` holds every name that some exercise requires.
    """

    def __init__(self, document: Document, graded: Collection[str]) -> None:
        self._document, self._graded = document, graded
        self._statements = document.statements
        self._slicer = Slicer(document, graded)
        self._checked: dict[str, int] = {}
        self._others: dict[str, set[int]] = {}

    def earlier_answers(self, task: Task) -> Iterator[Answer]:
        """One for each of a notebook's other cells that define the exercise's function."""
        if self._document.is_notebook:
            for position in reversed(self._document.bindings.get(task.id, [])[:-1]):
                answer = self.answer(task, up_to=position)
                if answer.attempted:
                    yield answer

    def answer(
        self, task: Task, *, starter_counts: bool = False, up_to: int | None = None
    ) -> Answer:
        """Cut out one answer. With `up_to`, its function is as it was after that statement."""
        document = self._document
        needed, roots, attempted = Slice(), [], starter_counts
        for name in task.requires:
            if name in document.bindings:
                root, piece_of_it, changed = self._last_attempt(task, name, up_to)
                needed.add(piece_of_it)
                roots.append(root)
                attempted |= changed
        if document.is_notebook:
            order = needed.in_running_order()
            may_fail = {position for position in order if needed.optional[position]}
        else:
            order = self._script_without_scratch(needed)
            may_fail = set(filter(self._is_scratch, set(order).difference(needed.required)))
        problem = next(filter(None, (self._statements[p].problem for p in order)), None)
        missing = [name for name in task.requires if name not in document.bindings]
        lacks = [] if problem or STAR in document.bindings else missing
        if lacks:
            problem = self._missing(lacks[0])
        lazy = any(_postpones_annotations(statement) for statement in self._statements)
        files = {self._statements[position].file for position in order}
        if not document.is_notebook:
            files.add(document.name)
        starter_ran_last = self._starter_ran_last(task, roots)
        return Answer(
            origin=document.name,
            attempted=attempted or task.id in missing,
            problem=problem,
            pieces=[
                Piece(s.file, s.text, s.line, lazy, p in may_fail)
                for p, s in ((position, self._statements[position]) for position in order)
            ],
            sources={file: document.sources[file] for file in files},
            definition=self._definition(roots[0]) if roots else None,
            notes=[*document.notes, *([_STARTER_RAN_LAST] if starter_ran_last else [])],
            starter_ran_last=starter_ran_last,
            lacks=lacks,
        )

    def misspelling(self, name: str, cutoff: float) -> str | None:
        """A function here whose name is close to `name`, and that no other answer uses."""
        unused = {
            other.lower(): other
            for other, positions in self._document.bindings.items()
            if other not in self._graded
            and positions[-1] not in self._used_by_exercises
            and self._defines_callable(positions[-1])
        }
        near = difflib.get_close_matches(name.lower(), unused, 1, cutoff)
        return unused[near[0]] if near else None

    def _last_attempt(self, task: Task, name: str, up_to: int | None) -> tuple[int, Slice, bool]:
        positions = self._document.bindings[name]
        if name == task.id and up_to is not None:
            positions = positions[: positions.index(up_to) + 1]
        roots = positions[::-1] if self._document.is_notebook else positions[-1:]
        starter = _starter_fingerprints(task.starter, name)
        # An edited definition comes first: a later cell may well apply to a re-pasted starter.
        for depth in (0, 1):
            for root in roots:
                needed = self._slice(task, root)
                if not starter or _fingerprints(self._document, needed)[depth] != starter[depth]:
                    return root, needed, True
        return positions[-1], self._slicer.slice_from(positions[-1]), False

    def _starter_ran_last(self, task: Task, roots: list[int]) -> bool:
        last = self._document.bindings.get(task.id, [])[-1:]
        return self._document.is_history and bool(last) and last != roots[:1]

    def _slice(self, task: Task, root: int) -> Slice:
        """Helpers are as of the root's cell, or as a later `grader.check` of it found them."""
        if task.id not in self._checked:
            self._checked[task.id] = self._last_checked(task)
        as_written, as_of = self._slicer.slice_from(root), self._checked[task.id]
        if as_of <= self._slicer.end_of_cell(root):
            return as_written
        if self._document.as_kernel:
            return self._slicer.slice_from(root, as_of)
        # Another exercise's helper is not a new draft of this one's, whatever its name.
        if task.id not in self._others:
            self._others[task.id] = self._needed_by(set(self._graded).difference(task.requires))
        theirs = (p for p in self._others[task.id] if p >= root and p not in as_written.optional)
        return self._slicer.slice_from(root, as_of, ignoring=frozenset(theirs))

    def _last_checked(self, task: Task) -> int:
        """The last statement that had run when the exercise was last checked, or else -1."""
        document, statements = self._document, self._statements
        if document.is_history:
            return len(statements) - 1
        call = re.compile(rf"""grader\.check\(\s*(['"]?{task.id}\b|\))""")
        checks = [
            p for p, s in enumerate(statements) if document.is_notebook and call.search(s.text)
        ]
        # A check may have been run again after a cell that stands below it.
        when = max((document.run_order.get(statements[p].cell, 0) for p in checks), default=0)
        ran = (p for p, s in enumerate(statements) if document.run_order.get(s.cell, when) < when)
        return max((*checks, *ran), default=-1)

    def _needed_by(self, names: Iterable[str]) -> set[int]:
        bindings = self._document.bindings
        roots = (bindings[name][-1] for name in names if name in bindings)
        return {position for root in roots for position in self._slicer.slice_from(root).optional}

    @functools.cached_property
    def _used_by_exercises(self) -> set[int]:
        return self._needed_by(self._graded)

    def _script_without_scratch(self, needed: Slice) -> list[int]:
        """A script runs as Python would run it, less other answers and code that tries one out."""
        keep = []
        dropped_names: set[str] = set()
        scratch = set(self._graded)
        for statement in self._statements * 2:  # Twice, for functions that call later ones.
            if not scratch.isdisjoint(statement.names.reads):
                scratch |= statement.names.binds - statement.names.imports
        for position, statement in enumerate(self._statements):
            names = statement.names
            unrelated = position not in self._used_by_exercises and (
                names.reads.isdisjoint(scratch) and names.reads.isdisjoint(dropped_names)
            )
            if position in needed.optional or unrelated:
                keep.append(position)
                dropped_names -= names.binds
            else:
                dropped_names |= names.binds
        return keep

    def _is_scratch(self, position: int) -> bool:
        """Whether a script's statement, which the answer does not name, may raise without harm."""
        node = self._statements[position].node
        return not isinstance(node, ast.Raise) or ast.unparse(node).startswith("raise SystemExit")

    def _missing(self, name: str) -> Problem:
        message = f"{self._document.name} does not define {name} at its top level."
        near = self.misspelling(name, 0.6)
        if near:
            place = self._definition(self._document.bindings[near][-1])
            location = locate(place.file, self._document.sources[place.file], place.line)
            return Problem(f"{message} It has {near}.", f"rename {near} to {name}.", location)
        return Problem(message, f"define {name}, spelt exactly so and not indented.")

    def _defines_callable(self, position: int) -> bool:
        node = self._statements[position].node
        if isinstance(node, ast.Assign):
            return isinstance(node.value, (ast.Call, ast.Lambda, ast.Name, ast.Attribute))
        return node is None or isinstance(node, (ast.FunctionDef, ast.ClassDef))

    def _definition(self, position: int) -> Place:
        statement = self._statements[position]
        return Place(statement.file, getattr(statement.node, "lineno", 1))


@functools.lru_cache(maxsize=512)
def _starter_fingerprints(starter: str, name: str) -> list[frozenset[str]] | None:
    document = script_document("starter.py", starter)
    if name not in document.bindings:
        return None
    needed = Slicer(document, [name]).slice_from(document.bindings[name][-1])
    return _fingerprints(document, needed)


def _fingerprints(document: Document, needed: Slice) -> list[frozenset[str]]:
    """Of the definitions alone, and of those with whatever decorates or registers them."""
    return [
        fingerprint(document.statements[position] for position in positions)
        for positions in (needed.required, needed.optional)
    ]


def _postpones_annotations(statement: Statement) -> bool:
    node = statement.node
    return isinstance(node, ast.ImportFrom) and node.module == "__future__"
