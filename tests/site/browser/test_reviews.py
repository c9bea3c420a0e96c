"""The placement check and the chapters' reviews."""

import pytest

from tests.site.browser.pages import LESSON, SUM, WRONG, Exercise

expect = pytest.importorskip("playwright.sync_api").expect
QUESTIONS = ".review .question"


def answer(question, kind):
    question.locator(f"input.{kind}").first.check()
    expect(question.locator(".feedback")).to_be_hidden()
    question.get_by_role("button", name="Answer").click()
    expect(question.locator(f".if-{kind}")).to_be_visible()


def test_a_question_missed_in_the_placement_check_comes_back_after_a_restart(
    learn, served, trouble
):
    page = learn("book/index.html")
    page.get_by_role("link", name="placement check").click()
    expect(page.locator(QUESTIONS).first).to_be_visible()
    questions = page.locator(QUESTIONS).all()
    missed, lesson = (questions[1].get_attribute(f"data-{name}") for name in ("id", "lesson"))
    for number, question in enumerate(questions):
        answer(question, "wrong" if number == 1 else "right")
    page.get_by_role("link", name="See what you can skip").click()
    expect(page.get_by_text("can skip", exact=True)).to_have_count(len(questions) - 1)
    expect(page.locator(f"[data-placement-of={lesson}]")).to_be_empty()

    context = page.context
    page.close()
    served.stop()
    served.start(served.port)
    page = learn(LESSON, context=context)
    page.get_by_role("link", name="Review this chapter").click()
    first = page.locator(QUESTIONS).first
    expect(first).to_have_attribute("data-id", missed)
    expect(first.locator("legend")).to_contain_text("You missed this before")
    answer(first, "right")
    page.get_by_role("button", name="Review again").click()
    expect(page.locator(".review")).not_to_contain_text("You missed this before")


def test_a_failed_check_brings_its_misconception_forward(learn):
    exercise = Exercise(page := learn(LESSON))
    exercise.write(WRONG)
    exercise.press("Check")
    expect(exercise.result).to_contain_text("compiled again")
    page.goto(page.url.replace(LESSON, "book/review.html#chapter-5"))
    first = page.locator(QUESTIONS).first
    expect(first.locator("legend")).to_contain_text(f"A check of {SUM} failed")
    assert "reuses_compilation" in first.get_attribute("data-mistakes")


def test_on_the_static_site_a_review_mixes_chapters_after_a_lesson_s_missed_question(visit, course):
    page = visit(LESSON)
    page.locator(".question .wrong").first.check()
    page = visit("book/review.html#chapter-3", context=page.context)
    expect(page.locator(QUESTIONS)).to_have_count(8)
    lessons = [each.get_attribute("data-lesson") for each in page.locator(QUESTIONS).all()]
    assert lessons[0] == "pytrees"
    parts = {lesson.part for lesson in course.lessons if lesson.id in lessons}
    assert (
        {"Shapes", "How tracing works"}
        <= parts
        <= {"Shapes", "How tracing works", "Static and traced"}
    )
