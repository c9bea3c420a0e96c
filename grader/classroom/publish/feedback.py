"""What a student gets back. It holds no seed, no private case and nothing of anyone else."""

import re
import textwrap
from collections.abc import Iterator

from grader.classroom.grade.working import Grade
from grader.classroom.publish.links import Links
from grader.classroom.publish.overview import notes_of
from grader.course.deadlines import shown_time
from grader.judge.results import Result
from grader.rendering.html import render
from grader.report.problem_view import view_of_problem
from grader.report.result_text import MARKS, VERDICTS, printed_lines
from grader.words import plain_number, shorten

# "Not yet" suits practice, not work that has been handed in.
_VERDICTS = VERDICTS | {"failed": "not passed"}
_CHECKS = {"passed": "Passed", "failed": "Failed", "skipped": "Not checked"}
# A comment that is no whole sentence would run into the grader's words after it.
_ENDED = re.compile(r"[.!?…。]\W*$")
_TEXT_WIDTH = 86


def feedback_page(grade: Grade, title: str, links: Links, notice: str = "") -> str:
    return render(
        "classroom/feedback.html",
        grade=grade,
        title=title,
        points=_points(grade),
        links=links,
        who=_who(grade),
        notices=[each for each in (notice, grade.reason, *notes_of(grade)) if each],
        comments=comments_on(grade),
        verdicts=_VERDICTS,
        spoken=_CHECKS,
        marks=MARKS,
        number=plain_number,
        printed_lines=printed_lines,
        view=view_of_problem,
    )


def feedback_text(grade: Grade, title: str, notice: str = "") -> list[str]:
    """The page as lines of plain text."""
    paragraphs = [f"{title}: feedback for {_who(grade)}"]
    paragraphs += filter(None, [notice, grade.reason, *notes_of(grade), *comments_on(grade)])
    paragraphs += ["", "How the total is worked out"]
    for step in grade.working:
        points = "" if step.points is None else f" [{step.points:+g}]"
        paragraphs.append(f"- {step.exercise}{': ' * bool(step.exercise)}{step.text}{points}")
    if grade.total is not None:
        paragraphs.append(f"Total: {plain_number(grade.total)} of {plain_number(_points(grade))}")
    paragraphs += filter(None, [grade.in_gradebook])
    for result in grade.results:
        if result.status != "not_attempted":
            paragraphs += ["", *_result_paragraphs(result)]
    lines = (line for paragraph in paragraphs for line in paragraph.splitlines() or [""])
    return [
        re.sub(r"[\x00-\x1f]", " ", part)
        for line in lines
        for part in textwrap.wrap(line, _TEXT_WIDTH, subsequent_indent="    ") or [""]
    ]


def _result_paragraphs(result: Result) -> Iterator[str]:
    yield f"{result.task.id} in {result.origin}: {_VERDICTS[result.status]}"
    for check in result.checks:
        if result.status == "error" and check.status != "failed":
            continue
        yield f"- {_CHECKS[check.status]}: {check.label}"
        problem = check.problem
        if problem:
            place = problem.location
            if place:
                yield f"    {place.file}, line {place.line}"
            yield textwrap.indent(problem.message, "    ")
            if problem.advice:
                yield f"    Try: {problem.advice}"
    yield from result.notes


def feedback_comment(grade: Grade) -> str:
    """The page in brief, for a gradebook's column of comments."""
    comments = (text if _ENDED.search(text) else f"{text}." for text in comments_on(grade))
    parts = [*comments, *adjustment_sentences(grade), grade.reason]
    for result in grade.results if not grade.reason else ():
        score = grade.scores[result.task.id]
        if score is not None:
            problem = result.first_failure and result.first_failure.problem
            share = f"{plain_number(score)} of {plain_number(result.task.points)}"
            parts.append(f"{result.task.id}: {_VERDICTS[result.status]}, {share}.")
            parts.append(shorten(problem.message, 300) if problem else "")
    return " ".join(" ".join(parts).replace("`", "").split())


def comments_on(grade: Grade) -> list[str]:
    """Return the instructor's comments on a student's work."""
    rows = (row for row in grade.student.adjustments if row.comment)
    return [f"On {row.exercise}: {row.comment}" if row.exercise else row.comment for row in rows]


def adjustment_sentences(grade: Grade) -> list[str]:
    """All that makes a total differ from the sum of what the answers earn."""
    sentences = []
    for row in grade.student.adjustments:
        about = f"`{row.exercise}`" if row.exercise else "this assignment"
        if row.score is not None:
            sentences.append(f"Your instructor set the score of {about} to {row.score:g}.")
        if row.excused:
            rest = " The other exercises count for its points." if row.exercise else ""
            sentences.append(f"You are excused from {about}.{rest}")
        if row.due:
            sentences.append(f"You have an extension of {about} until {shown_time(row.due)}.")
    for exercise, percent in grade.penalties.items():
        sentences.append(f"`{exercise}` was late: {percent:g}% of its score is taken off.")
    return list(dict.fromkeys(sentences))


def _who(grade: Grade) -> str:
    student = grade.student
    return student.name if student.name == student.id else f"{student.name} ({student.id})"


def _points(grade: Grade) -> float:
    return sum(task.points for task in grade.tasks)
