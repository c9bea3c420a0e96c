"""`grader check`: verdicts, exit codes, JSON and progress."""

import jax

NO_JIT = r"""def jit_pytree_sum(packed_inputs):
    print("[red]\x1b[2J")
    return packed_inputs.sum()
"""
BROKEN = "def window_at(:\n"


def progress(cli):
    rows = cli("list", "--json").json["exercises"]
    return {r["id"]: (r["status"], r["score"]) for r in rows if r["status"] != "not_attempted"}


def test_a_fresh_workspace_has_nothing_attempted(cli, work):
    outcome = cli("check")
    assert outcome.code == 1
    assert "Nothing in work is attempted yet" in outcome.words


def test_a_starter_that_is_asked_for_scores_nothing(cli, work):
    for arguments in (["-e", "window_at"], ["window_at"], [work / "window_at.py"]):
        outcome = cli("check", *arguments, "--json")
        [result] = outcome.json["exercises"]
        assert (outcome.code, result["status"], result["score"]) == (1, "not_attempted", 0)


def test_a_pass_is_shown_and_remembered_until_reset(cli, work, solution, course):
    (work / "jit_pytree_sum.py").write_text(solution("jit_pytree_sum"))
    outcome = cli("check", "--seed", 7)
    assert outcome.code == 0
    assert "jit_pytree_sum: passed, 10 of 10 points" in outcome.out
    assert f"JAX {jax.__version__} on cpu, seed 7" in outcome.out
    assert "Next: " in outcome.out
    assert progress(cli) == {"jit_pytree_sum": ("passed", 10)}

    (work / "copy.py").write_text(course.task("jit_pytree_sum").starter)
    assert cli("check", work / "copy.py").code == 1
    assert progress(cli) == {"jit_pytree_sum": ("passed", 10)}

    cli("reset", "jit_pytree_sum")
    assert progress(cli) == {}


def test_json_has_the_public_shape_and_a_seed_repeats_it(cli, tmp_path):
    (tmp_path / "mine.py").write_text(NO_JIT)
    outcome = cli("check", "mine.py", "--json", "--seed", 7)
    report = outcome.json
    assert (outcome.code, outcome.err) == (1, "")
    expected = {"format": 1, "jax": jax.__version__, "backend": "cpu", "seed": 7}
    assert report.items() >= expected.items()
    [result] = report["exercises"]
    assert (result["id"], result["status"], result["max_score"]) == ("jit_pytree_sum", "failed", 10)
    assert 0 < result["score"] < 10
    checks = [(c["name"], c["status"], c["hidden"], c["message"]) for c in result["checks"]]
    assert checks[:2] == [("examples", "passed", False, ""), ("hidden_cases", "passed", True, "")]
    assert checks[2][1] == "failed" and "jit" in checks[2][3]
    assert cli("check", "mine.py", "--json", "--seed", 7).json == report


def test_a_failure_shows_the_line_the_lesson_and_what_was_printed(cli, tmp_path):
    (tmp_path / "mine.py").write_text(NO_JIT.replace(".sum()", ".summ()"))
    outcome = cli("check", "mine.py")
    assert outcome.code == 1
    assert "mine.py:3   return packed_inputs.summ()" in outcome.out
    assert "Read: lesson" in outcome.out
    assert "[red]?[2J" in outcome.out  # neither markup nor a control code
    assert "Traceback" not in outcome.out + outcome.err


def test_one_bad_exercise_does_not_spoil_the_next(cli, work, solution):
    (work / "jit_pytree_sum.py").write_text("import os\ndef jit_pytree_sum(x): os._exit(0)")
    (work / "jit_tree_total.py").write_text("def jit_tree_total(x):\n  while True: pass")
    (work / "window_at.py").write_text(BROKEN)
    assert cli("check", "--timeout", 0.5, "-e", "jit_tree_total", "-e", "window_at").code == 1
    assert progress(cli) == {"jit_tree_total": ("timeout", 0), "window_at": ("error", 0)}

    (work / "window_at.py").write_text(solution("window_at"))
    outcome = cli("check", "-e", "jit_pytree_sum", "-e", "window_at", "-e", "window_at")
    assert outcome.code == 1
    assert "1 of 2 exercises passed, 10 of 20 points" in outcome.out
    assert progress(cli)["jit_pytree_sum"] == ("crashed", 0)


def test_a_file_outside_the_workspace_leaves_progress_alone(cli, work, monkeypatch):
    (work.parent / "friend.py").write_text(BROKEN)
    monkeypatch.chdir(work)
    assert cli("check", "../friend.py", "--json").json["exercises"][0]["status"] == "error"
    assert progress(cli) == {}


def test_a_verdict_is_shown_even_if_progress_cannot_be_saved(cli, work):
    (work / "window_at.py").write_text(BROKEN)
    (work / ".grader/progress/window_at.json").mkdir()
    [result] = cli("check", "--json").json["exercises"]
    assert result["status"] == "error"
    assert "could not be saved" in result["notes"][0]
