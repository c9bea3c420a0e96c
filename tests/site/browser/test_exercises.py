"""A learner's sitting in the served pages."""

import json
import shutil
import signal
import subprocess
import sys

import nbformat
import pytest

from tests.site.browser.pages import (
    ENDLESS,
    LESSON,
    RIGHT,
    ROOT,
    SUM,
    WRONG,
    Exercise,
    store_format_1,
    write_in,
)

expect = pytest.importorskip("playwright.sync_api").expect


@pytest.fixture(autouse=True)
def file(served, course):
    """The answer's file, in a workspace with no history."""
    for folder in ("progress", "backups"):
        shutil.rmtree(served.work / ".grader" / folder, ignore_errors=True)
    (path := served.work / f"{SUM}.py").write_text(course.task(SUM).starter)
    return path


def backups(served):
    return {path.read_text() for path in served.work.glob(".grader/backups/*.py")}


def test_a_wrong_answer_is_told_check_by_check_with_its_line_marked(learn, file):
    exercise = Exercise(learn(LESSON))
    exercise.write(WRONG)
    exercise.editor.press("Control+Enter")
    expect(exercise.result).to_contain_text("compiled again")
    assert exercise.result.locator(".gr-failed-check").count() == 1
    assert exercise.result.locator(".gr-passed-check").count() >= 3
    expect(exercise.root.locator(".guilty-line")).to_contain_text("jax.jit(lambda u")
    assert file.read_text() == WRONG


def test_a_pass_shows_everywhere_and_outlives_a_reload_and_a_killed_server(learn, served, trouble):
    exercise = Exercise(page := learn(LESSON))
    exercise.write(RIGHT)
    exercise.press("Check")
    expect(exercise.result).to_contain_text("passed, 10 of 10")
    exercise.press("Compare with the model answer")
    expect(exercise.root.locator(".model-answer")).to_contain_text("The jit is made once")
    rows = exercise.root.locator(".costs tbody th")
    expect(rows).to_have_text(["Your answer", "The model answer", "Another approach"])
    expect(exercise.root.locator(".compared .when")).to_have_count(2)
    mark = page.locator(".bd-sidenav a.current .progress-mark")
    expect(mark).to_have_text("1/2")
    page.reload()
    expect(mark).to_have_text("1/2")

    served.stop(signal.SIGKILL)
    exercise.write(f"{RIGHT}# typed while the server was down\n")
    expect(exercise.status).to_contain_text("The server is not running")
    served.start(served.port)
    expect(exercise.status).to_contain_text("Saved to")
    trouble[:] = [entry for entry in trouble if "net::ERR_" not in entry]
    assert "while the server was down" in (served.work / f"{SUM}.py").read_text()

    page = learn("book/map.html")
    expect(page.locator(f"[data-progress-of={SUM}]")).to_contain_text("✓ passed")
    listed = json.loads(served.grader("list", "--json").stdout)["exercises"]
    assert [row["id"] for row in listed if row["status"] == "passed"] == [SUM]
    expect(page.locator(".course-total")).to_contain_text(f"passed 1 of {len(listed)}")
    page.get_by_role("link", name="Continue where you left off").click()
    page.wait_for_url(f"**/{LESSON}#jit_tree_total")


def test_typing_that_never_reached_the_server_outlives_a_reload(learn, file, trouble):
    exercise = Exercise(page := learn(LESSON))
    page.route("**/save", lambda route: route.abort())
    exercise.write(RIGHT)
    expect(exercise.status).to_contain_text("Not saved yet")
    page.reload()
    expect(exercise.editor).to_contain_text("return v.sum()")
    assert file.read_text() != RIGHT
    page.unroute("**/save")
    expect(exercise.status).to_contain_text("Saved to")
    assert file.read_text() == RIGHT
    trouble[:] = [entry for entry in trouble if "net::ERR_" not in entry]


def test_an_endless_loop_times_out_or_is_stopped_and_the_next_check_works(learn):
    exercise = Exercise(learn(LESSON))
    exercise.write(ENDLESS)
    exercise.press("Check")
    expect(exercise.result).to_contain_text("ran out of time")
    expect(exercise.root.locator(".guilty-line")).to_contain_text("while True")
    exercise.press("Check")
    exercise.press("Stop")
    expect(exercise.result).to_contain_text("Stopped")
    exercise.write(RIGHT)
    exercise.press("Check")
    expect(exercise.result).to_contain_text("passed")


def test_an_edit_elsewhere_appears_in_an_untouched_editor(learn, file):
    exercise = Exercise(page := learn(LESSON))
    expect(exercise.status).to_contain_text("This is")
    file.write_bytes("# caf\xe9\r\n".encode("cp1252"))
    expect(exercise.editor).to_have_text("# café")
    Exercise(learn(LESSON, context=page.context)).write("# from another tab")
    expect(exercise.editor).to_have_text("# from another tab")


@pytest.mark.parametrize(
    ("choice", "kept", "other"),
    [("Keep this version", RIGHT, WRONG), ("Use the file's version", WRONG, RIGHT)],
    ids=["mine", "theirs"],
)
def test_a_conflicting_edit_is_never_overwritten(learn, served, file, choice, kept, other):
    exercise = Exercise(page := learn(LESSON))
    page.route("**/save", lambda route: (file.write_text(WRONG), route.continue_()), times=1)
    exercise.write(RIGHT)
    expect(exercise.notice).to_contain_text("was changed elsewhere")
    exercise.press("Check")
    expect(exercise.result).to_contain_text("Choose a version first")
    assert file.read_text() == WRONG
    exercise.press(choice)
    expect(exercise.notice).to_contain_text("The other version is kept")
    expect(exercise.editor).to_contain_text(kept.splitlines()[-1].strip())
    assert file.read_text() == kept
    assert other in backups(served)


def test_bringing_back_a_reset_answer_restores_its_progress_and_keeps_new_work(
    learn, served, file, course
):
    exercise = Exercise(page := learn(LESSON))
    exercise.write(RIGHT)
    exercise.press("Check")
    expect(mark := page.locator(".bd-sidenav a.current .progress-mark")).to_have_text("1/2")
    exercise.press("Reset")
    expect(mark).to_have_text("0/2")
    assert (file.read_text(), backups(served)) == (course.task(SUM).starter, {RIGHT})
    exercise.write(WRONG)
    page.reload()
    exercise.press("Bring it back")
    expect(mark).to_have_text("1/2")
    expect(exercise.result).to_contain_text("passed, 10 of 10")
    assert (file.read_text(), backups(served)) == (RIGHT, {RIGHT, WRONG})


def test_undo_does_not_go_back_past_the_saved_answer(learn, file):
    file.write_text(RIGHT)
    exercise = Exercise(page := learn(LESSON))
    exercise.editor.press("Control+z")
    page.keyboard.press("Control+End")
    page.keyboard.type("#")
    expect(exercise.status).to_contain_text("Saved to")
    assert file.read_text() == f"{RIGHT}#"


def test_two_tabs_that_cannot_reach_the_server_both_keep_their_text(learn, served, file, trouble):
    first = Exercise(learn(LESSON))
    second = Exercise(learn(LESSON, context=(context := first.page.context)))
    for exercise in (first, second):
        expect(exercise.status).to_contain_text("This is")
    context.route("**/course/api/**", lambda route: route.abort())
    for exercise, text in ((first, WRONG), (second, RIGHT)):
        exercise.write(text)
        expect(exercise.status).to_contain_text("Not saved yet")
        exercise.page.close()
    context.unroute("**/course/api/**")
    again = Exercise(learn(LESSON, context=context))
    expect(again.notice).to_contain_text("another tab")
    expect(again.status).to_contain_text("Saved to")
    assert (file.read_text(), backups(served)) == (RIGHT, {RIGHT, WRONG})
    trouble[:] = [entry for entry in trouble if "net::ERR_" not in entry]


def test_history_shows_what_a_paste_replaced_with_a_diff_and_restores_it(learn, file):
    exercise = Exercise(learn(LESSON))
    exercise.write(RIGHT)
    exercise.write(RIGHT.replace("sum()", "max()"))
    exercise.press("History")
    expect(exercise.root.locator(".history ins")).to_have_text(["+     return v.sum()"])
    expect(exercise.root.locator(".history del")).to_have_text(["−     return v.max()"])
    exercise.press("Restore version 1")
    expect(exercise.status).to_contain_text("Restored version 1")
    assert file.read_text() == RIGHT


def test_a_verdict_outlives_a_reload_and_is_marked_once_the_code_changes(learn):
    exercise = Exercise(page := learn(LESSON))
    exercise.write(RIGHT)
    exercise.press("Check")
    expect(exercise.result).to_contain_text("passed")
    page.reload()
    expect(exercise.result).to_contain_text("passed")
    expect(stale := exercise.root.locator(".stale")).to_be_hidden()
    exercise.write(WRONG)
    expect(stale).to_be_visible()
    page.reload()
    expect(stale).to_be_visible()


def test_a_pass_in_a_notebook_reaches_the_page_and_the_hand_in(learn, served):
    exercise = Exercise(learn(LESSON))
    exercise.write(WRONG)
    exercise.press("Check")
    expect(exercise.result).to_contain_text("compiled again")
    cells = ["import grader", RIGHT, f"grader.check('{SUM}')", "grader.submit()"]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbformat.write(notebook, path := served.folder / "unsaved.ipynb")
    script = "import nbclient, nbformat, sys; nbclient.execute(nbformat.read(sys.argv[1], 4))"
    subprocess.run([sys.executable, "-c", script, path], cwd=served.work / "notebooks", check=True)
    expect(exercise.editor).to_contain_text("return v.sum()")
    expect(exercise.result).to_contain_text("passed, 10 of 10")
    served.grader("submit")
    assert served.grader("check", "work/submission.zip").returncode == 0
    (served.work / "submission.zip").unlink()


def test_the_conflict_previews_the_file_as_it_is_now(learn, file):
    exercise = Exercise(page := learn(LESSON))
    page.route("**/save", lambda route: (file.write_text("first"), route.continue_()), times=1)
    exercise.write(RIGHT)
    expect(exercise.notice.locator("pre")).to_have_text("first")
    file.write_text("second")
    expect(exercise.notice.locator("pre")).to_have_text("second")


def test_unsaved_text_in_format_1_reaches_the_file(learn, file):
    page = learn("book/map.html")
    store_format_1(page, "served", page.evaluate("courseServer.workspace"))
    exercise = Exercise(learn(LESSON, context=page.context))
    expect(exercise.status).to_contain_text("Saved to")
    assert file.read_text() == WRONG


def test_hints_come_one_at_a_time_and_the_terminal_keeps_the_same_count(learn, served):
    exercise = Exercise(learn(LESSON))
    hints = exercise.root.locator(".hint:visible")
    exercise.press("Hint")
    expect(hints).to_have_count(1)
    assert "Hint 2 of" in served.grader("hint", SUM).stdout
    expect(hints).to_have_count(2)


def test_before_a_pass_the_model_answer_takes_a_deliberate_request(learn):
    exercise = Exercise(learn(LESSON))
    exercise.press("Model answer")
    expect(exercise.notice).to_contain_text("anyway?")
    expect(exercise.root.locator(".model-answer")).to_be_empty()
    exercise.press("Show it")
    expect(exercise.root.locator(".model-answer")).to_contain_text("jax.jit(jnp.sum)")


def test_show_trace_steps_through_the_answer_and_marks_a_failing_line(learn):
    exercise = Exercise(learn(LESSON))
    exercise.write(RIGHT)
    exercise.press("Check")
    exercise.press("Show trace")  # It waits for the check, and leaves its verdict in view.
    expect(exercise.result.locator(".gr-program")).to_contain_text("reduce_sum")
    expect(exercise.result).to_contain_text("passed")
    exercise.result.get_by_role("slider").press("Home")
    expect(exercise.result.locator("output")).to_contain_text("1 of")
    exercise.write(f"import jax\n{SUM} = jax.jit(jax.numpy.sum)")
    exercise.press("Show trace")
    expect(exercise.result).to_contain_text("no lines of yours")
    expect(exercise.result.locator(".gr-program .gr-row:visible").first).to_be_visible()
    exercise.write(RIGHT.replace("v.sum()", "v[v > 0].sum()"))
    exercise.press("Show trace")
    expect(exercise.result).to_contain_text("boolean-mask")
    expect(exercise.root.locator(".guilty-line")).to_contain_text("v[v > 0]")


@pytest.mark.parametrize("action", ["Check", "Show trace"])
def test_markup_from_an_answer_stays_text(learn, action):
    markup = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
    exercise = Exercise(page := learn(LESSON))
    body = f'    text = "{markup}"\n    print(text)\n    raise ValueError(text)\n'
    exercise.write(f"def {SUM}(v):\n{body}")
    exercise.press(action)
    expect(exercise.result).to_contain_text(markup)
    assert exercise.result.locator("img").count() == 0
    assert page.evaluate("window.ran") is None


def test_the_editor_indents_and_the_keyboard_can_leave_it(learn, file):
    exercise = Exercise(page := learn(LESSON))
    exercise.write("def f(x):")
    page.keyboard.type("\nreturn x")
    expect(exercise.editor.locator(".tok-keyword")).to_have_text(["def", "return"])
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(exercise.root.get_by_role("button", name="Check")).to_be_focused()
    page.keyboard.press("Enter")
    expect(exercise.result).to_contain_text(SUM)
    assert file.read_text() == "def f(x):\n    return x"


def test_the_front_page_shows_a_real_verdict(grade):
    from grader.report.result_text import headline

    result, page = grade(WRONG, SUM), (ROOT / "book" / "index.md").read_text(encoding="utf-8")
    for words in (headline(result), *(check.label for check in result.checks)):
        assert words in page
    assert result.first_failure.problem.message in " ".join(page.split())


def test_a_counterexample_follows_the_verdict_is_traced_and_is_said_to_be_mended(learn):
    exercise = Exercise(learn(LESSON))
    exercise.write(RIGHT.replace("v.sum()", "abs(v).sum()"))
    exercise.press("Check")
    call = exercise.result.locator(".gr-counterexample pre")
    expect(call).to_contain_text(f"{SUM}(jnp.array([-")
    exercise.press("Show trace")
    expect(exercise.result.locator(".trace > p")).to_contain_text(call.inner_text())
    exercise.write(RIGHT)
    exercise.press("Check")
    expect(exercise.result).to_contain_text("Mended:")


def test_run_makes_the_learner_s_own_call_and_grades_nothing(learn, served):
    exercise = Exercise(page := learn(LESSON))
    exercise.write(RIGHT.replace("    return", "    print('tracing', v.shape)\n    return"))
    exercise.press("Run")
    expect(exercise.result.locator(".gr-returned")).to_contain_text("Array(")
    write_in(exercise.root.locator(".own-input .cm-content"), f"{SUM}(jnp.arange(101.0))")
    page.keyboard.press("Control+Enter")
    expect(exercise.result.locator(".gr-returned")).to_contain_text("5050")
    expect(exercise.result.locator(".gr-printed")).to_have_text("tracing (101,)")
    expect(exercise.result.locator(".gr-program")).to_contain_text("f32[101]")
    listed = json.loads(served.grader("list", "--json").stdout)["exercises"]
    assert {row["status"] for row in listed} == {"not_attempted"}


def test_on_a_wide_screen_an_exercise_s_address_opens_it_beside_its_statement(learn):
    exercise = Exercise(page := learn(LESSON, viewport={"width": 1280, "height": 720}))
    exercise.root.get_by_role("link", name="Open side by side").click()
    page.reload()
    assert page.url.endswith(f"#{SUM}")
    exercise.write(WRONG)
    exercise.press("Check")
    expect(exercise.result.locator(".gr-failed-check")).to_be_in_viewport(ratio=1)
    statement, editor = exercise.root.locator(".brief"), exercise.root.locator(".answer")
    expect(editor).to_be_in_viewport(ratio=1)
    left, right = statement.bounding_box(), editor.bounding_box()
    assert left["x"] + left["width"] <= right["x"]
    exercise.press("Back to the lesson")
    expect(exercise.root.get_by_role("link", name="Open side by side")).to_be_focused()
    assert page.locator("[inert]").count() == 0
