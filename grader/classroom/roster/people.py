"""The one place where an id, a login, an address or a name is matched to a person."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from grader.classroom.intake.names import squeezed


@dataclass(eq=False)
class Person:
    id: str
    name: str
    identifiers: list[str] = field(default_factory=list)  # Ids, logins and addresses.


class Roster:
    """Ids and logins match exactly, apart from case. What fits two people matches neither."""

    def __init__(self, people: Iterable[Person] = ()) -> None:
        self.people: list[Person] = []
        self._index: dict[tuple[str, str], list[Person]] = {}
        for person in people:
            self.add(person)

    def add(self, person: Person) -> None:
        self.people.append(person)
        self.learn(person, [], person.name)

    def learn(self, person: Person, identifiers: Iterable[str], name: str) -> None:
        """Note more that a person goes by."""
        person.identifiers = list(dict.fromkeys([*person.identifiers, *identifiers]))
        keys = [("exact", each.casefold()) for each in person.identifiers]
        keys += [("short", _short(each)) for each in person.identifiers]
        # A name that is only an id again must not make that id match more loosely.
        if name.casefold() not in {each.casefold() for each in person.identifiers}:
            keys += [("name", _spoken(name)), ("sortable", squeezed(name))]
        for key in keys:
            if key[1] and person not in self._index.setdefault(key, []):
                self._index[key].append(person)

    def with_identifier(self, text: str) -> list[Person]:
        """An address also fits the login before its `@`, and a number itself without its zeros."""
        if exact := self._index.get(("exact", text.casefold())):
            return exact
        fits = self._index.get(("short", _short(text)), [])
        if "@" not in text:
            return fits
        # Two addresses at different domains are two people.
        return [each for each in fits if _short(text) in map(str.casefold, each.identifiers)]

    def with_name(self, text: str) -> list[Person]:
        """Find the people with a name. `Wu, Kim` fits `Kim Wu` and `kim_wu`, but not `wu_kim`."""
        return self._index.get(("name", _spoken(text)), [])

    def with_canvas_name(self, text: str) -> list[Person]:
        """Canvas names the files of `Wu, Kim` with `wukim`."""
        return self._index.get(("sortable", squeezed(text)), [])

    def find(self, text: str) -> Person | None:
        """The one person whom someone means by typing this."""
        return only(self.with_identifier(text) or self.with_name(text))


def only(people: list[Person], keep: Callable[[Person], bool] = lambda _: True) -> Person | None:
    """The person, if there is exactly one."""
    kept = [person for person in people if keep(person)]
    return kept[0] if len(kept) == 1 else None


def _short(identifier: str) -> str:
    """Excel drops the zeros in front of a student number."""
    login = identifier.partition("@")[0].casefold()
    return login.lstrip("0") if login.isdigit() else login


def _spoken(name: str) -> str:
    surname, _, given = name.partition(",")
    return squeezed(f"{given} {surname}")
