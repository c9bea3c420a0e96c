"""A learner's session, in a real kernel."""

import re

import nbformat
import pytest
from jupyter_client import KernelManager

from grader.judge.engine import Judge
from grader.site.kernels import kernel_config
from grader.submission.bundle import open_bundle
from grader.submission.finder import AnswerFinder

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::ResourceWarning")

CHECK = 'grader.check("jit_pytree_sum")'
ANSWER = "@jax.jit\ndef jit_pytree_sum(values):\n    return _helper(values)"


class Kernel:
    """Keeps its cells as a notebook that is written from top to bottom."""

    def __init__(self, folder, config):
        self.manager = KernelManager(config=config)
        self.manager.start_kernel(cwd=str(folder))
        self.client = self.manager.client()
        self.client.start_channels()
        self.client.wait_for_ready(180)
        self.notebook = nbformat.v4.new_notebook()

    def run(self, source):
        shown = []
        # By default a kernel drops the cells that arrive just after one that failed.
        reply = self.client.execute_interactive(
            source, output_hook=shown.append, timeout=180, stop_on_error=False
        )
        count = reply["content"]["execution_count"]
        self.notebook.cells.append(nbformat.v4.new_code_cell(source, execution_count=count))
        return [m["content"] for m in shown if m["msg_type"] not in ("status", "execute_input")]

    def statuses(self, source=CHECK):
        [output] = self.run(source)
        return re.findall(r'<p class="gr-head" data-status="(\w+)"', output["data"]["text/html"])

    def restart(self):
        self.manager.restart_kernel(now=True)
        self.client.wait_for_ready(180)


@pytest.fixture
def kernel(tmp_path):
    with kernel_config() as config:
        kernel = Kernel(tmp_path, config)
        yield kernel
        kernel.client.stop_channels()
        kernel.manager.shutdown_kernel(now=True)


@pytest.fixture
def statuses_of(course, runner):
    def statuses_of(path):
        answers = AnswerFinder(open_bundle(path), course).answers()
        return {t.id: Judge(course, runner).grade(answer, t, 0).status for t, answer in answers}

    return statuses_of


def test_the_kernel_the_saved_notebook_and_the_archive_agree(kernel, course, tmp_path, statuses_of):
    def saved():
        nbformat.write(kernel.notebook, tmp_path / "saved.ipynb")
        return statuses_of(tmp_path / "saved.ipynb")

    kernel.run("import grader\n%load_ext grader")
    kernel.run(course.task("jit_pytree_sum").starter)
    assert kernel.statuses() == ["not_attempted"]

    kernel.run("def jit_pytree_sum(values):\n    return jnp.sum(values)")
    [wrong] = kernel.run(CHECK)
    assert "✗ the work runs inside your jitted function" in wrong["data"]["text/html"]
    [hint] = kernel.run('grader.hint("jit_pytree_sum")')
    assert hint["data"]["text/markdown"].startswith("**Hint 1 of")

    kernel.run("def _helper(values):\n    return values.sum() + 1")
    kernel.run(ANSWER)
    assert kernel.statuses() == ["failed"]
    assert saved() == {"jit_pytree_sum": "failed"}

    kernel.run("def _helper(values):\n    return values.sum()")
    assert kernel.statuses() == ["passed"]
    assert saved() == {"jit_pytree_sum": "passed"}

    kernel.restart()
    kernel.run("import grader, jax")
    assert kernel.statuses() == ["not_attempted"]
    kernel.run("def _helper(values):\n    return values.sum()")
    kernel.run(ANSWER)
    assert kernel.statuses() == ["passed"]

    # A second exercise takes over the helper's name.
    kernel.run("_helper = jax.jit(jax.lax.dynamic_slice_in_dim, static_argnums=2)")
    kernel.run("def window_at(x, start, *, width):\n    return _helper(x, start, width)")
    assert kernel.statuses('grader.check("window_at")') == ["passed"]
    assert kernel.statuses("grader.submit()") == ["passed", "passed"]
    both = {"jit_pytree_sum": "passed", "window_at": "passed"}
    assert saved() == statuses_of(tmp_path / "submission.zip") == both


def test_mishaps_leave_the_kernel_running_and_say_what_happened(kernel):
    kernel.run("import grader, jax\n%load_ext grader")
    kernel.run("def jit_pytree_sum(values):\n    while True:\n        pass")
    assert kernel.statuses('grader.check("jit_pytree_sum", timeout=1)') == ["timeout"]

    [unknown] = kernel.run('grader.check("jit_pytree_sun")')
    assert unknown["traceback"] == [unknown["evalue"]]
    assert "Did you mean jit_pytree_sum?" in unknown["evalue"]

    error, diagnosis = kernel.run("jax.jit(lambda x, flag: x if flag else -x)(1.0, True)")
    assert error["ename"] == "TracerBoolConversionError"
    assert diagnosis["data"]["text/plain"].startswith("python-branch (argument flag)")
    assert [output["ename"] for output in kernel.run("1 / 0")] == ["ZeroDivisionError"]
