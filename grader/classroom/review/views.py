"""What the review's pages show of a grade."""

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from grader.classroom import layout
from grader.classroom.edits import Edit, SourceLine, Target
from grader.classroom.grade.marking import GradedAnswer
from grader.classroom.grade.working import Grade
from grader.classroom.publish.overview import causes_of
from grader.classroom.review.graded_class import GradedClass
from grader.course.deadlines import shown_time


@dataclass
class ShownLine:
    source: SourceLine
    is_guilty: bool
    comments: list[Edit]


@dataclass
class Mistake:
    title: str
    targets: list[Target] = field(default_factory=list)

    @property
    def students(self) -> int:
        return len({target.student for target in self.targets})


def source_lines(answer: GradedAnswer) -> list[SourceLine]:
    return [
        SourceLine(piece.file, number, code)
        for piece in answer.pieces
        for number, code in enumerate(piece.text.rstrip("\n").split("\n"), piece.line)
    ]


def shown_lines(grade: Grade, exercise: str) -> list[ShownLine]:
    answer = grade.counted[exercise].answer
    places = (check.problem.location for check in answer.result.checks if check.problem)
    guilty = {(place.line, place.text) for place in places if place}
    edits = [row.edit for row in grade.student.adjustments if row.edit and row.exercise == exercise]
    return [
        ShownLine(
            line,
            (line.number, line.code.strip()) in guilty,
            [edit for edit in edits if edit.line == line],
        )
        for line in source_lines(answer)
    ]


def mistake_key(cause: tuple[str, str]) -> str:
    return layout.digest(cause)[:12]


def mistakes(graded: GradedClass) -> dict[str, Mistake]:
    """Group the class's mistakes by their keys, with the commonest first."""
    found: dict[tuple[str, str], Mistake] = {}
    for grade in graded.grades.values():
        for name, counted in grade.counted.items():
            for cause in () if grade.is_excused(name) else dict(causes_of(counted.result)):
                mistake = found.setdefault(cause, Mistake(cause[0]))
                mistake.targets.append(Target(grade.student.id, name))
    ranked = sorted(found.items(), key=lambda item: (-item[1].students, item[0]))
    return {mistake_key(cause): mistake for cause, mistake in ranked}


def when_handed_in(grade: Grade, answer: GradedAnswer) -> str:
    for number, hand_in in enumerate(grade.student.hand_ins, 1):
        if hand_in.key in answer.hand_ins:
            return f"hand-in {number}" + (f", {shown_time(hand_in.time)}" if hand_in.time else "")
    return "an earlier run"


def side_by_side(left: Sequence[str], right: Sequence[str]) -> Iterator[tuple[str, str, bool]]:
    """Pairs of lines, and whether they differ."""
    matcher = difflib.SequenceMatcher(a=left, b=right)
    for change, left_start, left_end, right_start, right_end in matcher.get_opcodes():
        pairs = zip_longest(left[left_start:left_end], right[right_start:right_end], fillvalue="")
        yield from ((one, other, change != "equal") for one, other in pairs)
