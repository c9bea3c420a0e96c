"""Find each hand-in's lines in a gradebook. What fits two students, or two lines, matches none."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from grader.classroom.gradebook.layouts import Entry, Layout, fold
from grader.classroom.intake.joining import join, join_by_name
from grader.classroom.intake.names import name_key, printable, squeezed
from grader.classroom.intake.students import Student
from grader.course.deadlines import parse_time

_MOODLE_LATE = re.compile(r"Submitted for grading.*\blate\b")


def alias_key(text: str) -> str:
    """Excel drops the zeros in front of a student number."""
    return text.lstrip("0") if text.isdigit() else text.casefold()


class Matcher:
    def __init__(self, layout: Layout, groups: Mapping[str, str]) -> None:
        """`groups` gives the group of some students, by id, alias or name."""
        self._layout = layout
        self._entries = {entry.id: entry for entry in layout.entries}
        self._placed: dict[str, Student] = {}
        self._doubts: dict[str, str] = {}
        self._by_alias: dict[str, set[str]] = {}
        self._by_name: dict[str, set[str]] = {}
        for line in layout.entries:
            self._by_name.setdefault(name_key(line.name), set()).add(line.id)
            for alias in filter(None, (line.id, *line.aliases)):
                for form in (alias, alias.partition("@")[0]):
                    self._by_alias.setdefault(alias_key(form), set()).add(line.id)
        self._groups = {id: group for id, group in groups.items() if id in self._entries}
        self.stray_members: list[str] = []
        for typed in [each for each in groups if each not in self._entries]:
            entry, group = self._entry_called(typed, typed), groups[typed]
            if not entry or self._groups.setdefault(entry.id, group) != group:
                self.stray_members.append(typed)

    def everyone(self, students: Sequence[Student]) -> list[Student]:
        """With a group's members in its place, and with those who handed in nothing."""
        downloaded = [each for each in students if each.source == self._layout.system]
        self._groups = self._groups or self._moodle_groups(downloaded)
        self._reconcile_spellings(downloaded)
        loose = [student for student in downloaded if not self._place_download(student)]
        for sources in (("Blackboard", "JupyterHub"), ("folder",), ("earlier",)):
            loose += self._place_by_alias([s for s in students if s.source in sources])
        known = (self._layout.system, "Blackboard", "JupyterHub", "folder", "earlier")
        loose += [student for student in students if student.source not in known]
        found = join_by_name([*self._placed.values(), *loose], by_id=not self._groups)
        absent = (entry for id, entry in self._entries.items() if id not in self._placed)
        return [*found, *(self._described(self._newcomer(entry), entry) for entry in absent)]

    def _moodle_groups(self, downloaded: Sequence[Student]) -> dict[str, str]:
        """Headers are translated, so the groups' column is the one that has the folders' names."""
        folders, entries = {squeezed(student.name) for student in downloaded}, self._layout.entries
        if self._layout.system != "Moodle":
            return {}
        columns = list(zip(*(entry.aliases for entry in entries), strict=True))
        best = max(columns, key=lambda c: len(folders & {*map(squeezed, c)}), default=())
        people = folders & {squeezed(entry.name) for entry in entries}
        if len(folders & {*map(squeezed, best)} - {""}) <= len(people):
            return {}
        return {entry.id: group for entry, group in zip(entries, best, strict=True) if group}

    def _reconcile_spellings(self, downloaded: Sequence[Student]) -> None:
        """A group that handed in nothing may be one that did, typed in another way."""
        handed_in = {
            self._group_called(each.name)
            if self._layout.system == "Moodle"
            else self._groups.get(each.id, "")
            for each in downloaded
        }
        alike: dict[str, list[str]] = {}
        for group in sorted(handed_in - {""}):
            alike.setdefault(squeezed(group), []).append(group)
        for id, typed in self._groups.items():
            if typed in handed_in or not (groups := alike.get(squeezed(typed))):
                continue
            if [fold(typed)] == [*map(fold, groups)]:
                self._groups[id] = groups[0]
                self._doubts[id] = f"Their group, {typed!r}, is taken to be {groups[0]!r}."
            else:  # "Team 1.1" is not "Team 11".
                self._doubts[id] = (
                    f"Their group, {typed!r}, is not taken to be {groups[0]!r}, which handed in. "
                    "If they are one group, spell them alike."
                )

    def _place_download(self, student: Student) -> bool:
        if self._layout.system == "Moodle" and self._groups:  # Its number is the group's own.
            return self._place_group(student, self._members(student.name))
        if not (entry := self._entries.get(student.id)):
            return False
        if group := self._groups.get(student.id):  # Canvas numbers it as one of its members.
            return self._place_group(student, self._members(group))
        if _names_differ(student, entry, self._layout):
            student.doubts.append(
                f"It came under the name {student.name!r}, but the gradebook has {entry.name!r} "
                f"for that number. {_MAY_BE_A_GROUP[self._layout.system]}"
            )
            if self._layout.system == "Moodle":
                return False
        self._placed[entry.id] = self._described(student, entry)
        return True

    def _group_called(self, written: str) -> str:
        """Empty, if two groups' names are written alike in a file's name."""
        names = set(self._groups.values())
        fits = {written} & names or {name for name in names if squeezed(name) == squeezed(written)}
        return min(fits) if len(fits) == 1 else ""

    def _members(self, written: str) -> list[Entry]:
        group = self._group_called(written)
        return [self._entries[id] for id, name in self._groups.items() if name == group]

    def _place_group(self, handed_in: Student, members: list[Entry]) -> bool:
        if not members or any(entry.id in self._placed for entry in members):
            handed_in.doubts.append("No group, or more than one hand-in, fits this one.")
            return False
        for entry in members:
            member = replace(handed_in, id=printable(entry.id), doubts=[*handed_in.doubts])
            member.group = printable(self._groups[entry.id])
            self._placed[entry.id] = self._described(member, entry)
        return True

    def _place_by_alias(self, students: list[Student]) -> list[Student]:
        """Returns those that it could not place."""
        fits = {student: self._entries_for(student) for student in students}
        claims = Counter(entry.id for entries in fits.values() for entry in entries)
        loose = []
        for student, entries in fits.items():
            if not entries or any(claims[e.id] > 1 and e.id not in self._placed for e in entries):
                loose.append(student)
                continue
            for entry in entries:
                if entry.id in self._placed:
                    join(self._placed[entry.id], student)
                else:
                    own = student if len(entries) == 1 else replace(student, id=entry.id, doubts=[])
                    self._placed[entry.id] = self._described(own, entry)
        return loose

    def _entries_for(self, student: Student) -> list[Entry]:
        if self._groups and (members := self._members(student.name)):
            return members
        if not (entry := self._entry_called(student.id, student.name)):
            return []
        is_doubtful = student.source == "earlier" and self._layout.system == "Moodle"
        return [] if is_doubtful and _names_differ(student, entry, self._layout) else [entry]

    def _entry_called(self, alias: str, name: str) -> Entry | None:
        key = name_key(name)
        ids = self._by_alias.get(alias_key(alias)) or (key and self._by_name.get(key)) or ()
        return self._entries[min(ids)] if len(ids) == 1 else None

    def _newcomer(self, entry: Entry) -> Student:
        group = printable(self._groups.get(entry.id, ""))
        return Student(printable(entry.id), "", self._layout.system, group=group)

    def _described(self, student: Student, entry: Entry) -> Student:
        student.book_id, student.name = entry.id, printable(entry.name) or student.name
        student.aliases = [
            alias for alias in entry.aliases if self._by_alias.get(alias_key(alias)) == {entry.id}
        ]
        if doubt := self._doubts.get(entry.id):
            student.doubts.append(doubt)
        student.late |= any(map(_MOODLE_LATE.match, entry.aliases))
        column = self._layout.time_column
        if student.uploads and column is not None and re.search(r"\d", entry.row[column]):
            try:
                student.handed_in_at = parse_time(entry.row[column])
            except ValueError as error:
                student.unread_time = str(error)
        return student


_MAY_BE_A_GROUP = {
    "Canvas": "If that is a group, only this member is credited: add --groups, with them all.",
    "Moodle": "If that is a group, use a worksheet with its Group column.",
}


def _names_differ(student: Student, entry: Entry, layout: Layout) -> bool:
    """Only where both are real names, and in letters that a zip cannot have garbled."""
    theirs, words = squeezed(student.name), name_key(entry.name).split()
    is_blind = layout.system == "Moodle" and any(
        squeezed(cell) == theirs + entry.id for cell in entry.row.cells
    )
    if not (words and theirs.isascii()) or is_blind or student.name == student.id:
        return False
    return not any(word in theirs for word in words if not word.isdigit() or len(words) == 1)
