"""A new kind of finding, or a new remedy, is complete only once it is in all these places."""

import typing
from pathlib import Path

import pytest

from grader.debugger.findings import KINDS, Action, finding
from grader.debugger.patches.candidates import PATCHERS
from grader.tracing.places import Place

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_is_in_the_atlas_and_in_the_manual(kind, course):
    assert f"book/atlas/{kind}" in [lesson.page for lesson in course.lessons], "_toc.yml lacks it"
    assert f"({kind}.md)" in (ROOT / "book/atlas/index.md").read_text("utf-8")
    assert f"`{kind}`" in (ROOT / "docs/debugging/findings.md").read_text("utf-8")


def test_every_action_has_its_patchers():
    assert set(PATCHERS) == set(typing.get_args(Action))


def test_a_kind_that_is_not_listed_is_refused():
    with pytest.raises(ValueError, match="not listed"):
        finding("new-kind", Place(__file__, 1), None, "Why.", "Advice.")
