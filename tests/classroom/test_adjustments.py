"""Scores, comments, extensions, excusals and late penalties."""

from datetime import date, datetime
from pathlib import Path

import openpyxl
import pytest

from grader.classroom.tables.adjustments import read_adjustments
from grader.classroom.tables.table import TableFile
from grader.course.deadlines import days_late, parse_time
from grader.errors import RequestError
from tests.classroom.handing_in import EAGER, RIGHT, attention, filled, rows, totals, write
from tests.fixtures.tiny import add_exercise

OUT, CLASS = Path("out"), Path("class")
WEEK = "format: 1\ntitle: Week 1\nexercises: [double]\ndue: 2027-01-10 17:00\nlate_penalty: {}\n"
TIMES = ["10 January 2027, 5:00 PM", "10 January 2027, 5:01 PM", "13 January 2027, 9:00 AM"]
SHEET = "Identifier,Full name,Email,Grade,Maximum Grade,Last modified (submission)\n" + "".join(
    f'Participant {n},Student {n},s{n}@example.edu,,10,"Sunday, {time}"\n'
    for n, time in enumerate(TIMES, 1)
)


@pytest.mark.parametrize(
    ("penalty", "scores"), [("{per_day: 10}", ["10", "9", "7"]), ("{flat: 20%}", ["10", "8", "8"])]
)
def test_lateness_by_the_worksheets_times_and_an_extension(grade_here, penalty, scores):
    write(CLASS, {f"Student {n}_{n}_assignsubmission_file/a.py": RIGHT for n in (1, 2, 3)})
    write(Path(), {"week.yml": WEEK.format(penalty), "sheet.csv": SHEET})
    options = ("--assignment", "week.yml", "--gradebook", "sheet.csv")
    grade_here(*options)
    assert filled(OUT, "Grade") == scores
    assert "2027-01-13 09:00, and due 2027-01-10 17:00: 3 days late" in (
        OUT / "feedback/3.html"
    ).read_text("utf-8")
    write(Path(), {"mine.csv": "student_id,due\ns3@example.edu,13 Jan 2027\n"})
    outcome = grade_here(*options, "--adjustments", "mine.csv")
    assert f"from {scores[2]} to 10: a change in the late penalty." in outcome.out
    assert [row["late"] for row in rows(OUT / "students.csv").values()] == ["no", "yes", "no"]


@pytest.mark.parametrize(("penalty", "score"), [("{per_day: 10}", "10"), ("{flat: 20}", "8")])
def test_a_download_without_times_says_so(grade_here, penalty, score):
    write(CLASS, {"a_1_5_a.py": RIGHT, "b_LATE_2_6_a.py": RIGHT})
    write(Path(), {"week.yml": WEEK.format(penalty)})
    outcome = grade_here("--assignment", "week.yml")
    assert totals(OUT) == {"1": "10", "2": score}
    assert "no time of hand-in for 2 of 2 students" in outcome.out
    assert attention(outcome).keys() == {"2"}


def test_adjustments_hold_through_regrades_and_show_in_the_feedback(grade_here, doubling):
    add_exercise(doubling.root, "twice")
    write(CLASS, {f"{name}_{n}_{n}_a.py": EAGER for n, name in enumerate("abcd", 1)})
    table = (
        "student_id,exercise,score,excused,comment\n1,double,9,,<i>Well</i> argued\n2,,15,,\n"
        "3,twice,,yes,\n4,,,x,\n5,,12,,Oral\n99,,1,,\n"
    )
    book = "Student,ID,Week (5)\n" + "".join(f"{n},{id},\n" for id, n in enumerate("ABCDE", 1))
    write(Path(), {"mine.csv": table, "export.csv": book})
    outcome = grade_here("--adjustments", "mine.csv", "--gradebook", "export.csv")
    assert filled(OUT, "Week (5)") == ["9", "15", "8", "EX", "12"]
    assert "Row 7 of the adjustments is not applied: '99'" in outcome.out
    page = (OUT / "feedback/1.html").read_text("utf-8")
    assert "&lt;i&gt;Well&lt;/i&gt; argued" in page and "<b>9</b> of 20" in page

    write(Path(), {"mine.csv": table.replace("15", "16")})
    assert "from 15 to 16: an adjustment." in grade_here("--seed", 3).out
    Path("mine.csv").unlink()
    assert "its last copy was used" in grade_here().out
    assert totals(OUT) == {"1": "9", "2": "16", "3": "8", "4": "", "5": "12"}


def test_workbooks(grade_here):
    tables = {
        "export.xlsx": [
            ["Student", "ID", "Week (5)"],
            ["Points Possible", None, 5],
            ["A", 1],
            ["B", 2],
        ],
        "mine.xlsx": [["Week 1"], [], ["Student ID", "Score", "Due"], [2, 7.5, date(2027, 1, 3)]],
    }
    for name, cells in tables.items():
        book = openpyxl.Workbook()
        for row in cells:
            book.active.append(row)
        book.save(name)
    write(CLASS, {"a_1_5_a.py": RIGHT, "b_2_6_a.py": RIGHT})
    grade_here("--gradebook", "export.xlsx", "--adjustments", "mine.xlsx")
    assert filled(OUT, "Week (5)") == ["5", "5", "3.75"]
    assert "until 2027-01-03 23:59" in (OUT / "feedback/2.html").read_text("utf-8")


@pytest.fixture
def read(tmp_path, doubling):
    def read(text):
        write(tmp_path, {"mine.csv": text})
        return read_adjustments(TableFile(tmp_path / "mine.csv"), [doubling.task("double")])

    return read


@pytest.mark.parametrize(
    "text",
    [
        "student_id,exercise,score,due\n7,double,7.5,2027-01-13\n",
        "Changes\n;;;\nStudent ID;Exercise;SCORE;Due\n\n7,00;Double;7,5;13.01.2027\n;;;\n",
        "\ufeffdue\tscore\tstudent_id\texercise\tName\n1/13/2027\t7.50\t7\tDOUBLE\tA\n",
    ],
)
def test_a_table_as_people_type_it(read, text):
    [found] = read(text)
    assert (found.student_id, found.exercise, found.score) == ("7", "double", 7.5)
    assert found.due == datetime(2027, 1, 13, 23, 59)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("id,score\n1,2\n", "a column called student_id"),
        ("student_id,scroe\n1,2\n", "a column called 'scroe'"),
        ("student_id,score\n1,+2\n", "row 2: `score` must be the new number of points"),
        ("student_id,score\n1,50%\n", "must be the new number"),
        ("student_id,score\n1,7,5\n2,3\n3,3\n", "more cells than there are headers"),
        ("student_id,due\n1,03/04/2027\n", "could be more than one day"),
        ("student_id,due\n1,March 4\n", "could be more than one day"),
        ("student_id,due\n1,soon\n", "is not a date"),
        ("student_id,excused\n1,maybe\n", "yes or no"),
        ("student_id,excused,score\n1,yes,3\n", "both excuses and gives a score"),
        ("student_id,exercise,score\n1,triple,3\n", "which has double"),
        ("student_id,score\n,3\n", "no student_id"),
    ],
)
def test_a_doubtful_table_names_the_cause(read, text, words):
    with pytest.raises(RequestError, match=words.replace("+", r"\+")):
        read(text)


def test_rows_that_disagree_stop_the_run(grade_here):
    write(Path(), {"class/a.py": RIGHT, "mine.csv": "student_id,score\na,3\nA,4\n"})
    assert "rows 2 and 3 disagree" in grade_here("--adjustments", "mine.csv").err


@pytest.mark.parametrize(
    ("handed_in", "due", "days"),
    [
        ("2027-01-10 23:59:59", "2027-01-10", 0),
        ("2027-01-11 00:00", "2027-01-10", 1),
        ("2027-01-11 17:00", "10 Jan 2027 5pm", 1),
        ("2027-01-11 17:01", "10 Jan 2027 5pm", 2),
        ("2027-01-10T16:30Z", "2027-01-10T17:00+01:00", 1),
        ("2027-01-09 16:30", "2027-01-10T17:00+01:00", 0),
    ],
)
def test_each_started_day_counts(handed_in, due, days):
    assert days_late(parse_time(handed_in), parse_time(due)) == days


def test_excusing_a_student_is_the_only_cause_given_for_the_change(grade_here):
    write(CLASS, {"a.py": RIGHT, "b.py": EAGER})
    grade_here()
    write(Path(), {"mine.csv": "student_id,excused\na,yes\n"})
    assert "a: from 10 to excused: an adjustment." in grade_here("--adjustments", "mine.csv").out
