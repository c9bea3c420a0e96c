"""The extension in a server that someone else started, under a prefix and that server's login."""

import http.client
import http.server
import json
import threading

import pytest

from tests.site.browser import hosts
from tests.site.browser.pages import LESSON, RIGHT, ROOT, SITE, SUM, Exercise

expect = pytest.importorskip("playwright.sync_api").expect
PREFIX = "/some/prefix/"
COURSE = (f"--Grader.course={ROOT}", f"--Grader.site={SITE}")
READ_ONLY = """\
from jupyter_server.auth import Authorizer

class OnlyReads(Authorizer):
    def is_authorized(self, handler, user, action, resource):
        return action == "read"

c.ServerApp.authorizer_class = OnlyReads
"""


def ask(host, path, method="GET", **headers):
    connection = http.client.HTTPConnection("127.0.0.1", host.port, timeout=60)
    try:
        connection.request(method, path, headers={"Authorization": "token secret"} | headers)
        response = connection.getresponse()
        return response.status, response.getheader("Location") or response.read().decode()
    finally:
        connection.close()


def test_the_tile_opens_the_whole_course_and_idle_processes_are_given_back(
    site, tmp_path, open_tab
):
    options = (f"--ServerApp.base_url={PREFIX}", "--Grader.idle_minutes=0.05", *COURSE)
    with hosts.jupyter(tmp_path, *options) as host:
        lab = open_tab(f"{host.origin}{PREFIX}lab?token=secret", within=host.origin + PREFIX)
        tile = lab.locator(".jp-LauncherCard", has_text="Course")
        tile.wait_for()
        assert not (tmp_path / "work").exists() and not host.workers()
        with lab.context.expect_page() as opened:
            tile.click()
        opened.value.wait_for_url(f"**{PREFIX}course/book/index.html")
        for page in (opened.value, lab):
            page.close()

        page = open_tab(f"{host.origin}{PREFIX}course/{LESSON}", within="", context=lab.context)
        (exercise := Exercise(page)).write(RIGHT)
        cell = page.locator(".cell:has(.cell-buttons)").first
        for _ in range(2):
            cell.get_by_role("button", name="Run", exact=True).click()
            expect(cell.get_by_role("status")).to_have_text("Done.")
            with page.expect_response("**/check") as checked:
                exercise.press("Check")
            assert checked.value.json()["status"] == "passed"
            assert "fork_server" in host.workers()
            hosts.wait_until(lambda: not host.workers(), page=page)
        assert (tmp_path / f"work/{SUM}.py").read_text() == RIGHT
        assert (tmp_path / "work").stat().st_mode & 0o077 == 0
        page.close()

        notebook = f"{PREFIX}lab/tree/work/notebooks/tracing/pytrees.ipynb"
        assert ask(host, f"{PREFIX}course/lab/book/tracing/pytrees") == (302, notebook)
        assert ask(host, f"{PREFIX}course") == (302, f"{PREFIX}course/")
        status, where = ask(host, f"{PREFIX}course/{LESSON}", Authorization="")
        assert (status, where.partition("?")[0]) == (302, f"{PREFIX}login")
        assert ask(host, f"{PREFIX}course/api/state", Authorization="")[0] == 403
        assert ask(host, f"{PREFIX}course/{LESSON}", Host="elsewhere.invalid")[0] == 403
        status, said = ask(host, f"{PREFIX}course/api/hand-in")
        assert (status, "grader submit" in said) == (400, True)
    assert "Traceback" not in host.log


def test_whoever_may_only_read_cannot_save_or_run_an_answer(site, tmp_path):
    (config := tmp_path / "settings.py").write_text(READ_ONLY)
    with hosts.jupyter(tmp_path, f"--config={config}", *COURSE) as host:
        assert ask(host, f"/course/{LESSON}")[0] == 200
        for action in ("reset", "check"):
            assert ask(host, f"/course/api/exercises/{SUM}/{action}", "POST")[0] == 403


def test_a_codespace_s_own_name_is_answered_and_no_other(site, tmp_path):
    variables = {"CODESPACE_NAME": "mine", "GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN": "invalid"}
    config = f"--config={ROOT / '.devcontainer/jupyter_server_config.py'}"
    with hosts.jupyter(tmp_path, config, *COURSE, **variables) as host:
        status, state = ask(host, "/course/api/state", Host="mine-8888.invalid")
        assert (status, SUM in json.loads(state)["progress"]) == (200, True)
        assert ask(host, "/course/api/state", Host="theirs-8888.invalid")[0] == 403
        assert ask(host, "/")[1].startswith("/course/")
        hosts.wait_until(lambda: "https://mine-8888.invalid/course/?token=" in host.log)


def test_a_missing_book_is_named_in_the_page(site, tmp_path):
    with hosts.jupyter(tmp_path, f"--Grader.site={tmp_path / 'nowhere'}") as host:
        assert "nowhere holds no book" in ask(host, "/course/")[1]
    assert "Traceback" not in host.log


def test_a_page_counts_as_activity_only_while_someone_is_using_it(site, tmp_path, open_tab):
    with hosts.jupyter(tmp_path, "--Grader.idle_minutes=0.05", *COURSE) as host:
        page = open_tab(f"{host.origin}/course/{LESSON}?token=secret", within=host.origin)

        def activity_after_a_poll(*, is_tracked):
            def is_such_a_poll(reply):
                return "api/state" in reply.url and is_tracked != ("no_track_activity" in reply.url)

            page.wait_for_event("response", is_such_a_poll)
            return json.loads(ask(host, "/api/status")[1])["last_activity"]

        left_alone = activity_after_a_poll(is_tracked=False)
        assert activity_after_a_poll(is_tracked=False) == left_alone
        page.keyboard.press("ArrowDown")
        assert activity_after_a_poll(is_tracked=True) > left_alone
        page.close()


def test_a_hand_in_address_that_redirects_is_named(site, tmp_path):
    class Redirects(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response_only(302)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

    with http.server.HTTPServer(("127.0.0.1", 0), Redirects) as proxy:
        threading.Thread(target=proxy.handle_request, daemon=True).start()
        option = f"--Grader.hand_in_url=http://127.0.0.1:{proxy.server_port}/"
        with hosts.jupyter(tmp_path, option, *COURSE, JUPYTERHUB_API_TOKEN="token") as host:
            assert "address redirects" in ask(host, "/course/api/hand-in")[1]
