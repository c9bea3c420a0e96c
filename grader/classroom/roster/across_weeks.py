"""Follow each student through the results of several assignments."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from grader.classroom.intake.names import squeezed
from grader.classroom.record import PublishedGrade
from grader.classroom.roster.people import Person, Roster, only
from grader.classroom.tables.roster_file import RosterLine

Week = Mapping[str, PublishedGrade]


def people_across(
    weeks: Sequence[Week], listed: Sequence[RosterLine]
) -> dict[Person, dict[int, PublishedGrade]]:
    """Match students across weeks, and return each one's grades by the week's position."""
    roster = Roster(
        Person([*line.identifiers, line.name][0], line.name, [*line.identifiers]) for line in listed
    )
    grades: dict[Person, dict[int, PublishedGrade]] = {person: {} for person in roster.people}

    def knowledge(position: int) -> int:
        return max(len(grade.identifiers) for grade in weeks[position].values())

    # A week with a gradebook ties together the ids that the other weeks have one at a time.
    for position in sorted(range(len(weeks)), key=knowledge, reverse=True):
        for id, person in _match(weeks[position], roster).items():
            grade = weeks[position][id]
            if person is None:
                person = Person(grade.roster_id or id, grade.name, [*grade.identifiers])
                roster.add(person)
            # Canvas's `wukim` could be read in either order, so it adds nothing to a known name.
            is_squeezed = grade.source == "Canvas" and not grade.roster_id
            roster.learn(person, grade.identifiers, "" if is_squeezed else grade.name)
            if person.name in ("", person.id):  # A file that is named by an id brings no name.
                person.name = grade.name
            grades.setdefault(person, {})[position] = grade
    return grades


def _match(week: Week, roster: Roster) -> dict[str, Person | None]:
    """The surest evidence is used first, and two students of one week are never one person."""
    namesakes = Counter(squeezed(grade.name) for grade in week.values())

    def by_own_id(id: str, grade: PublishedGrade) -> list[Person]:
        first = grade.identifiers[:1]
        return [
            p for each in first for p in roster.with_identifier(each) if p.identifiers[0] == each
        ]

    def by_identifier(id: str, grade: PublishedGrade) -> list[Person]:
        return next(filter(None, map(roster.with_identifier, grade.identifiers)), [])

    def by_number_and_name(id: str, grade: PublishedGrade) -> list[Person]:
        """Match by both, for the earliest folders, which do not say whether their numbers last."""
        return [
            person for person in by_any_name(grade) if person.id == id and grade.source != "Moodle"
        ]

    def by_any_name(grade: PublishedGrade) -> list[Person]:
        return roster.with_name(grade.name) or roster.with_canvas_name(grade.name)

    def by_name(id: str, grade: PublishedGrade) -> list[Person]:
        """Two who have different ids are two people, whatever they are called."""
        if namesakes[squeezed(grade.name)] > 1:
            return []
        if grade.name == id:  # A file's name is a guess at an id, and may be a person's name.
            return roster.with_name(id)
        return [each for each in by_any_name(grade) if not (grade.identifiers and each.identifiers)]

    matched: dict[str, Person | None] = dict.fromkeys(week)
    taken: set[Person] = set()
    finders: list[Callable[[str, PublishedGrade], list[Person]]]
    finders = [by_own_id, by_identifier, by_number_and_name, by_name]
    for find in finders:
        for id in [id for id, person in matched.items() if person is None]:
            person = only(find(id, week[id]))
            if person and person not in taken:
                matched[id] = person
                taken.add(person)
    return matched
