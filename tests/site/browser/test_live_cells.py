"""Examples and the playground, on a real kernel."""

import pytest

from tests.site.browser.hosts import commands_under, wait_until
from tests.site.browser.pages import LESSON, ROOT, Served, write_in

expect = pytest.importorskip("playwright.sync_api").expect


class Cell:
    def __init__(self, page, index):
        self.root = page.locator("article .cell:has(.cell_input):not(.tag_unseen-input)").nth(index)
        self.output = self.root.locator(".live-output")
        self.stale = self.root.locator(".stale")
        self.status = self.root.get_by_role("status").first

    def press(self, label):
        self.root.get_by_role("button", name=label, exact=True).click()

    def run(self, code):
        if not self.root.locator(".cm-content").count():
            self.press("Edit")
        write_in(self.root.locator(".cm-content"), code)
        self.root.page.keyboard.press("Control+Enter")


def test_a_cell_runs_after_those_before_it_and_survives_interrupt_restart_and_crash(learn):
    cell = Cell(page := learn(LESSON), 3)
    cell.run("kept = 7\nprint('<b>hi</b>')\nforward(params, x)")
    expect(cell.status).to_have_text("Done.")
    expect(cell.output).to_contain_text("<b>hi</b>")
    expect(cell.output).to_contain_text("5.5, 10.5")

    cell.run("print('looping', flush=True)\nwhile True: pass")
    expect(cell.output).to_contain_text("looping")
    cell.press("Interrupt")
    expect(cell.status).to_have_text("Interrupted.")
    cell.run("kept * 6")
    expect(cell.output).to_have_text("42")

    cell.press("Restart")
    cell.run("print('kept' in dir(), 'forward' in dir())")
    expect(cell.output).to_have_text("False True")
    expect(cell.status).to_have_text("Done.")

    cell.run("import os; os._exit(1)")
    expect(cell.status).to_contain_text("Python crashed")
    cell.run("jax.jit(lambda v: v[v > 0])(x)")
    expect(cell.output).to_contain_text("boolean-mask")
    assert "site-packages" not in cell.output.inner_text()
    page.reload()
    expect(cell.root.locator(".cm-content")).to_contain_text("v[v > 0]")


def test_the_last_example_runs_past_those_that_are_meant_to_fail(learn):
    page = learn("book/shapes/boolean-masks.html")
    assert page.locator(".fails").count() > 0
    (last := Cell(page, -1)).press("Run")
    expect(last.status).to_have_text("Done.")
    (first := Cell(page, 0)).run("import jax\nimport jax.numpy as jnp\njnp.nonesuch")
    expect(first.status).to_have_text("It raised an error.")
    last.press("Run")
    expect(last.status).to_contain_text("Example 1, above, failed")
    expect(last.status).to_be_in_viewport()
    last.press("Go to it")
    expect(first.output).to_contain_text("AttributeError")
    expect(first.output).to_be_in_viewport()
    first.press("Restore")
    expect(first.output).to_be_empty()


def test_output_from_code_that_has_changed_is_marked_until_it_is_run_again(learn):
    first, second, third = (Cell(page, n) for page in [learn(LESSON)] for n in range(3))
    for cell, code in ((first, "a = 1"), (second, "b = a + 1"), (third, "b"), (first, "a = 5")):
        cell.run(code)
        expect(cell.status).to_have_text("Done.")
    expect(third.stale).to_contain_text("An earlier example has changed")
    expect(third.stale).to_be_visible()
    third.press("Run")
    expect(third.output).to_have_text("6")
    for cell in (first, second, third):
        expect(cell.stale).to_be_hidden()
    third.press("Restart")
    expect(third.stale).to_have_text("Python was restarted since this output. Run it again.")
    expect(third.stale).to_be_visible()

    # The kernel had `b`, and the page's code no longer makes it.
    third.press("Run")
    expect(third.status).to_have_text("Done.")
    second.run("renamed = a + 1")
    third.press("Run")
    expect(third.output).to_contain_text("name 'b' is not defined")


def test_the_book_s_own_outputs_are_marked_under_changed_code_also_after_a_reload(learn):
    first = Cell(page := learn(LESSON), 0)
    marks, outputs = page.locator(".stale:visible"), page.locator(".cell:has(.cell_output)")
    expect(marks).to_have_count(0)
    first.press("Edit")
    write_in(first.root.locator(".cm-content"), "b = 7")
    for _ in range(2):
        expect(marks).to_have_count(outputs.count())
        expect(marks.first).to_contain_text("This example has changed")
        expect(marks.last).to_contain_text("An earlier example has changed")
        page.reload()
    first.press("Restore")
    expect(marks).to_have_count(0)


def test_a_run_that_is_asked_for_during_another_waits_its_turn(learn, tmp_path):
    first, second = (Cell(page, n) for page in [learn(LESSON)] for n in range(2))
    wait = f"while not os.path.exists({str(tmp_path / 'go')!r}): time.sleep(0.05)"
    first.run(f"import os, time\nprint('waiting', flush=True)\n{wait}\na = 6")
    expect(first.output).to_contain_text("waiting")
    second.run("a * 7")
    expect(second.status).to_contain_text("Waiting")
    (tmp_path / "go").touch()
    expect(second.output).to_have_text("42")
    expect(first.status).to_have_text("Done.")


def test_a_picture_stays_when_its_code_is_run_and_folded_again(learn):
    page = learn("book/performance/compiled-programs.html")
    folded = page.locator(".cell.tag_hide-input").first
    folded.locator("summary").click()
    folded.get_by_role("button", name="Edit").click()
    folded.locator("summary").click()
    expect(folded.locator(".cell_output")).to_be_visible()
    for above in page.locator(".cell:has(.cell_input), .question").all():
        if "tag_hide-input" in above.get_attribute("class"):
            break
        above.get_by_role("button", name="Edit").click()
        write_in(above.locator(".cm-content"), "pass")  # The real ones are slow, and tested below.
    folded.locator("summary").click()
    write_in(folded.locator(".cm-content"), "import matplotlib.pyplot as plt\nplt.plot([1, 2]);")
    page.keyboard.press("Control+Enter")
    expect(folded.get_by_role("status")).to_have_text("Done.")
    folded.locator("summary").click()
    expect(folded.locator(".cm-content")).to_be_hidden()
    expect(folded.locator(".live-output img")).to_be_visible()


def test_setting_the_devices_in_a_used_kernel_offers_a_restart(learn):
    cell = Cell(learn(LESSON), 0)
    cell.run("import jax\nlen(jax.devices())")
    expect(cell.output).to_have_text("1")
    cell.run("import jax\njax.config.update('jax_num_cpu_devices', 3)\nlen(jax.devices())")
    expect(cell.output).to_contain_text("JAX fixes its devices")
    cell.press("Restart and run")
    expect(cell.output).to_have_text("3")


def test_a_kernel_that_the_server_has_ended_is_started_again(learn, served):
    cell = Cell(page := learn(LESSON), 0)
    with page.expect_response("**/api/kernels") as started:
        cell.run("kept = 1")
    expect(cell.status).to_have_text("Done.")
    # As Binder does after ten idle minutes.
    page.request.delete(f"{started.value.url}/{started.value.json()['id']}?token={served.token}")
    cell.run("'kept' in dir()")
    expect(cell.output).to_have_text("False")


def test_an_interrupt_that_cannot_work_says_so_and_offers_restart(learn):
    cell = Cell(learn(LESSON), 0)
    loop = "jax.jit(lambda x: jax.lax.while_loop(lambda v: v > 0, jax.numpy.abs, x))"
    cell.run(f"import jax\nf = {loop}\nf(0.0)\nprint('looping', flush=True)\nfloat(f(1.0))")
    expect(cell.output).to_contain_text("looping")
    cell.press("Interrupt")
    expect(cell.status).to_contain_text("Restart stops it")
    cell.press("Restart")
    cell.run("6 * 7")
    expect(cell.output).to_have_text("42")


def test_leaving_while_python_starts_leaves_no_kernel_and_no_traceback(
    site, tmp_path, open_tab, monkeypatch
):
    (startup := tmp_path / "ipython/profile_default/startup").mkdir(parents=True)
    starting = tmp_path / "starting"
    (startup / "slow.py").write_text(
        f"import time\nopen({str(starting)!r}, 'w').close()\ntime.sleep(600)\n"
    )
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    with Served(tmp_path, ROOT) as served:
        url = f"{served.origin}/course/{LESSON}?token={served.token}"
        page = open_tab(url, within=served.origin)
        with page.expect_websocket():
            Cell(page, 0).press("Run")
        wait_until(starting.exists, page=page)
        assert "ipykernel" in commands_under(served.process.pid)
        page.goto("about:blank")
        wait_until(lambda: "ipykernel" not in commands_under(served.process.pid), 60, page)
    assert served.errors == ""


def test_the_playground_shows_and_explains(learn):
    page = learn("book/playground.html")
    code, calls = page.locator(".playground .cm-content").all()
    output = page.locator(".playground .live-output")
    page.get_by_role("button", name="Show and explain").click()
    expect(output.locator(".gr-trace")).to_contain_text("traced-shape")
    expect(page.locator(".playground").get_by_role("status").first).to_have_text("Done.")
    write_in(code, "import jax\ndef f(x):\n    return jax.jit(lambda v: v * 2)(x)  # 🙂")
    write_in(calls, "\n".join(["f(1.0)"] * 6))
    page.keyboard.press("Control+Enter")
    expect(output.locator(".gr-note")).to_contain_text("retrace")
    expect(output.locator(".gr-program")).to_contain_text("mul")


def test_a_lesson_opens_in_jupyterlab(learn):
    page = learn(LESSON)
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Open in JupyterLab").click()
    expect(opened.value.locator(".jp-Notebook")).to_contain_text("jit with pytree input")


def test_the_playground_takes_loops_and_tries_a_fix(learn):
    page = learn("book/playground.html")
    code, calls = page.locator(".playground .cm-content").all()
    output = page.locator(".playground .live-output")
    status = page.locator(".playground").get_by_role("status").first

    def run(source, used):
        write_in(code, f"import jax, jax.numpy as jnp\n{source}")
        write_in(calls, used)
        page.keyboard.press("Control+Enter")

    run("f = jax.jit(lambda x: x * 2)", "print(f(1.0))")
    expect(output.locator(".gr-program")).to_contain_text("mul")
    expect(output).to_contain_text("only over several calls")
    expect(status).to_have_text("Done.")
    run("f = jax.jit(lambda x: x - 2)", "for n in range(3, 9): f(jnp.ones(n))")
    expect(output.locator(".gr-program")).to_contain_text("sub")
    expect(output).to_contain_text("retrace")
    expect(status).to_have_text("Done.")
    run("for _ in range(4): print(jax.jit(lambda x: x + 2)(1.0))", " ")
    expect(output).to_contain_text("new function object")
    expect(status).to_have_text("Done.")
    page.get_by_role("button", name="Try a fix").click()
    expect(output.locator("ins", has_text="jitted_step = jax.jit")).to_be_visible(timeout=120_000)


def test_the_playground_s_buttons_agree_and_a_patch_can_be_applied_and_undone(learn):
    page = learn("book/playground.html")
    code, calls = page.locator(".playground .cm-content").all()
    output, stale = (page.locator(f".playground .{name}") for name in ("live-output", "stale"))
    status = page.locator(".playground").get_by_role("status").first

    def press(label):
        page.get_by_role("button", name=label).click()

    write_in(code, "import jax\n@jax.jit\ndef f(x):\n    print('tracing f')\n    return x")
    write_in(calls, "f(1.0)\nf(2.0)")
    press("Show and explain")
    expect(status).to_have_text("Done.")
    assert "".join(output.locator(".printed").all_inner_texts()).count("tracing f") == 1
    write_in(calls, "f(1.0)\nf(2.0")
    expect(stale).to_be_visible()
    for label in ("Try a fix", "Show and explain"):
        press(label)
        expect(status).to_have_text("It raised an error.")
        expect(output).to_contain_text("SyntaxError")
        expect(output).to_contain_text("Calls, line 2")
    expect(stale).to_be_hidden()

    write_in(code, "def f(x):\n    if x > 0:\n        return x\n    return -x")
    write_in(calls, "import jax.numpy as jnp\nprint(f(jnp.float32(-2)))")
    press("Try a fix")
    expect(output).to_contain_text("python-branch")
    expect(output).to_contain_text("Code, line 2")
    expect(output.locator("del").first).to_contain_text("if x > 0", timeout=120_000)
    press("Apply")
    expect(code).to_contain_text("where(x > 0, x, -x)")
    press("Undo")
    expect(code).to_contain_text("if x > 0:")
    assert "jax.jit" not in code.inner_text()
