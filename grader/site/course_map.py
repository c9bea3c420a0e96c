"""A table of every lesson and its exercises, made from the contents."""

import itertools

from grader.course.catalog import Course

COURSE_MAP = "```{course-map}\n```"


def course_map(course: Course) -> str:
    lines = []
    lessons = (lesson for lesson in course.lessons if lesson.number or lesson.exercises)
    for part, members in itertools.groupby(lessons, key=lambda lesson: lesson.part):
        lines += [f"## {part}", "", "| Lesson | Exercises |", "|---|---|"]
        for lesson in members:
            tasks = map(course.task, lesson.exercises)
            exercises = "<br>".join(f"`{task.id}` ({task.difficulty})" for task in tasks)
            number = f"{lesson.number}. " if lesson.number else ""
            lines.append(f"| {number}[](/{lesson.page}.md) | {exercises} |")
        lines.append("")
    return "\n".join(lines)
