"""Run: the learner's own call, which is not graded. And what a right answer costs."""

import pytest

from grader.course.approaches import approaches
from grader.course.catalog import Course
from grader.judge.costs import measure
from grader.judge.engine import Judge
from grader.judge.try_out import first_input
from grader.submission.bundle import bundle_of, text_file
from grader.submission.finder import AnswerFinder
from tests.site.browser.pages import RIGHT, ROOT, SUM, WRONG

pytestmark = pytest.mark.slow


@pytest.fixture
def judge(course, runner):
    return Judge(course, runner, 120)


def answer_of(course, name, text):
    return AnswerFinder(bundle_of([text_file(f"{name}.py", text)]), course).answer(
        course.task(name)
    )


@pytest.mark.sampled(0.15)
@pytest.mark.parametrize("name", Course(ROOT).tasks)
def test_the_first_input_runs_on_the_model_answer(course, judge, name):
    task = course.task(name)
    if judge.unavailable(task):
        pytest.skip(judge.unavailable(task))
    model = answer_of(course, name, approaches(course, task)[0].path.read_text(encoding="utf-8"))
    seen = judge.try_out(model, task, first_input(task))
    assert seen.problem is None
    assert seen.result


@pytest.mark.parametrize(("code", "told"), [("f(", "SyntaxError"), ("nothing", "NameError")])
def test_a_slip_in_the_input_is_named(course, judge, code, told):
    seen = judge.try_out(answer_of(course, SUM, RIGHT), course.task(SUM), code)
    assert told in seen.problem.message


def test_costs_tell_answers_apart(course, judge):
    longer = RIGHT.replace("v.sum()", "(v * 2).sum() / 2")
    plain, anew, long = (
        measure(judge, answer_of(course, SUM, text), course.task(SUM))
        for text in (RIGHT, WRONG, longer)
    )
    assert plain.compiles < anew.compiles == anew.calls
    assert long.equations == plain.equations + 2
    assert plain.temporary_bytes is not None


def test_every_exercise_has_another_approach_to_compare(course):
    for task in course.tasks.values():
        assert [bool(each.when) for each in approaches(course, task)] == [True, True], task.id
