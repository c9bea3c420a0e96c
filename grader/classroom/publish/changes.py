"""Every score that a run changed: whose, from what, to what and why."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.classroom.record import WHOLE, Publication, PublishedGrade
from grader.words import listing, plain_number

HEADER = ["time", "student_id", "name", "exercise", "from", "to", "why"]
TOTAL = "total"
_NOBODY = PublishedGrade("", "no_submission", None, {})
_NEW_RULES = "the rules of this release, which the changelog gives"
_SETTINGS = {
    "seed": "another seed",
    "timeout": "another time limit",
    "jax": "another JAX",
    "backend": "another backend",
    "grader": "another version of the grader",
}


@dataclass(frozen=True)
class GradeChange:
    student_id: str
    name: str
    exercise: str
    before: str
    after: str
    causes: list[str]

    @property
    def why(self) -> str:
        return listing(self.causes)


def changes_between(old: Publication, new: Publication) -> Iterator[GradeChange]:
    for id in {**new.grades, **old.grades} if old.grades else ():
        before, after = old.grades.get(id, _NOBODY), new.grades.get(id, _NOBODY)
        name, causes = after.name or before.name, []
        for exercise in {**after.scores, **before.scores}:
            was, now = (_shown(each.scores.get(exercise)) for each in (before, after))
            if was != now:
                why = _causes(old, new, before, after, exercise)
                causes += why
                yield GradeChange(id, name, exercise, was, now, why)
        was, now = (_shown(each.total, each.status) for each in (before, after))
        if was != now:
            causes += ["an adjustment"] if before.adjusted != after.adjusted else []
            if before.penalties != after.penalties:
                causes.append("a change in the late penalty")
            causes += ["other points"] if old.points != new.points else []
            causes += [_NEW_RULES] if old.is_from_format_1 else []
            why = list(dict.fromkeys(causes)) or _causes(old, new, before, after, WHOLE)
            yield GradeChange(id, name, TOTAL, was, now, why)


def _shown(score: float | None, status: str = "") -> str:
    return "excused" if status == "excused" else "" if score is None else plain_number(score)


def _causes(
    old: Publication, new: Publication, before: PublishedGrade, after: PublishedGrade, exercise: str
) -> list[str]:
    if after is _NOBODY:
        return ["no longer listed under this id"]
    is_or_was_excused = "excused" in (before.status, after.status)
    if is_or_was_excused or before.adjusted.get(exercise) != after.adjusted.get(exercise):
        return ["an adjustment"]
    if after.status == "no_submission":
        return ["the hand-in was removed"]
    if before is _NOBODY or before.status == "no_submission":
        return ["a new hand-in"]
    if (exercise in old.points) != (exercise in new.points):
        return ["the assignment's exercises"]
    # The earliest folders do not say what their answers and tests were.
    has_other_answer = before.answers.get(exercise) != after.answers.get(exercise)
    differences = {
        "another answer": bool(old.tests) and has_other_answer,
        "changed tests": bool(old.tests) and old.tests.get(exercise) != new.tests.get(exercise),
        "other points": old.points.get(exercise) != new.points.get(exercise),
    }
    if old.is_from_format_1:
        differences[_NEW_RULES] = True
    else:
        for key, why in _SETTINGS.items():
            differences[why] = old.settings.get(key) != new.settings[key]
    if {before.status, after.status} & {"not_graded", "grader_fault"}:
        differences["work that could not be graded in one of the runs"] = True
    return [why for why, differs in differences.items() if differs] or ["graded again"]
