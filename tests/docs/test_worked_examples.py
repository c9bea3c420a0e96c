"""Each part of the manual opens with an example, whose commands print what it shows."""

import shutil

import pytest

from tests.docs.reader import DOCS, Reader

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    "page", ["learner/first-hour.md", "debugging/first-diagnosis.md", "instructor/first-week.md"]
)
def test_a_user_sees_what_the_page_shows(page, tmp_path):
    reader = Reader(tmp_path, DOCS.parent)
    reader.follows(page)
    assert len(reader.said) >= 2


def test_a_contributor_sees_a_test_fail_and_then_pass(tmp_path):
    unneeded = shutil.ignore_patterns(".*", "_build", "work", "solutions", "node_modules")
    clone = shutil.copytree(DOCS.parent, tmp_path / "clone", ignore=unneeded)
    reader = Reader(clone, clone)
    reader.follows("contributor/first-change.md")
    assert "1 passed" in reader.said[-1]
