import json
import os
import pty
import runpy
import shutil
import subprocess
import sys
import time
from pathlib import Path

import jax
import pytest

from grader.debugger.patches.files import Originals
from grader.debugger.patches.trials import Trials
from grader.debugger.scripts import UserProgram
from grader.errors import RequestError

pytestmark = pytest.mark.slow

WINDOW = """\
import jax, jax.numpy as jnp

@jax.jit
def window(x, start):
    return x[start : start + 2]  # Två värden.

print(window(jnp.arange(5.0), jnp.int32({start})))
"""


WRITES_A_FILE = """\
import jax
with open("runs.txt", "a") as runs:
    runs.write("x")
print(jax.jit(lambda x: x if x > 0 else -x)(-2.0))  # Två värden.
"""
HARMFUL = Path(__file__).parent / "harmful"


def explain(folder, *words, stdin=subprocess.DEVNULL):
    command = [sys.executable, "-m", "grader", "explain", *words]
    return subprocess.run(
        command, cwd=folder, stdin=stdin, capture_output=True, text=True, check=False
    )


def test_fix_keeps_the_files_encoding_line_ends_mode_and_old_text(tmp_path):
    script = tmp_path / "a b.py"
    before = f"# coding: latin-1\nimport jax.numpy as jnp\n{WRITES_A_FILE}".replace("\n", "\r\n")
    script.write_bytes(before.encode("latin-1"))
    script.chmod(0o755)
    (tmp_path / "a b.py.orig").write_text("An earlier copy.")
    told = " ".join(explain(tmp_path, "--fix", script.name).stdout.split())
    assert "results equal the original's with jit disabled" in told
    after = before.replace("x if x > 0 else -x", "jnp.where(x > 0, x, -x)")
    assert script.read_bytes() == after.encode("latin-1")
    assert os.access(script, os.X_OK)
    assert (tmp_path / "a b.py.orig").read_text() == "An earlier copy."
    assert (tmp_path / "a b.py.orig.1").read_bytes() == before.encode("latin-1")


@pytest.mark.parametrize(("answer", "safety"), [(None, "review"), ("n", "review"), ("y", "safe")])
def test_a_program_is_run_again_only_with_consent(answer, safety, tmp_path):
    (tmp_path / "logs.py").write_text(WRITES_A_FILE, encoding="utf-8")
    keyboard, terminal = pty.openpty()
    os.write(keyboard, f"{answer}\n".encode())
    stdin = terminal if answer else subprocess.DEVNULL
    done = explain(tmp_path, "--json", "--diff", "logs.py", stdin=stdin)
    os.close(keyboard)
    os.close(terminal)
    assert json.loads(done.stdout)["findings"][0]["patch_safety"] == safety
    assert ("Run it again?" in done.stderr) == bool(answer)
    assert ("untried" in done.stderr) == (answer != "y")
    assert ((tmp_path / "runs.txt").read_text() == "x") == (answer != "y")


def fixed(name, folder, *arguments):
    shutil.copy(HARMFUL / name, folder)
    (found,) = json.loads(explain(folder, "--json", "--fix", name, *arguments).stdout)["findings"]
    return found["patch_safety"], folder / name


@pytest.mark.parametrize(
    ("name", "safety"),
    [
        ("helper_changes_its_argument.py", None),
        ("effect_in_a_branch.py", None),
        ("counter_made_static.py", "review"),
    ],
)
def test_fix_leaves_alone_what_it_could_harm(name, safety, tmp_path):
    level, path = fixed(name, tmp_path, "2")
    assert (level, path.read_bytes()) == (safety, (HARMFUL / name).read_bytes())


def test_a_guarded_division_keeps_its_gradient(tmp_path):
    ratio = runpy.run_path(str(fixed("guarded_division.py", tmp_path)[1]))["ratio"]
    assert jax.jit(jax.value_and_grad(ratio))(0.0) == (1, 0)
    assert jax.grad(lambda x: jax.vmap(ratio)(x).sum())(jax.numpy.zeros(1)) == 0


def test_a_window_is_cut_short_at_the_end(tmp_path):
    next_three = runpy.run_path(str(fixed("window_past_the_end.py", tmp_path)[1]))["next_three"]
    sales = jax.numpy.arange(10.0)
    assert [next_three(sales, day) for day in (9, -5, -1, 12)] == [9, 18, 0, 0]


def test_a_patch_that_runs_but_changes_the_result_is_not_offered(tmp_path):
    (tmp_path / "past.py").write_text(WINDOW.format(start=4), encoding="utf-8")
    done = explain(tmp_path, "--json", "--diff", "--rerun", "past.py")
    assert [each["patch"] for each in json.loads(done.stdout)["findings"]] == [None]


def test_diff_mends_one_error_behind_another_in_a_module_and_writes_nothing(tmp_path):
    (tmp_path / "app").mkdir()
    source = (
        "import jax, numpy as np\n@jax.jit\ndef f(x):\n    y = np.sin(x)\n    return max(y, 0.5)\n"
    )
    (tmp_path / "app" / "maths.py").write_text(source)
    (tmp_path / "app" / "__main__.py").write_text("from .maths import f\nprint(f(1.0))\n")
    done = explain(tmp_path, "--json", "--diff", "--rerun", "-m", "app")
    (found,) = json.loads(done.stdout)["findings"]
    assert found["patch"].startswith("--- a/app/maths.py\n")
    assert "+    y = jnp.sin(x)\n+    return jnp.where(0.5 > y, 0.5, y)\n" in found["patch"]
    assert (tmp_path / "app" / "maths.py").read_text() == source


def test_a_file_that_changed_meanwhile_is_left_alone(tmp_path):
    script = tmp_path / "model.py"
    script.write_text("x = 1\n")
    originals = Originals(started=time.time() + 60)
    patched = {str(script): originals.text(str(script), {}) + "y = 2\n"}
    script.write_text("x = 3\n")
    with pytest.raises(RequestError, match="changed while"):
        originals.write(patched)
    assert script.read_text() == "x = 3\n"


def test_an_endless_trial_is_stopped(tmp_path):
    (script := tmp_path / "endless.py").write_text("while True: pass\n")
    trials = Trials(UserProgram(str(script)), time.time(), os.environ)
    trials.limit = 1
    assert (trials.run({}), trials.ran_out_of_time) == (None, True)
