"""The last example of every served page runs, and with it all those above it."""

import re

import pytest

from grader.course.blocks import Code, has_blocks, parse_lesson
from grader.course.catalog import Course
from tests.site.browser.pages import ROOT

expect = pytest.importorskip("playwright.sync_api").expect
COURSE = Course(ROOT)
FINISHED = re.compile(r"[^.]\.( Go to it)?$")  # While it runs, the status ends with three dots.


def has_an_example(path):
    text = path.read_text("utf-8")
    blocks = parse_lesson(text, path) if has_blocks(text) else []
    return any(isinstance(block, Code) and not block.is_claim for block in blocks)


def case_for(path):
    """The build has run this code already. Only pages with libraries begin with a hidden cell."""
    page = path.relative_to(ROOT).with_suffix("").as_posix()
    marks = [] if COURSE.libraries_of(page) else [pytest.mark.sampled(0.08)]
    return pytest.param(f"{page}.html", marks=marks)


@pytest.mark.parametrize(
    "path", [case_for(path) for path in sorted(ROOT.glob("book/**/*.md")) if has_an_example(path)]
)
def test_the_last_example_runs(learn, path):
    last = learn(path).locator("article .cell:has(.cell_input)").last
    last.get_by_role("button", name="Run", exact=True, include_hidden=True).dispatch_event("click")
    status = last.locator("[role=status]").first
    expect(status).to_have_text(FINISHED, timeout=300_000)
    assert status.text_content() in ("Done.", "It raised an error, as it is meant to.")
