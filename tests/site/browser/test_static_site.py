"""The book as it is published: files alone, under a sub-path."""

import json
import re
import subprocess
import sys
from html import unescape
from urllib.parse import urljoin, urlsplit

import nbformat
import pytest

from grader.authoring import leaks
from grader.site.npm import FetchFailed
from grader.site.page_assets import write_page_assets
from tests.site.browser.pages import LESSON, RIGHT, ROOT, SITE, SUM, WRONG, Exercise, store_format_1

expect = pytest.importorskip("playwright.sync_api").expect


def test_the_front_page_leads_to_lesson_1_and_later_back_to_it(visit):
    page = visit("book/index.html")
    assert page.get_by_role("link", name="Continue").count() == 0
    page.get_by_role("link", name="Start lesson 1").click()
    expect(page.locator("article h1")).to_contain_text("1.")
    page.wait_for_load_state()  # The heading shows before the script that notes the visit runs.
    page = visit("book/map.html", context=page.context)
    expect(page.get_by_role("link", name="Continue")).to_contain_text("Trace, compile, run")


def test_search_finds_a_lesson(visit):
    page = visit("search.html?q=bucketing")
    expect(page.locator("#search-results")).to_contain_text("Ragged data")


def test_a_question_gives_its_verdict_and_reason_once_answered(visit):
    question = visit(LESSON).locator(".question").first
    assert not question.locator(".feedback").is_visible()
    question.locator(".wrong").first.check()
    assert "Not quite" in question.locator(".feedback").inner_text()
    question.locator(".right").press("Space")
    assert question.locator(".feedback").inner_text().startswith("✓ Right.")
    question.page.reload()
    expect(question.locator(".right")).to_be_checked()


def test_the_stepper_works_by_keyboard_and_its_jaxpr_grows(visit):
    trace = visit(LESSON).locator(".gr-trace:has(input)").first
    rows = trace.locator(".gr-program .gr-row:visible")
    whole, slider = rows.count(), trace.get_by_role("slider")
    slider.press("Home")
    assert (rows.count(), trace.locator("output").inner_text()[:4]) == (1, "1 of")
    trace.get_by_role("button", name="Next").press("Enter")
    assert trace.locator("output").inner_text().startswith("2 of")
    slider.press("End")
    assert rows.count() == whole > 1


def test_without_scripts_a_trace_and_an_exercise_are_still_readable(visit):
    page = visit(LESSON, java_script_enabled=False)
    trace = page.locator(".gr-trace:has(input)").first
    assert not trace.locator(".gr-controls").is_visible()
    assert "traced" in trace.locator(".gr-now").inner_text()
    assert " = " in trace.locator(".gr-program").inner_text()
    assert f"def {SUM}" in Exercise(page).root.locator(".starter").inner_text()


def test_it_says_once_that_it_cannot_run_code_and_offers_no_button_that_would(visit):
    page = visit(LESSON)
    expect(page.locator(".needs-python:visible")).to_have_count(1)
    labels = set(page.locator("article .buttons button:visible").all_inner_texts())
    assert labels == {"Download my answers", "Hint", "History", "Reset"}


def test_drafts_outlive_a_reload_and_a_reset_and_download_as_a_gradable_file(visit, tmp_path):
    exercise = Exercise(page := visit(LESSON))
    exercise.write(RIGHT)
    exercise.press("Reset")
    page.reload()
    exercise.press("Bring it back")
    page.reload()
    expect(exercise.editor).to_contain_text("return v.sum()")

    other = Exercise(visit("book/shapes/slices.html", context=page.context), "window_at")
    other.write((ROOT / "solutions/window_at/solution.py").read_text())
    with other.page.expect_download() as download:
        other.press("Download my answers")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)
    nbformat.validate(nbformat.read(file, 4))
    command = [sys.executable, "-m", "grader", "check", file.name, "--json"]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    assert [each["id"] for each in json.loads(checked.stdout)["exercises"]] == [SUM, "window_at"]


def test_undo_a_paste_and_bringing_back_lose_nothing(visit):
    exercise = Exercise(page := visit(LESSON))
    exercise.write(RIGHT)
    page.reload()
    exercise.editor.press("Control+z")
    expect(exercise.editor).to_contain_text("return v.sum()")
    exercise.write(WRONG)
    exercise.press("Reset")
    exercise.write("# new work")
    page.reload()
    exercise.press("Bring it back")
    expect(exercise.editor).to_contain_text("lambda u")
    exercise.press("History")
    expect(exercise.root.locator(".history summary")).to_have_count(3)
    expect(exercise.root.locator(".history ins")).to_have_text(["+ # new work"])
    exercise.root.get_by_text("Version 1").click()
    exercise.press("Restore version 1")
    expect(exercise.editor).to_contain_text("return v.sum()")


def test_a_draft_and_its_backups_in_format_1_open_whole(visit):
    store_format_1(page := visit(LESSON), "static", "/html/")
    page.reload()
    expect((exercise := Exercise(page)).editor).to_contain_text("return v.sum()")
    exercise.press("History")
    exercise.press("Restore version 1")
    expect(exercise.editor).to_contain_text("lambda u")


def test_drafts_and_their_history_from_47cc03e_open_whole(visit):
    store_format_1(page := visit(LESSON), "static with a history", "/html/")
    page.reload()
    expect((exercise := Exercise(page)).editor).to_contain_text("# new work")
    exercise.press("Bring it back")
    expect(exercise.editor).to_contain_text("lambda u")
    exercise.press("History")
    expect(exercise.root.locator(".history summary")).to_have_count(3)


def test_the_first_screen_has_a_working_stepper_and_one_button_to_begin(visit):
    page = visit("book/index.html", viewport={"width": 1280, "height": 720})
    expect(page.locator("article .primary:visible")).to_be_in_viewport(ratio=1)
    expect(slider := page.get_by_role("slider")).to_be_in_viewport(ratio=1)
    expect(page.locator(".gr-program")).to_be_in_viewport(ratio=1)
    slider.press("Home")
    expect(page.locator(".gr-trace output")).to_contain_text("1 of")


def test_a_page_has_an_icon_and_a_link_preview(visit):
    page = visit(LESSON)
    icon = page.locator("link[rel=icon]").get_attribute("href")
    preview = page.locator("meta[property='og:image']").get_attribute("content")
    assert page.request.get(urljoin(page.url, icon)).text().startswith("<svg")
    assert (SITE / "_static/preview.png").read_bytes().startswith(b"\x89PNG")
    assert preview.endswith("/_static/preview.png")


def test_the_page_for_a_missing_address_finds_the_site_s_root(visit, static_url, trouble):
    page = visit("book/index.html")
    page.route("**/gone.html", lambda route: route.fulfill(path=SITE / "404.html"))
    page.goto(f"{static_url}book/old/gone.html")
    home = page.get_by_role("link", name="front page")
    expect(home).to_have_attribute("href", f"{static_url}book/index.html")
    trouble[:] = [entry for entry in trouble if "404" not in entry]


def test_on_a_phone_the_drawer_closes_after_a_choice(visit):
    page = visit(LESSON, viewport={"width": 390, "height": 800})
    page.locator(".primary-toggle:visible").click()
    page.locator("dialog[open] a.current").click()
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_the_map_links_to_each_exercise(visit):
    page = visit("book/map.html")
    page.locator(f".course-map a[href$='#{SUM}']").click()
    expect(Exercise(page).root).to_be_in_viewport()


def test_a_site_that_was_built_without_npm_keeps_a_draft_in_a_text_area(visit, course, tmp_path):
    def offline():
        raise FetchFailed("no network")

    def from_that_build(route):
        route.fulfill(path=tmp_path / urlsplit(route.request.url).path.removeprefix("/html/"))

    write_page_assets(course, tmp_path, solutions=False, bundler=offline)
    exercise = Exercise(page := visit(LESSON))
    page.route(re.compile(r"_static/(codemirror\.js|course\.js|modules/)"), from_that_build)
    page.reload()
    exercise.write(WRONG)
    page.reload()
    expect(exercise.root.locator("textarea")).to_have_value(WRONG)


def test_every_local_link_leads_somewhere(site):
    texts = {page: page.read_text(encoding="utf-8") for page in site.glob("book/**/*.html")}
    for page, text in texts.items():
        for link in set(re.findall(r'(?:href|src)="([^"]+)"', text)):
            address = urlsplit(unescape(link))
            assert address.scheme != "file", (page, link)
            if not address.scheme:
                target = (page.parent / address.path).resolve() if address.path else page
                assert target.exists(), (page, link)
                # The review page's script reads its fragment, and test_reviews.py follows those.
                if address.fragment and target.name != "review.html":
                    assert f'id="{address.fragment}"' in texts[target], link
    assert len(texts) > 50


def texts_under(folder):
    files = [path for path in folder.rglob("*") if path.suffix in (".html", ".ipynb", ".js", ".md")]
    return {path: path.read_text(encoding="utf-8") for path in files}


def test_the_manual_holds_no_exercise_s_spec_or_solution(site, course):
    manual = [leaks.Text(p.name, text.encode()) for p, text in texts_under(site / "manual").items()]
    answers = leaks.solution_secrets(course)
    assert [answer.what for answer in answers if any(map(answer.is_in, manual))] == []
    words = "".join("".join(page.plain for page in manual).split())
    for spec in ROOT.glob("exercises/*/spec.py"):
        declaration = spec.read_text(encoding="utf-8").rpartition("Exercise(")[2]
        assert "".join(declaration.split()) not in words, spec


def test_the_site_holds_no_solution_spec_claim_or_path_of_the_build_machine(site):
    texts = texts_under(site)
    everything = "".join(texts.values())
    # The manual teaches authors these words, so the test above searches it for the code itself.
    lessons = "".join(text for path, text in texts.items() if site / "manual" not in path.parents)
    assert [word for word in ("check_key", "# fails:", "grader.spec") if word in lessons] == []
    assert [path for path in (str(ROOT), "ipykernel_") if path in everything] == []
    for model in ROOT.glob("solutions/*/solution.py"):
        assert model.read_text(encoding="utf-8").split("\n")[0].strip('"') not in everything
