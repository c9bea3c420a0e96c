"""A fault in a spec or a driver is the course's, and never becomes a learner's verdict."""

import pytest

from grader.errors import CourseError
from tests.fixtures.tiny import SPEC, answer, tiny_course

ORACLE, RULES = "lambda x: 2 * x", "runs_under_jit()"
CUSTOM = "custom_rule('probe', 'is probed', verdict=lambda seen, x: seen)"


def spec(old, new):
    assert old in SPEC
    return {"spec.py": SPEC.replace(old, new)}


FAULTS = {
    "syntax error": ({"spec.py": "exercise = ("}, r"spec\.py.*SyntaxError"),
    "no exercise": ({"spec.py": "x = 1"}, "must end with"),
    "no oracle": (spec(ORACLE, "None"), "give an `oracle`"),
    "oracle raises": (spec(ORACLE, "lambda x: 1 / 0"), r"spec\.py, line 5: ZeroDivisionError"),
    "oracle returns an object": (spec(ORACLE, "lambda x: iter(x)"), "oracle returns plain data"),
    "holds returns a bool": (spec(f"oracle={ORACLE}", "holds=lambda y, x: True"), "a sentence"),
    "rule not called": (spec(RULES, "runs_under_jit"), "call each rule"),
    "rule listed twice": (spec(RULES, f"{RULES}, {RULES}"), "two checks are called"),
    "static is not a list": (spec("rules=", "static='n', rules="), "lists of positions"),
    "negative tolerance": (spec("rules=", "tolerance=-1, rules="), "`tolerance`"),
    "function in an example": (spec("np.float32([1, 2])", "abs"), "driver.py"),
    "function in a hidden case": (spec("[Case(rng", "[Case(abs, rng"), "driver.py"),
    "nothing drawn": (spec("lambda rng: [", "lambda rng: 0 * ["), "at least one Case"),
    "results never differ": (spec("rng.integers(3, 999, 2)", "np.arange(1, 3)"), "same shapes"),
    "gradient of nothing": (spec(RULES, "works_under_grad(abs, argument=1)"), r"spec\.py"),
    "given function missing": (spec(RULES, "uses_given('twice')"), "given.py that defines twice"),
    "given syntax error": ({"given.py": "\ndef ("}, r"given\.py, line 2"),
    "probe missing": (spec(RULES, CUSTOM) | {"driver.py": "x = 1"}, "driver.py that defines probe"),
    "verdict returns a number": (
        spec(RULES, CUSTOM) | {"driver.py": "def probe(answer, x): return 1"},
        "`verdict` must return",
    ),
    "driver syntax error": ({"driver.py": "def call(:"}, r"driver\.py, line 1"),
    "driver raises on import": ({"driver.py": "1 / 0"}, "driver.*ZeroDivisionError"),
    "driver typo": ({"driver.py": "def call(answer, x): return anser"}, "driver.*NameError"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_is_reported_as_the_courses(fault, grade, tmp_path):
    changed, pattern = FAULTS[fault]
    with pytest.raises(CourseError, match=pattern):
        grade(answer("2 * x"), "double", course=tiny_course(tmp_path, changed))


def test_the_same_typo_in_an_answer_is_the_learners(grade, tmp_path):
    course = tiny_course(tmp_path, {"driver.py": "def call(answer, x): return answer.double(x)"})
    problem = grade(answer("anser"), "double", course=course).first_failure.problem
    assert "NameError" in problem.message
    assert problem.location.line == 4
