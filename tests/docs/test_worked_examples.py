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


def test_the_instructors_guide_of_the_last_release_can_still_be_followed(tmp_path):
    pytest.importorskip("jupyter_book")
    (tmp_path / "desk").mkdir()
    reader = Reader(tmp_path / "desk", DOCS.parent)
    reader.follows(DOCS.parent / "tests/fixtures/format1/instructors-47cc03e.md")
    assert (tmp_path / "desk/results/term/term.csv").read_text().splitlines()[1:] == [
        "1001,one,20,20,40",
        "1002,two,15,8,23",
    ]
