"""Time a click on Check beside the warm runner, then watch the server's memory.

Run with: python benchmarks/page_speed.py (needs Chromium on the PATH)
"""

import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time

import psutil
from check_speed import ANSWER, EXERCISE, ROOT, seconds, warm_check
from playwright.sync_api import Page, sync_playwright

from grader.course.catalog import Course
from grader.runner.runner import Runner

ROUNDS, CHECKS = 15, 500
TARGET_MILLISECONDS, TARGET_MEGABYTES = 100, 5
# Timed in the page, up to the frame that shows the verdict. Each click has an edit to save first.
_CLICK = """(exercise) => new Promise((resolve, reject) => {
  setTimeout(() => reject(new Error("No passing verdict came within a minute.")), 60_000);
  const result = exercise.querySelector(".result > .verdict");
  const start = performance.now();
  const watcher = new MutationObserver(() => {
    if (!result.querySelector("[data-status=passed]")) return;
    watcher.disconnect();
    requestAnimationFrame(() => resolve(performance.now() - start));
  });
  watcher.observe(result, { childList: true });
  exercise.querySelector("button.primary").click();
})"""


def click_to_verdict(page: Page) -> float:
    exercise = page.locator(f".exercise#{EXERCISE}")
    exercise.locator(".workbench:not([inert]) .answer .cm-content").focus()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(f"{ANSWER.read_text()}# {time.time()}\n")
    return float(exercise.evaluate(_CLICK))


def measure(page: Page, server: psutil.Process, course: Course) -> bool:
    with Runner(keep_warm=True) as runner:
        pairs = []
        for _ in range(ROUNDS + 1):
            direct = 1000 * seconds(lambda: warm_check(course, runner))
            time.sleep(0.5)  # Each side's next worker is starting, and must not slow the other.
            pairs.append((direct, click_to_verdict(page)))
            time.sleep(0.5)
    direct, clicked = (statistics.median(side[1:]) for side in zip(*pairs, strict=True))
    print(f"warm runner {direct:.0f} ms; click to verdict {clicked:.0f} ms", end=" ")
    print(f"(target: within {TARGET_MILLISECONDS} ms)")
    held = []
    for _ in range(CHECKS):
        click_to_verdict(page)
        family = [server, *(child for child in server.children() if child.children())]
        held.append(sum(process.memory_info().rss for process in family) / 2**20)
    print(f"server memory after 1 check {held[0]:.1f} MB, after {CHECKS} {held[-1]:.1f} MB")
    return clicked - direct <= TARGET_MILLISECONDS and held[-1] - held[0] <= TARGET_MEGABYTES


def main() -> int:
    course, grader = Course(ROOT), [sys.executable, "-m", "grader", "--course", str(ROOT)]
    lesson = course.task(EXERCISE).lesson
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        subprocess.run([*grader, "init"], cwd=folder, check=True, stdout=subprocess.DEVNULL)
        command = [*grader, "serve", "--no-browser", "--port", "0"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout and lesson
            try:
                lines = (re.search(r"(http:\S+/)(\?token=\w+)", line) for line in server.stdout)
                origin, token = next(filter(None, lines)).groups()
                browser = playwright.chromium.launch(
                    executable_path=shutil.which("chromium")
                    or shutil.which("chromium-headless-shell")
                )
                page = browser.new_page()
                page.goto(f"{origin}course/{lesson.page}.html{token}")
                return 0 if measure(page, psutil.Process(server.pid), course) else 1
            finally:
                server.terminate()


if __name__ == "__main__":
    sys.exit(main())
