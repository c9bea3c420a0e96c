"""Collect a watched program's findings, and announce each one once."""

from collections.abc import Callable

from grader.debugger.findings import Finding


class FindingLog:
    """Findings count as the same if they are of one kind and on one line."""

    def __init__(self, listener: Callable[[Finding], None] | None) -> None:
        self._listener = listener
        self._kept: dict[tuple[str, str, int], Finding] = {}
        self._announced: set[tuple[str, str, int]] = set()

    @property
    def has_listener(self) -> bool:
        return self._listener is not None

    @property
    def kept(self) -> list[Finding]:
        return list(self._kept.values())

    def note(self, found: Finding | None) -> None:
        """Keep a finding that is complete, and announce it."""
        if found:
            self._kept.setdefault(_identity(found), found)
            self.announce(found)

    def announce(self, found: Finding) -> None:
        """Tell the listener, and keep nothing. This suits a finding whose counts still grow."""
        if self._listener and _identity(found) not in self._announced and not found.is_silenced:
            self._announced.add(_identity(found))
            self._listener(found)


def _identity(found: Finding) -> tuple[str, str, int]:
    return found.kind, found.file, found.line
