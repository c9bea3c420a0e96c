"""What a student gets back. It holds no seed, no private case and nothing of anyone else."""

import re

from grader.report.class_links import Links
from grader.report.class_results import Sheet, plain_number
from grader.report.html import render
from grader.report.problem_view import view_of_problem
from grader.report.result_text import MARKS, VERDICTS, printed_lines
from grader.words import shorten

# "Not yet" suits practice, not work that has been handed in.
_VERDICTS = VERDICTS | {"failed": "not passed"}
# A comment that is no whole sentence would run into the grader's words after it.
_ENDED = re.compile(r"[.!?…。]\W*$")


def feedback_page(sheet: Sheet, title: str, links: Links) -> str:
    return render(
        "feedback.html",
        sheet=sheet,
        title=title,
        points=sum(task.points for task in sheet.tasks),
        links=links,
        who=sheet.name if sheet.name == sheet.id else f"{sheet.name} ({sheet.id})",
        left=[result.task.id for result in sheet.results if result.status == "not_attempted"],
        verdicts=_VERDICTS,
        marks=MARKS,
        number=plain_number,
        printed_lines=printed_lines,
        view=view_of_problem,
    )


def feedback_comment(sheet: Sheet) -> str:
    """The page in brief, for a gradebook's column of comments."""
    comments = (text if _ENDED.search(text) else f"{text}." for text in sheet.terms.comments)
    parts = [*comments, *sheet.terms.said, sheet.work.reason]
    for result in sheet.results if not sheet.work.reason else ():
        problem = result.first_failure and result.first_failure.problem
        score = f"{plain_number(result.score)} of {plain_number(result.task.points)}"
        parts.append(f"{result.task.id}: {_VERDICTS[result.status]}, {score}.")
        parts.append(shorten(problem.message, 300) if problem else "")
    return " ".join(" ".join(parts).replace("`", "").split())
