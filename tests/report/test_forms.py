"""A verdict says the same as text, HTML and JSON."""

import html
import re

import pytest

from grader.judge.results import Report
from grader.report.result_html import report_html
from grader.report.result_json import report_json
from grader.report.result_text import report_text

RAISES = """\
def rms_level(samples):
    print("<img src=x>")
    raise ValueError("<script>no</script>")
"""


@pytest.fixture(scope="module")
def report(grade):
    results = [grade(RAISES, "rms_level")]
    return Report("0.10.2", "cpu", "cpu", backend_note="", seed=7, results=results)


def test_each_form_gives_the_score_the_line_and_the_error(report):
    [exercise] = report_json(report)["exercises"]
    [failed] = [check for check in exercise["checks"] if check["status"] == "failed"]
    assert (exercise["score"], failed["file"], failed["line"]) == (0, "answer.py", 3)
    assert "<script>no</script>" in failed["message"]

    page = html.unescape(re.sub(r"<[^>]*>", "", report_html(report)))
    for text, line in [(report_text(report), "answer.py:3"), (page, "answer.py, line 3")]:
        for words in ("0 of 10 points", line, "<script>no</script>", "<img src=x>", "seed 7"):
            assert words in text


def test_what_an_answer_wrote_is_no_markup(report):
    assert not re.search("<script>no|<img", report_html(report))
