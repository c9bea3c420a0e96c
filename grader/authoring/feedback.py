"""Hold a wrong sample's feedback to the line and the kind that the sample states."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.course.documents import read_text
from grader.files import shown_path
from grader.submission.problem import Problem

# At the end of the line that it means, or alone on the line above.
_MARK = re.compile(r"(.*)# feedback: *([\w-]+)")


def stated_feedback(source: str) -> tuple[int, str] | None:
    for number, line in enumerate(source.splitlines(), 1):
        found = _MARK.match(line)
        if found:
            return number + (not found[1].strip()), found[2]
    return None


def given_feedback(check: str, problem: Problem) -> tuple[int, str]:
    return problem.location.line if problem.location else 0, problem.kind or problem.fault or check


def feedback_faults(path: Path, check: str, problems: Sequence[Problem]) -> Iterator[str]:
    stated = stated_feedback(read_text(path))
    for problem in problems:
        if stated and (given := given_feedback(check, problem)) != stated:
            yield (
                f"{shown_path(path)} should be told of {stated[1]} on line {stated[0]}, but is "
                f"told of {given[1]} on line {given[0]}: {problem.message} Mend the spec, or move "
                "the `# feedback:` mark if that line is the cause."
            )
            return
