"""A whole week on a real JupyterHub, from the browser alone."""

import os
import shutil
from pathlib import Path

import pytest

from tests.site.browser import hosts
from tests.site.browser.conftest import lacking
from tests.site.browser.pages import LESSON, RIGHT, SUM, WRONG, Exercise
from tests.site.browser.test_hub import hand_in_dialog

expect = pytest.importorskip("playwright.sync_api").expect
MARKUP = "<img src=x onerror='window.ran=1'>"
WEEK = "assignments/week-1/"
RESULTS = ("", "student?id=ana", "changes", "alike", "mistake?key=0", "compare", "files/grades.csv")
ROUTES = ["", WEEK, *(f"{WEEK}results/{each}" for each in RESULTS)]
SEND_A_FORM = """([action, fields]) => {
  const form = Object.assign(document.createElement("form"), { method: "post", action });
  for (const [name, value] of Object.entries(fields)) {
    form.append(Object.assign(document.createElement("input"), { name, value }));
  }
  document.body.append(form);
  HTMLFormElement.prototype.submit.call(form);
}"""
FORGED = {"action": "score", "score": "10", "title": "Forged", "exercise": SUM}


def address(hub, host, path):
    return f"http://{host}course.localhost:{hub.port}/{path}"


def staff_address(hub, route=""):
    return address(hub, "staff--service.", f"services/staff/{route}")


def log_in(open_tab, hub, name, where, **options):
    page = open_tab(where, within="http://", **options)
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill("any")
    page.get_by_role("button", name="Sign in").click()
    return page


def as_student(open_tab, hub, name, **options):
    page = log_in(open_tab, hub, name, address(hub, "", "hub/login"), **options)
    page.wait_for_url("**/course/book/index.html*", timeout=180_000)
    page.goto(address(hub, f"{name}.", f"user/{name}/course/{LESSON}"))
    return page


def press(place, label):
    place.get_by_role("button", name=label, exact=True).click()


def check(page, answer, verdict):
    (exercise := Exercise(page)).write(answer)
    exercise.press("Check")
    expect(exercise.result).to_contain_text(verdict)


def picture(page, name):
    """`SCREENSHOTS=docs/images` renews those of the instructor's guide."""
    if os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(os.environ["SCREENSHOTS"], f"{name}.png"), full_page=True)


def create_the_assignment(teacher):
    teacher.get_by_label("Title").fill("Week 1")
    teacher.get_by_label("Due").fill("2999-01-31T17:00")
    teacher.get_by_label("Zone").fill("America/New_York")
    teacher.get_by_label(SUM).check()
    teacher.locator(f"[name=points-{SUM}]").fill("20")
    press(teacher, "Create it")
    press(teacher, "Open it")
    expect(teacher.locator("h1")).to_contain_text("open")


def try_every_staff_route(hub, page):
    own = page.url
    for route in ROUTES:
        refused = page.goto(staff_address(hub, route))
        assert (refused.status, "Week 1" in refused.text()) == (403, False), route
    for route in ROUTES:
        # From the refusal at the staff pages' own origin, so that only the login can stop it.
        with page.expect_navigation():
            page.evaluate(SEND_A_FORM, [staff_address(hub, route), FORGED])
        with page.expect_navigation() as sent:
            page.evaluate(SEND_A_FORM, [staff_address(hub, route), FORGED])
        assert sent.value.status == 403, route
    page.goto(own)


def lure_to_a_student_s_origin(hub, teacher):
    """The script is one that a student's server could send to whoever opens it."""
    lured, trap = teacher.context.new_page(), address(hub, "ben.", "user/ben/trap")
    lured.route(trap, lambda route: route.fulfill(body="<body>", content_type="text/html"))
    lured.goto(trap)
    target = staff_address(hub, f"{WEEK}results/student?id=ben")
    read = "url => fetch(url, {credentials: 'include'}).then((r) => r.text(), () => 'refused')"
    assert lured.evaluate(read, target) == "refused"
    token = teacher.locator("[name=_xsrf]").first.input_value()
    with lured.expect_navigation() as sent:
        lured.evaluate(SEND_A_FORM, [target, FORGED | {"_xsrf": token}])
    assert sent.value.status == 403
    lured.close()


def test_a_week_with_no_shell(site, tmp_path, open_tab, trouble):
    if not shutil.which("configurable-http-proxy", path=hosts.BIN):
        lacking("JupyterHub's proxy, which `make test` installs")
    hub = hosts.hub(tmp_path, staff="teacher")
    with hub:
        teacher = log_in(open_tab, hub, "teacher", staff_address(hub))
        create_the_assignment(teacher)
        ana, ben = (
            as_student(open_tab, hub, name, timezone_id="Asia/Tokyo") for name in ("ana", "ben")
        )
        expect(Exercise(ben).root).to_contain_text("They see no code until you hand it in")
        check(ben, WRONG, "compiled again")
        stuck = teacher.locator(".stuck")
        hosts.wait_until(
            lambda: teacher.reload() and "compiles once" in stuck.inner_text(), page=ben
        )
        expect(stuck).to_contain_text("ben")
        expect(teacher.get_by_text("Not begun: 1")).to_be_visible()
        picture(teacher, "staff-week")
        assert "lambda" not in (hub.folder / "class/progress/ben.json").read_text()

        dialog = hand_in_dialog(ana)
        expect(dialog).to_contain_text("Feb 1, 2999, 7:00:00")
        expect(dialog).to_contain_text(f"Not passed yet: {SUM}")
        press(dialog, "Close")
        check(ana, RIGHT, "passed")
        for page in (ana, ben):
            press(dialog := hand_in_dialog(page), "Hand in")
            expect(dialog).to_contain_text("Nothing has changed since your last hand-in")
            press(dialog, "Close")
        check(ana, f"{RIGHT}# later", "passed")
        expect(hand_in_dialog(ana)).to_contain_text(f"Changed since your last hand-in: {SUM}")
        for page in (ana, ben):
            page.goto("about:blank")
    assert "Traceback" not in hub.log

    with hub:
        teacher = log_in(open_tab, hub, "teacher", staff_address(hub, WEEK))
        press(teacher, "Close it")
        press(teacher, "Grade")
        expect(teacher.get_by_role("progressbar")).to_be_visible()
        teacher.get_by_role("link", name="Review the results").click()
        expect(teacher.locator(".scores tbody tr")).to_have_text(["ana2020", "ben1717"])
        teacher.locator(".scores").get_by_role("link", name="ana").click()
        teacher.wait_for_load_state()
        teacher.keyboard.press("j")
        expect(teacher.locator("mark")).to_contain_text("jax.jit(lambda u")
        answer = teacher.locator(f"#{SUM}")
        answer.locator("mark").click()
        teacher.keyboard.type("Make this jit once.\n")
        expect(answer.locator(".listing .comment")).to_contain_text("Make this jit once.")
        picture(teacher, "review-student")
        answer.get_by_label("Score").fill("18.5")
        answer.get_by_label("Reason").fill(f"Nearly {MARKUP}")
        press(answer, "Set the score")
        expect(teacher.locator(".working tfoot")).to_contain_text("18.5")
        assert teacher.locator("main img").count() == 0
        lure_to_a_student_s_origin(hub, teacher)
        teacher.goto(staff_address(hub, WEEK))
        press(teacher, "Return the feedback")
        expect(teacher.get_by_text("Students can read their feedback")).to_be_visible()

        ben = as_student(open_tab, hub, "ben")
        expect(dialog := hand_in_dialog(ben)).to_contain_text("Your grade: 18.5 of 20")
        press(dialog, "Read your feedback")
        feedback = dialog.frame_locator("iframe").locator("main")
        for words in ("Make this jit once.", f"set the score to 18.5. “Nearly {MARKUP}”", "line 4"):
            expect(feedback).to_contain_text(words)
        assert trouble == []
        try_every_staff_route(hub, ben)
        ben.goto("about:blank")
        trouble.clear()  # The refusals are errors in the console.
    assert "Traceback" not in hub.log
    assert len(list((hub.folder / "class/results/week-1/kept/edits").iterdir())) == 2
    assert [path.name for path in (hub.folder / "class/assignments").iterdir()] == ["week-1.yml"]
