"""Someone who follows a worked example of the manual, step by step."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from grader.runner.sandbox import missing_protections

DOCS = Path(__file__).parents[2] / "docs"
STEP = re.compile(
    r"^(?:Save this as|Make this change in) `(?P<path>[^`]+)`:$"
    r"|^In every file under `(?P<folder>[^`]+)`, replace `(?P<old>[^`]+)` with\s`(?P<new>[^`]+)`"
    r"|^```(?P<language>\w+)\n(?P<body>.*?)^```$",
    re.MULTILINE | re.DOTALL,
)
# These differ from run to run, or from machine to machine.
VARYING = re.compile(r"JAX [\d.]+ on .*seed \d+.*|\d+ ms|\d{4}-\d\d-\d\d \d\d:\d\d")


class Reader:
    def __init__(self, folder, package):
        """`package` is the folder from which their Python imports the grader."""
        self.folder, self.package, self.said = folder, package, []

    def follows(self, page):
        path = None
        for step in STEP.finditer((DOCS / page).read_text("utf-8")):
            if step["path"]:
                path = self.folder / step["path"]
            elif step["folder"]:
                for file in (self.folder / step["folder"]).rglob("*.py"):
                    file.write_text(file.read_text().replace(step["old"], step["new"]))
            elif step["language"] == "sh":
                for line in step["body"].splitlines():
                    self.types(line)
            elif step["language"] == "console":
                self._compares(step["body"])
            elif step["language"] == "diff":
                self._changes(path, step["body"])
            elif step["language"] != "bash":
                path.parent.mkdir(exist_ok=True)
                path.write_text(step["body"])

    def types(self, line, *, must_succeed=True):
        """Returns what was printed, on one line."""
        command, *words = shlex.split(line)
        if command == "cd":
            self.folder = (self.folder / words[0]).resolve()
            return ""
        if command == "cat":
            return (self.folder / words[0]).read_text("utf-8")
        if words[0] == "grade" and missing_protections():
            words.append("--no-sandbox")
        done = subprocess.run(
            [sys.executable, *{"grader": ["-m", "grader"], "python": []}[command], *words],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(self.package), "COLUMNS": "200"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        assert not (must_succeed and done.returncode), done.stdout
        self.said.append(" ".join(done.stdout.split()))
        return done.stdout

    def _compares(self, session):
        for part in re.split(r"(?m)^\$ ", session)[1:]:
            command, _, shown = part.partition("\n")
            printed = self.types(command, must_succeed=False)
            expected = ".*".join(re.escape(each.strip()) for each in _plain(shown).split("..."))
            matches = re.fullmatch(expected, _plain(printed))
            assert matches, f"`{command}` printed:\n{printed}\nbut the manual shows:\n{shown}"

    def _changes(self, path, diff):
        lines = diff.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
        assert path.read_text().count(old) == 1, old
        path.write_text(path.read_text().replace(old, new))


def _plain(text):
    return " ".join(VARYING.sub("*", text).split())
