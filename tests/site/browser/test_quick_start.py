"""`grader serve` on a course that has never been built."""

import subprocess
import sys
import urllib.request

import psutil
import pytest

from grader.runner.processes import has_ended
from tests.site.browser.hosts import commands_under, wait_until
from tests.site.browser.pages import Exercise, Served

expect = pytest.importorskip("playwright.sync_api").expect
HELD = """\
import os, time
while not os.path.exists({!r}):
    time.sleep(0.05)
print("let", "go")"""


@pytest.fixture
def course(site, tmp_path):
    """The pages `held` and `asked` run until a file of their name is made."""
    (root := tmp_path / "course").mkdir()
    lessons = (["lesson", name] for name in ("first", "held", "asked"))
    for arguments in (["course", "."], *lessons, ["exercise", "total", "--lesson", "first"]):
        command = [sys.executable, "-m", "grader", "new", *arguments]
        subprocess.run(command, cwd=root, check=True, capture_output=True)
    for name in ("held", "asked"):
        cell = HELD.format(str(tmp_path / name))
        (root / f"book/{name}.md").write_text(
            f"# The {name} page\n\n```{{code-cell}}\n{cell}\n```\n"
        )
    return root


def test_pages_come_as_they_are_asked_for_and_checks_work_meanwhile(course, tmp_path, open_tab):
    with Served(tmp_path, course, "--timeout", "60") as served:
        site = f"{served.origin}/course"
        page = open_tab(f"{site}/book/first.html?token={served.token}", within=served.origin)
        (exercise := Exercise(page, "total")).write(
            (course / "solutions/total/solution.py").read_text()
        )
        exercise.press("Check")
        expect(exercise.result).to_contain_text("passed")
        expect(page.locator(".building")).to_contain_text("Building the rest of the book")

        page.locator(".bd-sidebar-primary").get_by_role("link", name="The asked page").click()
        expect(page.get_by_role("heading")).to_have_text("This page is being built")
        (tmp_path / "asked").touch()
        expect(page.locator(".cell_output")).to_contain_text("let go")
        expect(page.locator(".building")).to_be_visible()

        (tmp_path / "held").touch()
        # A program is given the page itself, however long that takes.
        with urllib.request.urlopen(f"{site}/searchindex.js?token={served.token}") as index:
            assert b"The held page" in index.read()
        expect(page.locator(".building")).to_be_hidden()
        page.goto("about:blank")
    assert served.errors == ""

    with Served(tmp_path, course) as served:
        assert "background_build" not in commands_under(served.process.pid)


def test_a_failing_page_is_named_and_a_stop_leaves_no_builder(course, tmp_path):
    (course / "book/asked.md").write_text("# Broken\n\n```{code-cell}\n[][3]\n```\n")
    with Served(tmp_path, course) as served:
        with pytest.raises(urllib.error.HTTPError) as refused:
            urllib.request.urlopen(f"{served.origin}/course/book/asked.html?token={served.token}")
        with refused.value:
            assert "IndexError: list index out of range" in refused.value.read().decode()
        held = f"{served.origin}/course/api/page?path=book/held.html&token={served.token}"
        urllib.request.urlopen(held).close()
        server = psutil.Process(served.process.pid)
        wait_until(lambda: "book/held" in commands_under(server.pid))
        family = server.children(recursive=True)
        assert served.stop() == 0
    wait_until(lambda: all(has_ended(each.pid) for each in family), 30)
    assert served.errors == ""
