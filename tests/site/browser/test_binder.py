"""The static site, under a sub-path, with Python borrowed from a stand-in for Binder."""

import pytest

from grader.course.catalog import Course
from grader.site.page_assets import course_script
from tests.site.browser.binder import Binder
from tests.site.browser.pages import LESSON, RIGHT, ROOT, SUM, WRONG, Exercise

expect = pytest.importorskip("playwright.sync_api").expect
CONFIG = """\
repository: {{url: "https://github.com/school/course"}}
launch_buttons: {{binderhub_url: "{origin}"}}
"""


@pytest.fixture
def binder(tmp_path):
    with Binder(tmp_path) as binder:
        yield binder


@pytest.fixture
def page(binder, open_tab, static_url, tmp_path):
    """The built site, with the data that a build writes when it knows the repository."""
    for name in ("book", "exercises", "_toc.yml"):
        (tmp_path / name).symlink_to(ROOT / name)
    (tmp_path / "_config.yml").write_text(CONFIG.format(origin=binder.origin))
    data = course_script(Course(tmp_path), solutions=False, wheel=None)
    page = open_tab("about:blank", within="http://127.0.0.1:")
    page.context.route("**/course-data.js*", lambda route: route.fulfill(body=data))
    page.goto(static_url + LESSON)
    return page


def press(page, label):
    page.locator(".launch").get_by_role("button", name=label).click()


def test_from_a_link_to_a_verdict_and_past_the_server_s_death(page, binder, static_url, trouble):
    exercise, elsewhere = Exercise(page), []
    page.on("request", lambda asked: asked.url.startswith(static_url) or elsewhere.append(asked))
    page.reload()
    exercise.write(RIGHT.replace("v.sum()", "v[v > 0].sum()"))
    exercise.press("Check")
    expect(page.get_by_role("button", name="Start Binder")).to_be_focused()
    assert elsewhere == []
    page.keyboard.press("Enter")
    expect(exercise.result).to_contain_text("not yet")
    assert binder.asked == ["/build/gh/school/course/HEAD"]
    expect(exercise.root.locator(".guilty-line")).to_contain_text("v[v > 0]")
    atlas = exercise.result.get_by_role("link", name="error atlas")
    assert atlas.evaluate("link => link.href") == f"{static_url}book/atlas/boolean-mask.html"

    page.reload()  # The next page goes on with the same server.
    cell = page.locator(".cell:has(.cell-buttons):visible").first
    cell.get_by_role("button", name="Run").click()
    expect(cell.get_by_role("status")).to_contain_text("Done.")
    exercise.write(RIGHT)
    exercise.press("Check")
    exercise.press("Show trace")
    expect(exercise.result).to_contain_text("passed, 10 of 10")
    expect(exercise.result.locator(".gr-program")).to_contain_text("reduce_sum")
    assert len(binder.asked) == 1

    exercise.write(f"{WRONG}# half")
    binder.kill_server()
    page.keyboard.type(" a thought")
    exercise.press("Check")
    expect(page.locator(".launch")).to_contain_text("Nothing is lost")
    other = page.context.new_page()
    other.goto(static_url + LESSON)
    expect(Exercise(other).editor).to_contain_text("# half a thought")
    expect(Exercise(other).result).to_contain_text("passed, 10 of 10")
    expect(other.locator(".bd-sidenav a.current .progress-mark")).to_have_text("1/2")
    other.close()
    press(page, "Start another")
    expect(exercise.result).to_contain_text("compiled again")
    assert "half a thought" in (binder.servers[1].folder / f"work/{SUM}.py").read_text()
    cell.get_by_role("button", name="Run").click()
    expect(cell.get_by_role("status")).to_contain_text("Done.")

    exercise.press("History")
    expect(exercise.root.locator(".history")).to_contain_text("✓ passed")
    page.goto(f"{static_url}book/review.html#chapter-3")
    expect(page.locator(".review legend").first).to_contain_text(f"A check of {SUM} failed")
    trouble[:] = [entry for entry in trouble if "net::ERR_" not in entry]


def test_a_slow_and_then_failed_launch_says_why_and_offers_other_ways(page, binder):
    binder.may_launch.clear()
    binder.failure = "Too many users on this BinderHub!"
    page.clock.install()
    exercise, panel = Exercise(page), page.locator(".launch")
    exercise.press("Run")
    press(page, "Start Binder")
    expect(panel).to_contain_text("RUN <b>postBuild</b>")
    page.clock.fast_forward(61_000)
    expect(panel).to_contain_text("This is slow")
    expect(panel.get_by_role("link")).to_have_text(["use Colab", "run it on your machine"])
    binder.may_launch.set()
    expect(panel).to_contain_text("Too many users")
    expect(panel.get_by_role("link")).to_have_count(2)
    press(page, "Not now")
    expect(exercise.result).to_contain_text("Not run")
    assert len(binder.asked) == 1
