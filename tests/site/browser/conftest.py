"""Real Chromium, on the book that `grader build` made. `make test` runs that first."""

import functools
import os
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.site.browser.pages import ROOT, SITE, Served

# The headless shell opens a tab in half the time.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
CHROMIUM = next(filter(None, map(shutil.which, _PROGRAMS)), None)


def lacking(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"These tests need {what}.")


@pytest.fixture(scope="session")
def site():
    if not (SITE / "_static" / "course.js").exists():
        lacking("the book: run `grader build`")
    return SITE


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        lacking("Chromium on the PATH")
    sync_api = pytest.importorskip("playwright.sync_api")
    sync_api.expect.set_options(timeout=60_000)
    with sync_api.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


class _SubPath(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def handle(self):
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True


@pytest.fixture(scope="module")
def static_url(site):
    """As on GitHub Pages, the site is not at the host's root."""
    handler = functools.partial(_SubPath, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture(scope="module")
def served(site, tmp_path_factory):
    with Served(tmp_path_factory.mktemp("learner"), ROOT) as server:
        yield server
    assert server.errors == ""


@pytest.fixture
def trouble():
    """Fails the test if a page logs an error, or asks for anything from elsewhere."""
    yield (seen := [])
    assert seen == []


@pytest.fixture
def open_tab(browser, trouble):
    contexts = []

    def open_tab(url, *, within, context=None, **options):
        if context is None:
            contexts.append(context := browser.new_context(**options))
            context.set_default_timeout(60_000)
            context.route(
                lambda asked: not asked.startswith((within, "blob:")),
                lambda route: (trouble.append(route.request.url), route.abort()),
            )
        page = context.new_page()
        page.on("pageerror", lambda error: trouble.append(str(error)))
        page.on("console", lambda entry: entry.type == "error" and trouble.append(entry.text))
        page.goto(url)
        return page

    yield open_tab
    for context in contexts:
        for page in context.pages:
            page.goto("about:blank")  # Leaving a page shuts its kernel down.
        context.close()


@pytest.fixture
def visit(open_tab, static_url):
    return lambda path, **options: open_tab(static_url + path, within=static_url, **options)


@pytest.fixture
def learn(open_tab, served):
    def learn(path, **options):
        url = f"{served.origin}/course/{path}?token={served.token}"
        return open_tab(url, within=f"{served.origin}/", **options)

    return learn
