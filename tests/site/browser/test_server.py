"""Whom `grader serve` answers, and how it starts and stops."""

import asyncio
import contextlib
import http.client
import json
import signal
import socket
import threading

import psutil
import pytest

from grader.runner.processes import has_ended
from grader.site.server.jupyter import _QuietKernels
from tests.site.browser.hosts import wait_until
from tests.site.browser.pages import ENDLESS, LESSON, ROOT, SUM, Served

SAVE = f"/course/api/exercises/{SUM}/save"
ROUTES = [
    ("GET", f"/course/{LESSON}"),
    ("GET", "/course/_static/course-server.js"),
    ("GET", f"/course/api/state?exercise={SUM}"),
    ("POST", f"/course/api/exercises/{SUM}/model_answer"),
    ("GET", f"/files/{SUM}.py"),
    ("GET", f"/api/contents/{SUM}.py"),
    ("GET", "/api/kernels"),
    ("GET", "/lab"),
]


def ask(served, method, path, body=None, *, token=True, **headers):
    if token:
        headers["Authorization"] = f"token {served.token if token is True else token}"
    connection = http.client.HTTPConnection("127.0.0.1", served.port, timeout=60)
    try:
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


@pytest.mark.parametrize(("method", "path"), ROUTES)
def test_only_the_token_from_our_own_origin_and_host_is_answered(served, method, path):
    assert ask(served, method, path, Origin=served.origin)[0] == 200
    for wrong in (
        {"token": False},
        {"token": "0" * 48},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": f"http://127.0.0.1:{served.port + 1}"},
        {"Origin": "null"},
        {"Host": "elsewhere.invalid"},
    ):
        status, body = ask(served, method, path, **wrong)
        assert status in (302, 403, 404), wrong
        assert SUM not in body
        assert served.token not in body


def test_a_kernels_socket_refuses_another_origin(served):
    kernel = "/api/kernels/" + json.loads(ask(served, "POST", "/api/kernels", "{}")[1])["id"]
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    upgrade["Sec-WebSocket-Key"] = "a" * 22 + "=="
    statuses = [
        ask(served, "GET", f"{kernel}/channels", Origin=origin, **upgrade)[0]
        for origin in ("http://elsewhere.invalid", served.origin)
    ]
    ask(served, "DELETE", kernel)
    assert statuses == [403, 101]


def test_it_listens_on_loopback_alone(served):
    listening = psutil.Process(served.process.pid).net_connections()
    assert {c.laddr.ip for c in listening if c.status == psutil.CONN_LISTEN} == {"127.0.0.1"}


def test_no_path_leaves_the_site_or_the_workspace(served):
    (outside := served.folder / "outside.py").write_text("private = 1")
    (link := served.work / "window_at.py").unlink()
    link.symlink_to(outside)
    for path in (
        "/course/../../pyproject.toml",
        "/course/%2e%2e/%2e%2e/pyproject.toml",
        f"/course/{outside}",
        "/course/a%00b",
        "/course/lab/../../outside",
        "/files/../outside.py",
        "/files/window_at.py",
        "/api/contents/window_at.py",
        "/course/api/state?exercise=../outside",
    ):
        assert ask(served, "GET", path)[0] in (400, 403, 404), path
    state = json.loads(ask(served, "GET", "/course/api/state?exercise=window_at")[1])
    assert "leads out of the workspace" in state["answers"]["window_at"]["trouble"]
    for action in ("save", "reset", "check"):
        body = json.dumps({"text": "", "base": ""})
        assert ask(served, "POST", f"/course/api/exercises/window_at/{action}", body)[0] == 400
    assert outside.read_text() == "private = 1"


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (json.dumps({"text": "#" * 3_000_000, "base": ""}), 400, "larger than the limit of 2 MB"),
        ("#" * 13_000_000, 413, "too large"),
        ("{", 400, "must be JSON"),
        (json.dumps({"text": 1}), 400, "must be JSON"),
    ],
    ids=["long answer", "long body", "not JSON", "not text"],
)
def test_a_bad_body_is_refused_with_the_cause(served, body, status, words):
    refused = ask(served, "POST", SAVE, body)
    assert refused[0] == status
    assert words in refused[1]
    assert "Traceback" not in served.errors


def test_a_second_serve_points_to_the_first(served):
    second = served.grader("serve", "--no-browser")
    assert second.returncode == 0
    assert f"already being served, at {served.origin}/?token={served.token}" in second.stdout


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_stopping_leaves_no_process_even_in_the_middle_of_a_check(site, tmp_path, how):
    with Served(tmp_path, ROOT, "--timeout", "600") as server:
        started = tmp_path / "started"
        answer = f"open({str(started)!r}, 'w').close()\n{ENDLESS}"
        (server.work / f"{SUM}.py").write_text(answer)
        assert ask(server, "POST", "/api/kernels", "{}")[0] == 201

        def check():
            with contextlib.suppress(OSError, http.client.HTTPException):
                ask(server, "POST", f"/course/api/exercises/{SUM}/check")

        (asking := threading.Thread(target=check)).start()
        assert wait_until(started.exists, 60)
        family = psutil.Process(server.process.pid).children(recursive=True)
        assert len(family) >= 3
        assert server.stop(how) == (0 if how == signal.SIGINT else -how)
        asking.join()
    alive = psutil.wait_procs(family, timeout=20)[1]
    assert [process for process in alive if not has_ended(process.pid)] == []
    assert "Traceback" not in server.errors


def test_a_busy_port_is_named(served, tmp_path, monkeypatch):
    monkeypatch.setattr(served, "folder", tmp_path)
    served.grader("init")
    with socket.create_server(("127.0.0.1", 0)) as busy:
        refused = served.grader("serve", "--port", port := str(busy.getsockname()[1]))
    assert refused.returncode == 2
    assert refused.stderr == f"Port {port} is in use. Choose another with --port.\n"


def test_stopping_goes_on_past_a_kernel_that_a_closing_tab_has_just_deleted(monkeypatch):
    kernels, asked = _QuietKernels(), []
    monkeypatch.setattr(kernels, "list_kernel_ids", lambda: asked.append(True) or ["gone"])
    asyncio.run(kernels.shutdown_all())
    assert asked
