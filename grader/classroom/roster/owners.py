"""Decide whose each hand-in is."""

from collections.abc import Sequence

from grader.classroom.intake.hand_ins import HandIn
from grader.classroom.intake.lms import lms_of
from grader.classroom.intake.names import Label, name_words, printable, squeezed
from grader.classroom.intake.receiving import Inputs
from grader.classroom.roster.groups import Groups, groups_in_worksheet
from grader.classroom.roster.people import Person, Roster, only
from grader.classroom.tables.groups import read_groups
from grader.classroom.tables.roster_file import read_roster
from grader.errors import RequestError
from grader.words import shorten

_MAY_BE_A_GROUP = {
    "Canvas": "If that is a group, only this member is credited: add --groups, with them all.",
    "Moodle": "If that is a group, use a worksheet with its Group column.",
}


class Owners:
    """The people in the gradebook and the roster, and those in neither who handed work in."""

    def __init__(self, inputs: Inputs, hand_ins: Sequence[HandIn]) -> None:
        self.listed, self.strangers, self.groups = Roster(), Roster(), Groups()
        self.warnings: dict[Person, list[str]] = {}
        self.general_warnings: list[str] = []
        self.in_gradebook: dict[str, Person] = {}
        self._book = inputs.gradebook
        self._system = self._book.system if self._book else None
        self._stranger_with: dict[tuple[str, str], Person] = {}
        self._read_people(inputs)
        self._read_groups(inputs, [h.label for h in hand_ins if h.label.source == self._system])

    def of(self, label: Label) -> list[Person]:
        """One person, or a group's members. Ask about downloads first, and loose files after."""
        if label.source == self._system:
            owners = self._by_number(label)
        elif label.is_loose or label.source == "earlier":
            owners = self.meant_by(label.id)
        else:
            owners = list(filter(None, [self._on_the_roster(label)]))
        if label.source == "earlier" and label.name != label.id:
            # Its number may be from another of Moodle's assignments, so the name must fit too.
            owners = [each for each in owners if not _names_differ(label, each)]
        return owners or [self._stranger(label)]

    def meant_by(self, typed: str) -> list[Person]:
        """The person or the group that an instructor means, in a table or in a file's name."""
        people = self.listed.with_identifier(typed)
        if not people and (members := self.groups.members(self.groups.called(typed))):
            return members
        # Where there are groups, a download's numbers are not people's.
        people = people or ([] if self.groups else self.strangers.with_identifier(typed))
        people = people or self.listed.with_name(typed) or self.strangers.with_name(typed)
        return people if len(people) == 1 else []

    def warn(self, person: Person, warning: str) -> None:
        if warning not in self.warnings.setdefault(person, []):
            self.warnings[person].append(warning)

    def _read_people(self, inputs: Inputs) -> None:
        for entry in self._book.layout.entries if self._book else ():
            person = Person(printable(entry.id), printable(entry.name), [entry.id, *entry.aliases])
            self.listed.add(self.in_gradebook.setdefault(entry.id, person))
        if "roster" not in inputs.tables:
            return
        file, named = inputs.tables["roster"], dict[Person, str]()
        for line in read_roster(file):
            known = (self.listed.with_identifier(each) for each in line.identifiers)
            fits = next(filter(None, known), None) or self.listed.with_name(line.name)
            # Two lines of the roster with one name are two people, unless they share an id.
            is_by_name = not any(map(self.listed.with_identifier, line.identifiers))
            found = only(fits, lambda each: not (is_by_name and each in named))  # noqa: B023
            if found and squeezed(named.get(found, line.name)) != squeezed(line.name):
                raise RequestError(
                    f"{file.path} gives {named[found]!r} and {line.name!r} the same id, login or "
                    "address. Mend one of them."
                )
            if not found:
                id = printable([*line.identifiers, line.name][0])
                found = Person(id, printable(line.name) or id, [*line.identifiers])
                self.listed.add(found)
            self.listed.learn(found, line.identifiers, line.name)
            named[found] = line.name
            if line.group:
                self.groups.put(found, line.group)

    def _read_groups(self, inputs: Inputs, downloaded: list[Label]) -> None:
        if "groups" in inputs.tables:
            if not self.listed.people:
                raise RequestError(
                    "--groups says who shares a grade, so it needs --gradebook or --roster."
                )
            typed_groups = read_groups(inputs.tables["groups"])
            # The gradebook's own ids come first, since they cannot be mistaken.
            for typed in sorted(typed_groups, key=lambda each: each not in self.in_gradebook):
                person = self.in_gradebook.get(typed) or self.listed.find(typed)
                if not (person and self.groups.put(person, typed_groups[typed])):
                    self.general_warnings.append(
                        f"{shorten(typed)!r} in the table of groups is left out: it fits no single "
                        "student, or one who is in another group."
                    )
        if self._book and self._system == "Moodle" and not self.groups:
            names = (label.name for label in downloaded)
            for id, group in groups_in_worksheet(self._book, names).items():
                self.groups.put(self.in_gradebook[id], group)
        handed_in = {self._group_of(label) for label in downloaded}
        self.groups, warnings = self.groups.with_spellings_joined(handed_in)
        for person, warning in warnings.items():
            self.warn(person, warning)

    def _group_of(self, label: Label) -> str:
        """Moodle names a group's work after the group, and Canvas numbers it as one member's."""
        if self._system == "Moodle":
            return self.groups.called(label.name)
        person = self.in_gradebook.get(label.id)
        return self.groups.of(person) if person else ""

    def _by_number(self, label: Label) -> list[Person]:
        """For a download from the gradebook's own system."""
        group = self._group_of(label)
        if group:
            return self.groups.members(group)
        person = self.in_gradebook.get(label.id)
        if not person or (self._system == "Moodle" and self.groups):
            return []
        if _names_differ(label, person) and not self._is_blind(label):
            # A Moodle group's number looks like a participant's, and may be one.
            credited = person if self._system == "Canvas" else self._stranger(label)
            self.warn(
                credited,
                f"It came under the name {label.name!r}, but the gradebook has {person.name!r} "
                f"for that number. {_MAY_BE_A_GROUP[label.source]}",
            )
            return [credited]
        return [person]

    def _is_blind(self, label: Label) -> bool:
        """Under Moodle's blind marking, every folder is named with the word for participant."""
        assert self._book
        word = squeezed(label.name)
        first = self._book.layout.entries[0]
        return any(squeezed(cell) == word + first.id for cell in first.row.cells)

    def _on_the_roster(self, label: Label) -> Person | None:
        """For a download from another system than the gradebook's, or with no gradebook."""
        system = lms_of(label)
        assert system
        if system.matched_by == "login":
            return only(self.listed.with_identifier(label.id))
        if self._book or system.matched_by == "nothing":
            return None
        if system.matched_by == "name":
            return only(self.listed.with_name(label.name))
        by_id = self.listed.with_identifier(label.id)
        return only(by_id or self.listed.with_canvas_name(label.name))

    def _stranger(self, label: Label) -> Person:
        # An anonymous id is a code, in which case counts.
        id = label.id if label.source == "anonymous Canvas" else label.id.casefold()
        key = ("folder" if label.is_loose else label.source, id)
        if key not in self._stranger_with:
            self._stranger_with[key] = Person(label.id, label.name, [label.id])
            self.strangers.add(self._stranger_with[key])
        return self._stranger_with[key]


def _names_differ(label: Label, person: Person) -> bool:
    """Only where both are real names, and in letters that a zip cannot have garbled."""
    theirs, words = squeezed(label.name), name_words(person.name)
    if not (words and theirs.isascii()) or label.name == label.id or person.name == person.id:
        return False
    return not any(word in theirs for word in words if not word.isdigit() or len(words) == 1)
