"""What the tests of the sandbox, the wheel and the Gradescope zip share."""

import json
import os
import shutil
import stat
import subprocess
import sys
import uuid
from pathlib import Path

import pytest

from grader.runner.sandbox import missing_protections

HERE = Path(__file__).parent
needs_sandbox = pytest.mark.skipif(
    bool(missing_protections()), reason=" ".join(missing_protections())
)


def open_to_other_users(*folders):
    """The start of a command, for root, under which any user can reach Python and `folders`.

    Python is often in root's home. In a mount namespace of the command's own, each closed folder
    on the way is replaced by an open one that holds only what is asked for.
    """
    if os.geteuid() != 0 or not shutil.which("bwrap"):
        pytest.skip("needs root and bubblewrap to run as another user")
    wanted = sorted({Path(path).resolve() for path in (sys.base_prefix, sys.prefix, *folders)})
    closed = {p for path in wanted for p in path.parents if not p.stat().st_mode & stat.S_IXOTH}
    command = ["bwrap", "--die-with-parent", "--dev-bind", "/", "/"]
    for folder in sorted(closed):
        command += ["--tmpfs", folder]
    for path in wanted:
        command += ["--dir", path.parent, "--bind", path, path]
    return command


def trial_run(folder, *arguments, prefix=(), **variables):
    secret = uuid.uuid4().hex
    command = [*prefix, sys.executable, "-P", HERE / "trial_run.py", folder, secret, *arguments]
    environment = os.environ | {"CLASS_TOKEN": secret, **variables}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def assert_confined(report):
    from tests.runner.attempts import FORBIDDEN, NEEDED

    forbidden, needed = ([attempt.__name__ for attempt in kind] for kind in (FORBIDDEN, NEEDED))
    assert report["free"] == dict.fromkeys(forbidden + needed, "done")
    assert report["confined"] == dict.fromkeys(forbidden, "refused") | dict.fromkeys(needed, "done")
