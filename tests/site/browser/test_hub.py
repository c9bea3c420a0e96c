"""Two students and their instructor, on a real JupyterHub with the shipped settings."""

import csv
import hashlib
import json
import shutil
import subprocess
import sys

import pytest

from tests.site.browser import hosts
from tests.site.browser.conftest import lacking
from tests.site.browser.pages import LESSON, RIGHT, ROOT, SUM, WRONG, Exercise

expect = pytest.importorskip("playwright.sync_api").expect
SEED = "731904562"
WEEK = f"format: 1\ntitle: Week <1>\nseed: {SEED}\ndue: 2999-01-31\nexercises:\n  {SUM}: 10\n"


@pytest.fixture
def hub(site, tmp_path):
    if not shutil.which("configurable-http-proxy", path=hosts.BIN):
        lacking("JupyterHub's proxy, which `make test` installs")
    (tmp_path / "class/assignments").mkdir(parents=True)
    (tmp_path / "class/assignments/week1.yml").write_text(WEEK)
    return hosts.hub(tmp_path)


def log_in(open_tab, hub, name):
    page = open_tab(f"{hub.origin}/hub/login", within=f"{hub.origin}/")
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill("any")
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(f"**/user/{name}/course/book/index.html*", timeout=180_000)
    page.goto(f"{hub.origin}/user/{name}/course/{LESSON}")
    return page


def hand_in_dialog(page):
    page.locator(".article-header-buttons").get_by_role("button", name="Hand in").click()
    return page.get_by_role("dialog", name="Hand in")


def run_an_example(page):
    cell = page.locator(".cell:has(.cell-buttons)").first
    cell.get_by_role("button", name="Run", exact=True).click()
    expect(cell.get_by_role("status")).to_have_text("Done.")


def test_two_students_hand_in_and_read_their_own_feedback_after_a_restart(hub, open_tab, trouble):
    private, receipts = hub.folder / "class", {}
    students = {"student1": (RIGHT, "passed"), "student2": (WRONG, "compiled again")}
    with hub:
        for name, (answer, verdict) in students.items():
            page = log_in(open_tab, hub, name)
            (exercise := Exercise(page)).write(answer)
            exercise.press("Check")
            expect(exercise.result).to_contain_text(verdict)
            expect(page.get_by_role("button", name="Model answer")).to_have_count(0)
            run_an_example(page)
            dialog = hand_in_dialog(page)
            expect(dialog).to_contain_text("Week <1>")
            dialog.get_by_role("button", name="Hand in", exact=True).click()
            receipts[name] = dialog.locator(".receipts code").inner_text()
            assert SEED not in page.evaluate("document.body.textContent")
            page.goto("about:blank")
    assert "Traceback" not in hub.log
    assert private.stat().st_mode & 0o077 == 0
    assert {
        path.name.partition("_")[0]: hashlib.sha256(path.read_bytes()).hexdigest()[:12]
        for path in (private / "handed-in/week1").iterdir()
    } == receipts

    command = [sys.executable, "-m", "grader", "--course", ROOT, "grade", "handed-in/week1"]
    options = ["--assignment", "assignments/week1.yml", "--out", "week1"]
    graded = subprocess.run([*command, *options], cwd=private, capture_output=True, text=True)
    assert graded.returncode == 0, graded.stderr
    with (private / "week1/grades.csv").open(encoding="utf-8-sig") as grades:
        totals = {row["student_id"]: row["total"] for row in csv.DictReader(grades)}
    assert totals["student1"] == "10" and 0 < float(totals["student2"]) < 10
    shutil.copy(private / "week1/feedback.zip", private / "returned/week1.zip")

    with hub:
        pages = {name: log_in(open_tab, hub, name) for name in students}
        for name, page in pages.items():
            # A browser that is restarted keeps the login, and drops this cookie.
            page.goto("about:blank")
            page.context.clear_cookies(name="_xsrf")
            page.goto(f"{hub.origin}/user/{name}/course/{LESSON}")
            expect(Exercise(page).editor).to_contain_text(students[name][0].split("\n")[-2].strip())
            expect(Exercise(page).result).to_contain_text(students[name][1])
            dialog = hand_in_dialog(page)
            expect(dialog.locator(".receipts code")).to_have_text(receipts[name])
            dialog.get_by_role("button", name="Read your feedback").click()
            feedback = dialog.frame_locator("iframe").locator("header")
            expect(feedback).to_contain_text(f"Feedback for {name}")
            expect(feedback).to_contain_text(f"{totals[name]} of 10 points")
        assert trouble == []

        page = pages["student2"]
        for path in ("course/api/hand-in/week1", f"course/{LESSON}", f"files/work/{SUM}.py"):
            refused = page.goto(f"{hub.origin}/user/student1/{path}")
            assert refused.status in (403, 404)
            assert "Feedback for" not in refused.text() and "def jit" not in refused.text()
        # The service itself believes the hub's token, and nothing that a student adds.
        page.goto(f"{hub.origin}/user/student2/lab")
        token = json.loads(page.locator("#jupyter-config-data").text_content())["token"]
        service = f"{hub.origin}/services/hand-in/"
        assert page.request.get(f"{service}week1").status == 403
        tokens = {"Authorization": f"token {token}"}
        assert (
            "student1"
            not in page.request.get(f"{service}week1?user=student1", headers=tokens).text()
        )
        for page in pages.values():
            page.goto("about:blank")
        trouble.clear()  # The refusals are errors in the console.
    assert "Traceback" not in hub.log
