"""What a page without cells may hold: the course map and the playground."""

import itertools
from collections.abc import Callable

from grader.course.catalog import Course

_PLAYGROUND = """\
<p class="needs-python">The playground runs Python, which this copy of the site cannot. On your \
machine, run <code>grader serve</code>. In Colab, end a cell with <code>grader.show</code>.</p>

<div class="playground">

**Code**

```python
import jax
import jax.numpy as jnp


@jax.jit
def moving_average(prices, days):
    weights = jnp.ones(days) / days
    return jnp.convolve(prices, weights, mode="valid")
```

**Calls**, one on each line

```python
moving_average(jnp.arange(8.0), 3)
```

</div>"""


def _course_map(course: Course) -> str:
    lines = ['<p class="course-total"></p><div class="run-it continue"></div>', ""]
    lessons = (lesson for lesson in course.lessons if lesson.number or lesson.exercises)
    for part, members in itertools.groupby(lessons, key=lambda lesson: lesson.part):
        lines += [f"## {part}", "", "| Lesson | Exercises |", "|---|---|"]
        for lesson in members:
            exercises = "<br>".join(
                f'<span data-progress-of="{task.id}">`{task.id}` ({task.difficulty})</span>'
                for task in map(course.task, lesson.exercises)
            )
            number = f"{lesson.number}. " if lesson.number else ""
            lines.append(f"| {number}[](/{lesson.page}.md) | {exercises} |")
        lines.append("")
    return '<div class="course-map">\n\n' + "\n".join(lines) + "\n</div>"


# How each is written in a page's source, and the MyST that takes its place.
PANELS: dict[str, Callable[[Course], str]] = {
    "```{course-map}\n```": _course_map,
    "```{playground}\n```": lambda course: _PLAYGROUND,
}
