"""A lesson's source as a list of blocks: prose, code, questions and exercises."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from grader.course.documents import parse_mapping
from grader.course.myst import Fence, read_page
from grader.errors import CourseError
from grader.words import listing

_OPTION = re.compile(r"^[-*] \[([ xX])\] (.+)$", re.MULTILINE)
_YES_OR_NO = ("retraces", "runs", "static")
_BLOCKS = ("code-cell", "exercise", "predict")
# Set where lessons are tested: a cell that does not fail as it says is then an error.
STRICT_VARIABLE = "GRADER_STRICT"
NOTES = (
    *("note", "tip", "hint", "warning", "caution", "danger", "error", "attention", "important"),
    *("seealso", "admonition", "dropdown"),
)
LISTINGS = ("code", "code-block")


@dataclass(frozen=True)
class Prose:
    text: str  # MyST, which may hold notes and listings


@dataclass(frozen=True)
class Code:
    source: str
    tags: tuple[str, ...] = ()
    options: dict[str, Any] = field(default_factory=dict)  # other than the tags

    @property
    def is_claim(self) -> bool:
        """Whether this is a hidden cell, which checks what the lesson says."""
        return "remove-cell" in self.tags


@dataclass(frozen=True)
class Question:
    check: str  # prints, retraces, runs, or static NAME
    prompt: str
    code: str
    options: tuple[str, ...]
    key: int
    reason: str
    # Only the questions of a review have these.
    lesson: str = ""  # The id of the lesson that teaches the answer.
    mistakes: tuple[str, ...] = ()  # Rules and kinds of finding whose failure brings it forward.
    is_for_placement: bool = False


@dataclass(frozen=True)
class ExerciseBlock:
    id: str


Block = Prose | Code | Question | ExerciseBlock


def has_blocks(text: str) -> bool:
    """A page with none is plain MyST, and gets no notebook."""
    fences = read_page(text).fences
    return any(f.name in _BLOCKS or (f.name in NOTES and has_blocks(f.body)) for f in fences)


def parse_lesson(text: str, path: object) -> list[Block]:
    """Split a lesson into its prose, cells, questions and exercises.

    Only what a notebook can show too is allowed, so that no raw MyST reaches one.
    """
    page = read_page(text)
    blocks: list[Block] = []
    position = page.start
    for fence in page.fences:
        where = f"{path}, line {fence.lines.start + 1}"
        _require_allowed(fence, page.lines[fence.lines.start].strip(), where)
        if fence.name in _BLOCKS:
            blocks += [*_prose(page.text(position, fence.lines.start)), _block(fence, where)]
            position = fence.lines.stop
    return blocks + _prose(page.text(position))


def _require_allowed(fence: Fence, opening: str, where: str) -> None:
    known = (*_BLOCKS, *LISTINGS, *NOTES)
    if not fence.is_closed and not fence.is_nested:
        raise CourseError(f"{where}: the block that starts with {opening} is never closed.")
    if fence.name and fence.name not in known and not fence.is_nested:
        raise CourseError(
            f"{where}: a lesson cannot use {{{fence.name}}}. It can use {listing(known)}."
        )
    holds_blocks = fence.name in NOTES and has_blocks(fence.body)
    if holds_blocks or (fence.name in _BLOCKS and fence.is_nested):
        raise CourseError(
            f"{where}: a cell, a question or an exercise cannot stand inside a note or a list."
        )


def _prose(text: str) -> list[Prose]:
    return [Prose(text.strip("\n"))] if text.strip() else []


def _block(fence: Fence, where: str) -> Block:
    if fence.name == "exercise":
        return ExerciseBlock(fence.argument)
    options = parse_mapping(fence.options, where) if fence.options.strip() else {}
    if fence.name == "predict":
        question = _question(fence.argument, fence.body, where)
        return _with_options(question, options, where)
    tags = options.pop("tags", None) or []
    names = re.findall(r"[^\s,]+", tags) if isinstance(tags, str) else tags
    if not isinstance(names, list):
        raise CourseError(f"{where}: write the tags as a list, such as `:tags: [hide-input]`.")
    # Jupyter Book takes `remove_cell` for `remove-cell`.
    spelt = (re.sub(r"^(hide|remove)_", r"\1-", str(name)) for name in names)
    return Code(fence.body.strip("\n"), tuple(dict.fromkeys(spelt)), options)


def _question(check: str, body: str, where: str) -> Question:
    page = read_page(body)
    code = next((fence for fence in page.fences if fence.argument == "python"), None)
    prompt, rest = (
        (page.text(0, code.lines.start), page.text(code.lines.stop)) if code else ("", "")
    )
    marks = list(_OPTION.finditer(rest))
    keys = [index for index, mark in enumerate(marks) if mark[1] != " "]
    reason = rest[marks[-1].end() :].strip() if marks else ""
    if not code or len(marks) < 2 or len(keys) != 1 or not reason or not prompt.strip():
        raise CourseError(
            f"{where}: a question needs its wording, a ```python block, two or more `- [ ]` "
            "options of which one is `- [x]`, and then the reason."
        )
    if not re.fullmatch(r"prints|retraces|runs|static \w+", check):
        raise CourseError(f"{where}: write {{predict}} prints, retraces, runs or static NAME.")
    options = tuple(mark[2].strip() for mark in marks)
    verdicts = sorted(re.split(r"\W", option)[0] for option in options)
    if check.split()[0] in _YES_OR_NO and verdicts != ["No", "Yes"]:
        raise CourseError(f"{where}: a `{check}` question has two options, Yes... and No...")
    if len(set(options)) < len(options):
        raise CourseError(f"{where}: two options of a question are the same.")
    return Question(check, prompt.strip(), code.body.rstrip("\n"), options, keys[0], reason)


def _with_options(question: Question, options: dict[str, Any], where: str) -> Question:
    unknown = options.keys() - {"lesson", "mistakes", "placement"}
    if unknown or (options and not options.get("lesson")):
        raise CourseError(
            f"{where}: a review's question takes `:lesson: ID`, and may add `:mistakes:` and "
            "`:placement: true`."
        )
    return replace(
        question,
        lesson=str(options.get("lesson", "")),
        mistakes=tuple(re.findall(r"[\w-]+", str(options.get("mistakes") or ""))),
        is_for_placement=bool(options.get("placement")),
    )
