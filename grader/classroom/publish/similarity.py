"""Find copies: answers that are near-identical, once what any two might share is left out."""

import builtins
import keyword
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Name, String

from grader.classroom.publish.overview import StudentRow
from grader.classroom.roster.students import Student
from grader.course.catalog import Course
from grader.course.documents import read_text
from grader.course.tasks import Task

_RUN = 6  # So many tokens in a row count as a phrase.
_LEAST_OWN_TOKENS = 25
_LEAST_PERCENT = 88
# Many people will write a right answer of this length by themselves.
_MOST_TOKENS_OF_A_NATURAL_ANSWER = 80
_LONGEST = 20_000
_KEPT_NAMES = frozenset([*keyword.kwlist, *dir(builtins)])
_FENCED = re.compile(r"^(`{3,})(?:\{code-cell\}|python).*?\n(.*?)^\1", re.MULTILINE | re.DOTALL)

Phrase = tuple[str, ...]


@dataclass(frozen=True)
class Likeness:
    """Students each of whose answers is near-identical to that of another among them."""

    exercise: str
    percent: int  # The least that any of them has in common with their closest match.
    code: dict[StudentRow, str]


def alike_in_class(
    course: Course,
    tasks: Sequence[Task],
    rows: Mapping[Student, StudentRow],
    code: Mapping[Student, Mapping[str, str]],
) -> list[Likeness] | None:
    """Find the answers that look alike.

    `code` has each student's answers by exercise. Returns None if the library is missing.
    """
    found: list[Likeness] = []
    for task in tasks:
        # A group's members share their answer, so one of them stands for all.
        authors: dict[tuple[object, str], Student] = {}
        for student in rows:
            if task.id in code[student] and code[student][task.id]:
                authors.setdefault((student.group or student, code[student][task.id]), student)
        answers = {rows[student]: text for (_, text), student in authors.items()}
        alike = near_identical(course, task, answers)
        if alike is None:
            return None
        found += alike
    return found


def near_identical(
    course: Course, task: Task, code: Mapping[StudentRow, str]
) -> list[Likeness] | None:
    """The closest come first. Returns None if the library is missing."""
    try:
        from rapidfuzz import fuzz, process
    except ImportError:
        return None
    explained = _explained_phrases(course, task) if len(code) > 1 else set()
    own = {row: _without(explained, _tokens(text)) for row, text in code.items()}
    rows = [row for row in own if len(own[row]) >= _LEAST_OWN_TOKENS]
    if len(rows) < 2:
        return []
    texts = [own[row] for row in rows]
    scores = process.cdist(texts, texts, scorer=fuzz.ratio, score_cutoff=_LEAST_PERCENT)
    scores[range(len(rows)), range(len(rows))] = 0
    found, seen = [], set()
    for start in range(len(rows)):
        if start in seen or not scores[start].any():
            continue
        members = [start]
        seen.add(start)
        for member in members:  # The list grows until nobody else is like any member.
            new = set(scores[member].nonzero()[0].tolist()) - seen
            seen |= new
            members += new
        percent = int(min(scores[member].max() for member in members))
        found.append(Likeness(task.id, percent, {rows[i]: code[rows[i]] for i in sorted(members)}))
    return sorted(found, key=lambda each: -each.percent)


def _explained_phrases(course: Course, task: Task) -> set[Phrase]:
    """Those of the code that students were shown, and of right answers that are short."""
    lesson = read_text(task.lesson.path) if task.lesson else ""
    shown = [task.starter, *(code for _, code in _FENCED.findall(f"{task.statement}\n{lesson}"))]
    shown += map(read_text, task.folder.glob("given.py"))
    given = {phrase for text in shown for phrase in _phrases(_tokens(text))}
    folder = course.root / "solutions" / task.id
    right = [
        _tokens(read_text(p)) for p in (*folder.glob("solution.py"), *folder.glob("right/*.py"))
    ]
    short = (t for t in right if len(_without(given, t)) <= _MOST_TOKENS_OF_A_NATURAL_ANSWER)
    return given | {phrase for tokens in short for phrase in _phrases(tokens)}


def _tokens(code: str) -> list[str]:
    """Without layout, comments, strings and the names that a student chose."""
    tokens: list[str] = []
    for kind, text in PythonLexer().get_tokens(code[:_LONGEST]):
        if text.strip() and kind not in Comment and kind not in String:
            is_chosen = kind in Name and text not in _KEPT_NAMES and tokens[-1:] != ["."]
            tokens.append("name" if is_chosen else text)
    return tokens


def _phrases(tokens: list[str]) -> Iterator[Phrase]:
    return zip(*(tokens[start:] for start in range(_RUN)), strict=False)


def _without(common: set[Phrase], tokens: list[str]) -> list[str]:
    starts = (start for start, phrase in enumerate(_phrases(tokens)) if phrase in common)
    shared = {position for start in starts for position in range(start, start + _RUN)}
    return [token for position, token in enumerate(tokens) if position not in shared]
