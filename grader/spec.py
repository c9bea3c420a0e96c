"""What an exercise's `spec.py` imports: its cases, their ranges, and every rule."""

from grader.judge import rules
from grader.judge.cases import Case
from grader.judge.compare import agrees
from grader.judge.domain import Floats, Integers
from grader.judge.exercise import Exercise
from grader.judge.rules import *  # noqa: F403

__all__ = ["Case", "Exercise", "Floats", "Integers", "agrees"]
__all__ += rules.__all__
