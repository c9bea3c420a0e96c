"""Assignment files, and what a result may say about a private case."""

import pickle
import re
import shutil
from pathlib import Path

import pytest

from grader.course.catalog import Course
from grader.course.tasks import given_imports
from grader.errors import CourseError, RequestError
from grader.judge.assignment import read_assignment, whole_course
from grader.judge.engine import Judge
from grader.submission.bundle import bundle_of, text_file
from grader.submission.finder import AnswerFinder
from tests.fixtures.tiny import answer, tiny_course

FIXTURE = Path(__file__).parents[1] / "fixtures/course"
HEAD = "format: 1\ntitle: Homework 1\n"
FULL = HEAD + "exercises:\n  widen: 2.5\n  bucketed_mean:\nseed: 010\nprivate_cases: cases.py\n"
CASES = """\
import numpy as np
from grader.spec import Case

def bucketed_mean(rng):
    yield Case(rng.random(3).astype("float32"))
"""


def read(folder, text=FULL, cases=CASES, course=None):
    (folder / "hw.yml").write_text(text, "utf-8")
    (folder / "cases.py").write_text(cases)
    return read_assignment(folder / "hw.yml", course or Course(FIXTURE))


def test_an_assignment_gives_its_exercises_points_and_secrets(tmp_path):
    assignment = pickle.loads(pickle.dumps(read(tmp_path)))
    widen, mean = assignment.tasks
    assert (assignment.title, assignment.seed) == ("Homework 1", 10)
    assert [(t.id, t.points) for t in (widen, mean)] == [("widen", 2.5), ("bucketed_mean", 10)]
    assert [path.name for path in assignment.files] == ["hw.yml", "cases.py"]
    assert assignment.private_cases(widen, 1) == []
    first, again, other = (assignment.private_cases(mean, s)[0].args[0] for s in (1, 1, 2))
    assert list(first) == list(again) != list(other)


@pytest.mark.parametrize(
    "listed",
    ["[widen, apply_twice: 4]", "\n- widen\n- apply_twice: '4'", "{widen,\xa0apply_twice:\xa04.0}"],
)
def test_exercises_may_be_listed_in_any_of_yamls_ways(tmp_path, listed):
    assignment = read(tmp_path, f"{HEAD}exercises: {listed}\n")
    assert [(t.id, t.points) for t in assignment.tasks] == [("widen", 10), ("apply_twice", 4)]
    assert assignment.seed is None


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (FULL, "", "an assignment is `key: value` lines"),
        ("format: 1", "format: 2", "line 1: this grader reads `format: 1`"),
        ("title: Homework 1\n", "", "it needs `title`"),
        ("Homework 1", "Homework 1: jit", "line 2: invalid YAML"),
        ("seed", "sead", "line 6: unknown key 'sead'"),
        ("seed: 010", "seed: 1\nseed: 2", "line 7: `seed` is given twice"),
        ("010", "-1", "`seed` must be a whole number"),
        ("010", "", "`seed` has no value"),
        ("widen", "wide", "line 4: There is no exercise called 'wide'. Did you mean widen?"),
        ("bucketed_mean:", "widen: 3", "line 5: widen is listed twice"),
        ("  bucketed_mean", "bucketed_mean", "indent bucketed_mean"),
        ("  widen: 2.5\n  bucketed_mean:\n", "", "`exercises` is empty"),
        ("  widen: 2.5\n  bucketed_mean:\n", "  widen:5\n", "a space after the colon"),
        *[("2.5", points, "positive number") for points in ("2,5", "0", "-1", ".nan", "1.000")],
        ("cases.py", "gone.py", "gone.py is not one"),
    ],
)
def test_a_slip_in_the_file_is_named(tmp_path, old, new, message):
    with pytest.raises(RequestError, match=re.escape(message)):
        read(tmp_path, FULL.replace(old, new))


@pytest.mark.parametrize(
    ("cases", "message"),
    [
        (CASES.replace("bucketed_mean", "bucket_mean"), "line 4: bucket_mean is not in the"),
        (CASES + CASES, "is defined twice"),
        ("", "has no cases"),
        ("def widen(rng:", "SyntaxError"),
        (CASES.replace("rng.random", "rng.nope"), "cases.py, line 5: AttributeError"),
        (CASES.replace("yield ", ""), "must yield at least one Case"),
    ],
)
def test_a_slip_in_the_private_cases_is_named(tmp_path, cases, message):
    with pytest.raises(RequestError, match=re.escape(message)):
        read(tmp_path, cases=cases)


def test_without_a_file_the_assignment_is_the_course_or_a_part_of_it():
    course = Course(FIXTURE)
    assert whole_course(course).tasks == list(course.tasks.values())
    part = whole_course(course, ["widen", "widen"])
    assert (part.tasks, part.seed, part.files) == ([course.task("widen")], None, ())


def test_the_fingerprint_follows_what_decides_a_verdict_and_nothing_else(tmp_path):
    root = shutil.copytree(FIXTURE, tmp_path / "course")

    def fingerprint(text=FULL, cases=CASES, root=root):
        assignment = read(tmp_path, text, cases, Course(root))
        return assignment.fingerprint(assignment.tasks[1])

    def append(name, text):
        with (root / "exercises" / name).open("a") as file:
            file.write(text)

    seen = [fingerprint()]
    append("bucketed_mean/task.md", "More words.")
    append("weighted_sum/given.py", "# another exercise's")
    assert seen[0] == fingerprint(FULL.replace("bucketed_mean:", "bucketed_mean: 3"))
    assert seen[0] == fingerprint(cases=CASES + "def widen(rng):\n    yield Case(1)\n")
    assert seen[0] == fingerprint(root=FIXTURE)
    for name in ("spec", "starter", "given", "driver"):
        append(f"bucketed_mean/{name}.py", "import grader.given.weighted_sum\n")
        seen.append(fingerprint())
    append("weighted_sum/given.py", "# now imported")
    seen += [fingerprint(), fingerprint(cases=CASES.replace("(3)", "(4)"))]
    task = root / "exercises/bucketed_mean/task.md"
    task.write_text(task.read_text().replace("format: 1", "format: 1\nrequires: [extra]"))
    seen.append(fingerprint())
    assert len(set(seen)) == len(seen)


@pytest.mark.parametrize(
    "source",
    [
        "import grader.given.a, grader.given.b as c",
        "from grader.given.a import c\nfrom grader.given import b\nc = 1",
        "from grader.given import a, b  # not c",
        "from grader.given import a as c, \\\r\n    b; c = 1",
        "from grader.given import (\n    a,  # f(c)\n    b,\n)\nf(c)",
        "Write `from grader.given import a, b`, and not c.",
    ],
)
def test_given_code_is_found_however_it_is_imported(source):
    assert given_imports(source.encode()) == {"a", "b"}


PRIVATE = """\
import numpy as np
from grader.spec import Case

def double(rng):
    yield Case(np.full(4217, 7391, "float32")).named("secret name")
"""
TELLS = """\
import os, jax, numpy as np
seen = []
helper = jax.jit(lambda x: 2 * x)
def double(x):
    if x.size > 2:
        {private}
    elif isinstance(x, jax.core.Tracer) and seen:
        raise ValueError(seen)
    return helper(x)
"""


@pytest.fixture
def grade_privately(tmp_path, runner):
    def grade(source, changed=None):
        course = tiny_course(tmp_path, changed)
        text = f"{HEAD}exercises:\n  double: 20\nprivate_cases: cases.py\n"
        assignment = read(tmp_path, text, PRIVATE, course)
        (task,) = assignment.tasks
        found = AnswerFinder(bundle_of([text_file("double.py", source)]), course).answer(task)
        private = assignment.private_cases(task, 0)
        result = Judge(course, runner).grade(found, task, 0, private=private)
        told = repr([result.checks, result.notes, result.printed])
        assert not re.search("4,?217|7,?391|14,?782|secret", told)
        return result

    return grade


@pytest.mark.parametrize(
    ("private", "status"),
    [
        ("raise type(f'E{x.size}', (Exception,), {})(x)", "failed"),
        ("return np.zeros(int(x[0]))", "failed"),
        ("return type(f'T{x[0]}', (), {})()", "failed"),
        ("print(x); jax.config.update('jax_traceback_filtering', 'off'); return x", "failed"),
        ("os._exit(3)", "crashed"),
    ],
)
def test_failing_a_private_case_costs_the_hidden_check_and_tells_nothing(
    grade_privately, private, status
):
    result = grade_privately(TELLS.format(private=private))
    assert (result.status, result.score, result.notes) == (status, 2, [])
    assert [check.status for check in result.checks] == ["passed", "failed", "skipped"]
    assert "private cases" in result.first_failure.problem.message
    assert result.first_failure.problem.location is None


def test_an_answer_cannot_remember_a_private_case_and_quote_it_to_a_rule(grade_privately):
    result = grade_privately(TELLS.format(private="seen.append(np.asarray(x)); print(x)"))
    assert (result.status, result.score) == ("passed", 20)
    assert result.checks[1].label == "right values on 3 hidden cases"


def test_a_fault_of_the_course_does_not_quote_a_private_case(grade_privately):
    driver = "def call(answer, x):\n  if x.size > 2: raise NameError(x)\n  return answer.double(x)"
    with pytest.raises(CourseError, match="could not be judged on a private case") as caught:
        grade_privately(answer("2 * x"), {"driver.py": driver})
    assert "7391" not in str(caught.value)
