"""From a copy of the site on any web server, with no repository, to a workspace or to Colab."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.site.browser.pages import LESSON, RIGHT, SUM, WRONG, Exercise

expect = pytest.importorskip("playwright.sync_api").expect


def test_the_command_from_set_up_installs_a_course_that_grades(visit, tmp_path):
    command = visit("book/set-up.html").locator(".install-command").inner_text()
    install, serve = command.rsplit(" && ", 1)
    assert serve == "jax-course/bin/grader serve"
    (programs := tmp_path / "programs").mkdir()
    (programs / "python3").symlink_to(Path(sys.executable).resolve())
    environment = os.environ | {"PATH": f"{programs}{os.pathsep}{os.defpath}"}
    options = {"cwd": tmp_path, "env": environment, "shell": True, "text": True}
    subprocess.run(install, check=True, **options)
    (tmp_path / f"{SUM}.py").write_text(RIGHT)
    checked = subprocess.check_output(f"jax-course/bin/grader check {SUM}.py --json", **options)
    assert [each["status"] for each in json.loads(checked)["exercises"]] == ["passed"]
    with subprocess.Popen(
        f"exec {serve} --no-browser --port 0", stdout=subprocess.PIPE, **options
    ) as server:
        assert any("The course is at" in line for line in server.stdout)
        server.terminate()


def test_the_wheel_holds_the_course_and_no_solution(site):
    [wheel] = site.glob("download/*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    assert f"grader/_course/exercises/{SUM}/spec.py" in names
    assert [
        name for name in names if "_course/solutions" in name or name.endswith("/solution.py")
    ] == []


def test_a_downloaded_notebook_installs_from_the_site(visit, static_url, site, monkeypatch):
    page = visit(LESSON)
    if page.evaluate("courseData.binder"):
        pytest.skip("A course that has a repository installs from that.")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the notebook").click()
    cell = json.loads(download.value.path().read_text())["cells"][0]["source"]
    commands = []
    monkeypatch.setattr(subprocess, "run", lambda command, check: commands.append(command))
    exec(cell.replace("jax-tracing-course", "not-installed").partition("\nimport grader")[0], {})
    [wheel] = site.glob("download/*.whl")
    assert commands[0][-1].startswith(static_url)
    assert page.request.get(commands[0][-1]).body() == wheel.read_bytes()


def test_drafts_move_to_a_workspace_and_what_they_replace_is_kept(open_tab, static_url, served):
    (file := served.work / f"{SUM}.py").write_text(WRONG)
    draft = f"{RIGHT}# 100% naïve <b>\n"
    page = open_tab(static_url + LESSON, within="http://127.0.0.1:")
    Exercise(page).write(draft)
    page.goto(f"{static_url}book/set-up.html")
    page.get_by_label("Your course is at").fill(f"{served.origin}/?token={served.token}")
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Move my drafts there").click()
    dialog = opened.value.get_by_role("dialog", name="Your drafts")
    expect(dialog).to_contain_text(SUM)
    assert file.read_text() == WRONG
    dialog.get_by_role("button", name="Bring them in").click()
    expect(dialog).to_contain_text("version 1 in its History")
    assert file.read_text(encoding="utf-8") == draft
    assert (served.work / f".grader/backups/{SUM}-1.py").read_text() == WRONG
