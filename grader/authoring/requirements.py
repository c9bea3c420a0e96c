"""Tie each sentence of a statement to the wrong answers that break it.

An exercise's `requirements.yml` accounts for the whole statement. So a sentence that is added
later cannot go unchecked without someone saying that it asks for nothing.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.course.documents import parse_mapping, read_text
from grader.course.myst import paragraphs
from grader.errors import CourseError
from grader.files import shown_path
from grader.words import shorten

FILE, FORMAT = "requirements.yml", 1
# What follows one of these allows something, and so cannot be broken.
_PERMISSIONS = ("inputs:", "all of these are fine")
_SENTENCE_END = re.compile(r"(?<=[.?!]) +(?=[A-Z`(])")


@dataclass(frozen=True)
class Requirements:
    path: Path
    broken_by: dict[str, list[str]]  # Words of the statement, and names in wrong/.
    context: list[str]  # Words of the sentences that ask for nothing.

    @property
    def samples(self) -> set[str]:
        return {name for names in self.broken_by.values() for name in names}


def lacks_requirements(folder: Path) -> bool:
    return (folder / "solution.py").exists() and not (folder / FILE).exists()


def read_requirements(folder: Path) -> Requirements | None:
    """Read requirements.yml from an exercise's folder of solutions, if it has one."""
    path = folder / FILE
    if not path.exists():
        return None
    data = parse_mapping(read_text(path), path)
    links, context = data.get("requirements") or {}, data.get("context") or []
    if data.get("format") != FORMAT or not (isinstance(links, dict) and isinstance(context, list)):
        raise CourseError(
            f"{shown_path(path)} needs `format: {FORMAT}`, a mapping under `requirements` and a "
            "list under `context`."
        )
    broken_by = {
        str(words): [str(name) for name in (names if isinstance(names, list) else [names])]
        for words, names in links.items()
    }
    return Requirements(path, broken_by, [str(words) for words in context])


def requirement_faults(
    requirements: Requirements, statement: str, named_checks: dict[str, str], rules: list[str]
) -> Iterator[str]:
    """Describe each way in which requirements.yml does not fit the statement or the wrong answers.

    `named_checks` has the check that each wrong answer says it fails.
    """
    where = shown_path(requirements.path)
    sentences = list(sentences_of(statement))
    quotes = [*requirements.broken_by, *requirements.context]
    for quote in quotes:
        matches = sum(_plain(quote) in _plain(sentence) for sentence in sentences)
        if matches != 1:
            how_many = "several sentences" if matches else "no sentence"
            yield f'In {where}, "{quote}" is in {how_many} of the statement. Quote from just one.'
    for sentence in sentences:
        if not any(_plain(quote) in _plain(sentence) for quote in quotes):
            yield (
                f'Nothing enforces "{shorten(sentence, 120)}" Quote a few of its words in {where}: '
                "under `requirements` with a wrong answer that breaks it, or under `context` if "
                "it asks for nothing."
            )
    for quote, names in requirements.broken_by.items():
        if not names or not set(names) <= set(named_checks):
            yield f'In {where}, "{quote}" must name answers in wrong/, without ".py".'
    linked = {named_checks.get(name) for name in requirements.samples}
    for rule in (rule for rule in rules if rule not in linked):
        yield f"In {where}, no requirement has a wrong answer that fails {rule}. Add one."


def sentences_of(statement: str) -> Iterator[str]:
    """Split a statement into sentences, leaving out any that only leads into a list."""
    is_permission = False
    for paragraph, is_in_a_list in paragraphs(statement):
        text = " ".join(paragraph.replace("**", "").split())
        if not is_in_a_list:  # A list's items go with the paragraph before them.
            is_permission = text.lower().startswith(_PERMISSIONS)
        if not is_permission:
            yield from (each for each in _SENTENCE_END.split(text) if not each.endswith(":"))


def _plain(text: str) -> str:
    return " ".join(re.sub(r"[`*]", "", text).lower().split())
