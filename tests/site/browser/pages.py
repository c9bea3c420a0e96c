"""A running `grader serve`, and an exercise as a learner handles it."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]
SITE = ROOT / "_build" / "html"
LESSON = "book/tracing/pytrees.html"
SUM = "jit_pytree_sum"
RIGHT = "import jax\n\n@jax.jit\ndef jit_pytree_sum(v):\n    return v.sum()\n"
WRONG = "import jax\n\ndef jit_pytree_sum(v):\n    return jax.jit(lambda u: u.sum())(v)\n"
ENDLESS = "def jit_pytree_sum(v):\n    while True: pass\n"


class Served:
    def __init__(self, folder, course, *options):
        self.folder, self.work = folder, folder / "work"
        self._command = [sys.executable, "-m", "grader", "--course", str(course)]
        self._options = ["--timeout", "4", *options]
        self.grader("init")
        self.start(0)

    def grader(self, *arguments):
        command = [*self._command, *arguments]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def start(self, port):
        command = [*self._command, "serve", "--no-browser", "--port", str(port), *self._options]
        with (self.folder / "stderr.txt").open("a") as errors:
            self.process = subprocess.Popen(
                command, cwd=self.folder, stdout=subprocess.PIPE, stderr=errors, text=True
            )
        for line in self.process.stdout:
            if found := re.search(r"(http://127.0.0.1:(\d+))/\?token=(\w+)", line):
                self.origin, self.port, self.token = found[1], int(found[2]), found[3]
                return
        raise AssertionError(f"The server did not start:\n{self.errors}")

    @property
    def errors(self):
        return (self.folder / "stderr.txt").read_text()

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        try:
            self.process.communicate(timeout=60)
        finally:
            self.process.kill()
        return self.process.returncode

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        if self.process.returncode is None:
            self.stop()


class Exercise:
    def __init__(self, page, name=SUM):
        self.page, self.root = page, page.locator(f".exercise#{name}")
        self.editor = self.root.locator(
            ".workbench:not([inert]) .answer :is(.cm-content, textarea)"
        )
        self.result, self.notice = self.root.locator(".result"), self.root.locator(".notice")
        self.status = self.root.locator(".footer .aside").first

    def write(self, text):
        write_in(self.editor, text)

    def press(self, label):
        self.root.get_by_role("button", name=label, exact=True).click()


def write_in(editor, text):
    editor.click()
    editor.press("Control+a")
    editor.page.keyboard.insert_text(text)


def store_format_1(page, site, scope):
    """What the pages of that release left in the browser."""
    stored = json.loads((ROOT / "tests/fixtures/format1/browser.json").read_text())[site]
    for key, value in stored.items():
        page.evaluate("pair => localStorage.setItem(...pair)", [f"jax-course:{scope}:{key}", value])
