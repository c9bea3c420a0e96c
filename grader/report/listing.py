"""The course's exercises, with progress, as terminal text."""

from collections.abc import Sequence
from typing import Any

from grader.course.catalog import Course
from grader.report.terminal import Terminal
from grader.words import count

_MARKS = {"passed": ("✓", "green"), "not_attempted": ("·", "dim")}


def print_listing(terminal: Terminal, course: Course, rows: Sequence[dict[str, Any]]) -> None:
    width = max((len(row["id"]) for row in rows), default=0)
    heading = None
    for row in rows:
        lesson = course.tasks[row["id"]].lesson
        title = f"{lesson.number or ''} {lesson.title}".strip() if lesson else "In no lesson"
        if title != heading:
            terminal.line((heading := title, "bold"))
        score = f"{row['score']:g}/{row['max_score']:g}"
        terminal.line(
            _MARKS.get(row["status"], ("✗", "red")),
            f" {row['id']:<{width}} {score:>7}  ",
            (row["difficulty"], "dim"),
            indent=2,
        )
    passed = sum(row["status"] == "passed" for row in rows)
    terminal.line()
    terminal.line(f"{passed} of {count(len(rows), 'exercise')} passed.")
