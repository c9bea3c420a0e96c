"""init, list, hint and reset."""

import json
import shutil

import pytest


def test_init_lays_out_every_starter(cli, course, tmp_path):
    outcome = cli("init", "Mes réponses")
    assert outcome.code == 0
    assert 'grader check "Mes réponses"' in outcome.out
    for task in course.tasks.values():
        assert (tmp_path / "Mes réponses" / f"{task.id}.py").read_text("utf-8") == task.starter


def test_init_again_keeps_edits_and_restores_what_is_missing(cli, work, course, monkeypatch):
    (work / "window_at.py").write_text("mine")
    (work / "unpack_rows.py").unlink()
    monkeypatch.chdir(work)
    assert "Wrote 1 file" in cli("init").out
    assert (work / "window_at.py").read_text() == "mine"
    assert (work / "unpack_rows.py").read_text("utf-8") == course.task("unpack_rows").starter
    assert not (work / "work").exists()


def test_list_as_json(cli, course):
    listed = cli("list", "--json").json
    assert listed["format"] == 1
    assert [row["id"] for row in listed["exercises"]] == list(course.tasks)
    row = next(row for row in listed["exercises"] if row["id"] == "jit_pytree_sum")
    assert (row["lesson"], row["status"], row["score"]) == ("pytrees", "not_attempted", 0)


def test_list_without_a_workspace_says_how_to_start(cli, course):
    outcome = cli("list")
    assert outcome.code == 0
    assert f"0 of {len(course.tasks)} exercises passed. Start with: grader init" in outcome.words


def test_hints_come_one_at_a_time_and_then_stop(cli, work, course):
    total = len(course.task("window_at").hints)
    outcomes = [cli("hint", "window_at") for _ in range(total + 1)]
    assert [o.out.count(f" of {total}\n") for o in outcomes] == [*range(1, total + 1), total]
    assert "grader hint window_at" in outcomes[0].out
    assert "no more hints" in outcomes[-1].out


def test_the_first_hint_needs_no_workspace(cli, tmp_path):
    outcome = cli("hint", "window_at")
    assert (outcome.code, "Hint 1 of" in outcome.out, "Hint 2" in outcome.out) == (0, True, False)
    assert "grader init" in outcome.out
    assert list(tmp_path.iterdir()) == []


def test_reset_keeps_every_version(cli, work, course, tmp_path):
    backups = {}
    for version in (b"first \xe9", b"second"):
        (work / "window_at.py").write_bytes(version)
        backups[version] = cli("reset", "window_at").out.split("kept in ")[1].rstrip(".\n")
    assert all((tmp_path / path).read_bytes() == version for version, path in backups.items())
    assert (work / "window_at.py").read_text("utf-8") == course.task("window_at").starter
    assert "kept in" not in cli("reset", "window_at").out
    assert cli("check", "--json").json["exercises"] == []  # A backup is not an answer.


@pytest.mark.parametrize(
    "record", ["", "[]", '{"format": 1, "score": "six", "hints_shown": null}', '{"format": "x"}']
)
def test_damaged_progress_starts_afresh(cli, work, record):
    (work / ".grader/progress/window_at.json").write_text(record)
    assert cli("list").code == 0
    assert "Hint 1 of" in cli("hint", "window_at").out


def test_progress_from_a_newer_grader_is_left_alone(cli, work):
    path = work / ".grader/progress/window_at.json"
    path.write_text('{"format": 2}')
    outcome = cli("hint", "window_at")
    assert (outcome.code, "newer grader" in outcome.err) == (2, True)
    assert json.loads(path.read_text()) == {"format": 2}


def test_another_course_may_be_named_before_or_after_the_command(cli, course, tmp_path):
    shutil.copytree(course.root / "exercises/window_at", tmp_path / "other/exercises/window_at")
    (tmp_path / "other/_toc.yml").write_text("root: index\n")
    for arguments in (("--course", "other", "list"), ("list", "--course", "other")):
        [row] = cli(*arguments, "--json").json["exercises"]
        assert (row["id"], row["lesson"]) == ("window_at", None)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("init taken.txt", "is a file"),
        ("init taken.txt/below", "taken.txt"),
        ("hint windowat", "Did you mean window_at?"),
        ("hint", "Missing argument"),
        ("reset window_at", "grader init"),
        ("list --course .", "is not a course"),
        ("check", "grader init"),
        ("check nowhere.py", "no file or folder called nowhere.py"),
        ("check taken.txt --json", "give a .py file"),
        ("check . -e nope", "no exercise called 'nope'"),
        ("check . --seed -1", "--seed"),
        ("check . --timeout 0", "--timeout"),
        ("check . --timeout nan", "--timeout"),
        ("check . --backend abacus", "--backend"),
    ],
)
def test_an_unusable_request_exits_2_with_a_reason(cli, tmp_path, arguments, words):
    (tmp_path / "taken.txt").write_text("")
    outcome = cli(*arguments.split())
    assert (outcome.code, outcome.out) == (2, "")
    assert words in outcome.err
    assert "has a fault" not in outcome.err


def test_a_hint_keeps_its_backticks_where_there_is_no_colour_to_mark_code(cli):
    assert "`with grader.observe():`" in cli("hint", "fade_to_grey").out
