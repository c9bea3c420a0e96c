"""Cut out of a document the statements that some names need."""

import ast
import bisect
import builtins
import itertools
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from grader.submission.allowance import check_the_time
from grader.submission.slicing.document import Document, Statement
from grader.submission.slicing.names import STAR


@dataclass
class Slice:
    # Positions of statements, each with whether it may fail without harm.
    optional: dict[int, bool] = field(default_factory=dict)
    # For a statement, the later ones that must run before it.
    hoisted: dict[int, list[int]] = field(default_factory=dict)

    def add(self, other: "Slice") -> None:
        for position, optional in other.optional.items():
            self.optional[position] = optional and self.optional.get(position, True)
        for position, later in other.hoisted.items():
            self.hoisted.setdefault(position, []).extend(later)

    @property
    def required(self) -> list[int]:
        return [position for position, optional in self.optional.items() if not optional]

    def in_running_order(self) -> list[int]:
        order: dict[int, None] = {}
        started: set[int] = set()

        def place(position: int) -> None:
            if position not in started:
                started.add(position)
                for later in sorted(self.hoisted.get(position, ())):
                    place(later)
                order[position] = None

        for position in sorted(self.optional):
            place(position)
        return list(order)


class Slicer:
    """Finds the statements that a definition needs.

    `graded` holds every name that some exercise requires.
    """

    def __init__(self, document: Document, graded: Collection[str]) -> None:
        self._document, self._statements, self._graded = document, document.statements, graded
        self._changers: dict[frozenset[int], dict[int, list[int]]] = {}

    def slice_from(
        self, root: int, as_of: int | None = None, ignoring: frozenset[int] = frozenset()
    ) -> Slice:
        """The statement at `root` and what it needs.

        Names inside function bodies mean what they did after the statement at `as_of`: by
        default the end of the root's cell. Definitions at the `ignoring` positions do not count.
        """
        self._as_of = self.end_of_cell(root) if as_of is None else as_of
        self._slice, self._ignoring = Slice(), ignoring
        self._include(root, optional=False)
        for position in self._document.bindings.get(STAR, ()):
            self._include(position, optional=self._document.is_notebook)
        changers, included = self._changers_by_definition(), self._slice.optional
        while waiting := {p for each in included for p in changers.get(each, ())} - included.keys():
            for position in sorted(waiting):
                self._include(position, optional=True)
        return self._slice

    def end_of_cell(self, position: int) -> int:
        cell = self._statements[position].cell
        return bisect.bisect_right(self._statements, cell, key=lambda s: s.cell) - 1

    def _include(self, root: int, *, optional: bool) -> None:
        check_the_time()
        pending = [root]
        while pending:
            position = pending.pop()
            if self._slice.optional.get(position) in (False, optional):
                continue
            self._slice.optional[position] = optional
            names = self._statements[position].names
            for name in names.reads:
                points = [position - 1] if name in names.reads_now else []
                points += [max(self._as_of, position)] if name in names.reads_later else []
                for point in points:
                    needed = self._definitions(name, point, reader=position)
                    pending += needed
                    is_ahead = bool(needed) and needed[0] > point
                    if is_ahead and not self._needs_at_once(needed[0], position):
                        self._hoist(position, needed[0])

    def _needs_at_once(self, later: int, earlier: int) -> bool:
        """Whether `later` cannot run until `earlier` has, as `fast = jit(f)` waits for `f`."""
        check_the_time()
        pending, seen = [later], {later}
        while pending:
            position = pending.pop()
            for name in self._statements[position].names.reads_now:
                needed = set(self._definitions(name, position - 1, reader=position)) - seen
                seen |= needed
                pending += needed
        return earlier in seen

    def _hoist(self, before: int, later: int) -> None:
        """Run `later` ahead of `before`, and with it whatever it needs at once."""
        self._slice.hoisted.setdefault(before, []).append(later)
        for name in self._statements[later].names.reads_now:
            for needed in self._definitions(name, later - 1, reader=later):
                if before < needed < later and needed not in self._slice.hoisted.get(later, ()):
                    self._hoist(later, needed)
                    self._hoist(before, needed)

    def _definitions(self, name: str, point: int, reader: int | None = None) -> list[int]:
        """The statements that give `name` its meaning at `point`, else its next definition."""
        positions = self._document.bindings.get(name, [])
        split = bisect.bisect_right(positions, point)
        found: list[int] = []
        unparsed = []
        for position in map(positions.__getitem__, reversed(range(split))):
            if position in self._ignoring:
                continue
            if self._statements[position].node is None:
                unparsed.append(position)
                continue
            found.append(position)
            if _always_binds(self._statements[position]):
                break
        # A cell that does not parse never ran, so it counts only if nothing else defines the name.
        found = found or unparsed[:1]
        if found or hasattr(builtins, name):
            return found
        later = map(positions.__getitem__, range(split, len(positions)))
        return [*itertools.islice((p for p in later if p != reader and p not in self._ignoring), 1)]

    def _changers_by_definition(self) -> dict[int, list[int]]:
        """Worked out once, since a notebook is sliced from each of its attempts."""
        if self._ignoring not in self._changers:
            changers: dict[int, list[int]] = {}
            for position in range(len(self._statements)):
                for definition in self._definitions_changed_by(position):
                    changers.setdefault(definition, []).append(position)
            self._changers[self._ignoring] = changers
        return self._changers[self._ignoring]

    def _definitions_changed_by(self, position: int) -> list[int]:
        names = self._statements[position].names
        if not (names.invokes - names.changes).isdisjoint(self._graded):
            return []  # It tries an answer out, whatever it notes down on the way.
        if names.calls:
            check_the_time()
        changed = set(names.changes)
        for function in names.calls:
            for definition in self._definitions(function, position - 1):
                called = self._statements[definition].names
                if function not in self._graded and called.reads.isdisjoint(self._graded):
                    changed |= called.changes_later
                    # A function that is handed a class or a table may register or fill it.
                    if called.may_change_arguments and function not in called.imports:
                        changed |= names.passes
        return [
            definition
            for name in changed
            if not (name in names.passes - names.changes and name in self._graded)
            for definition in self._definitions(name, position - 1)
            if name in names.registers or name not in self._statements[definition].names.imports
        ]


def _always_binds(statement: Statement) -> bool:
    """False for `import a.b`, which adds to a name, and for branches, which may not run."""
    if isinstance(statement.node, ast.Import):
        return all(alias.asname or "." not in alias.name for alias in statement.node.names)
    return not isinstance(statement.node, (ast.If, ast.Try, ast.For, ast.While))


def fingerprint(statements: Iterable[Statement]) -> frozenset[str]:
    """Equal for code that differs only in layout, comments, docstrings and imports."""
    return frozenset(each.essence for each in statements if not each.names.only_imports)
