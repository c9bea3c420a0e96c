"""The built book in real Chromium. `grader build` makes it, and `make test` runs that first."""

import re
import shutil
import threading
from html import unescape
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from grader.errors import RequestError
from grader.site.serving import SiteServer

playwright = pytest.importorskip("playwright.sync_api")
ROOT = Path(__file__).parents[2]
SITE = ROOT / "_build" / "html"
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
LESSON = "book/tracing/pytrees.html"
pytestmark = pytest.mark.skipif(not (SITE / LESSON).exists(), reason="the book is not built")


@pytest.fixture(scope="module")
def server():
    with SiteServer(0) as server:
        server.folder = SITE
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, server):
    """Fails the test if a page logs an error, or asks for anything from another host."""
    trouble, contexts = [], []

    def gate(route):
        if route.request.url.startswith(server.url):
            route.continue_()
        else:
            trouble.append(route.request.url)
            route.abort()

    def visit(path, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.route("**/*", gate)
        page.on("pageerror", lambda error: trouble.append(str(error)))
        page.on("console", lambda entry: entry.type == "error" and trouble.append(entry.text))
        page.goto(server.url + path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert trouble == []


def test_the_front_page_leads_to_lesson_1(visit):
    page = visit("book/index.html")
    page.get_by_role("link", name="Start lesson 1").click()
    playwright.expect(page.locator("article h1")).to_contain_text("1.")


def test_a_question_gives_its_verdict_and_reason_once_answered(visit):
    question = visit(LESSON).locator(".question").first
    assert not question.locator(".feedback").is_visible()
    question.locator(".wrong").first.check()
    assert "Not quite" in question.locator(".feedback").inner_text()
    question.locator(".right").check()
    assert question.locator(".feedback").inner_text().startswith("✓ Right.")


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


def test_without_scripts_a_trace_is_still_readable(visit):
    trace = visit(LESSON, java_script_enabled=False).locator(".gr-trace:has(input)").first
    assert not trace.locator(".gr-controls").is_visible()
    assert "traced" in trace.locator(".gr-now").inner_text()
    assert " = " in trace.locator(".gr-program").inner_text()


@pytest.mark.parametrize("path", ["book/index.html", LESSON, "book/atlas/retrace.html"])
def test_a_page_fits_a_phone(visit, path):
    page = visit(path, viewport={"width": 390, "height": 800}, color_scheme="dark")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_every_local_link_leads_somewhere():
    pages = list(SITE.glob("book/**/*.html"))
    for page in pages:
        for link in re.findall(r'(?:href|src)="([^"]+)"', page.read_text(encoding="utf-8")):
            address = urlsplit(unescape(link))
            assert address.scheme != "file", (page, link)
            if address.path and not address.scheme:
                assert (page.parent / address.path).exists(), (page, link)
    assert len(pages) > 40


def test_the_site_holds_no_solution_spec_claim_or_path_of_the_build_machine(course):
    files = [path for path in SITE.rglob("*") if path.suffix in (".html", ".ipynb", ".js", ".md")]
    everything = "".join(path.read_text(encoding="utf-8") for path in files)
    for secret in ("check_key", "# fails:", "grader.spec", str(ROOT), "ipykernel_"):
        assert secret not in everything
    for model in ROOT.glob("solutions/*/solution.py"):
        assert model.read_text(encoding="utf-8").split("\n")[0].strip('"') not in everything


def test_a_busy_port_is_named(server):
    with pytest.raises(RequestError, match=f"Port {server.server_port} is in use"):
        SiteServer(server.server_port)
