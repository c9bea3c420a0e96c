"""Run every page's examples, hidden claims and question keys in a real kernel."""

import builtins
import symtable
from pathlib import Path

import nbformat
import pytest

from grader.course.blocks import Code, Question, has_blocks, parse_lesson
from grader.errors import CourseError, LibraryError
from grader.site import pages
from grader.site.kernels import FailedCell, run_notebook

ROOT = Path(__file__).parents[2]
PAGES = [p for p in sorted(ROOT.glob("book/**/*.md")) if has_blocks(p.read_text(encoding="utf-8"))]
pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::ResourceWarning")


def run_page(text, libraries=()):
    cells = pages.all_code(parse_lesson(text, "page"), "book/page", libraries)
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    run_notebook(notebook, ROOT / "page.md", timeout=300)
    return notebook


@pytest.mark.lessons
@pytest.mark.parametrize("path", PAGES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_page_runs_and_its_claims_hold(path, course):
    text = path.read_text(encoding="utf-8")
    assert any(isinstance(b, Code) and b.is_claim for b in parse_lesson(text, path))
    libraries = course.libraries_of(path.relative_to(ROOT).with_suffix("").as_posix())
    try:
        cells = run_page(text, libraries).cells
    except FailedCell as error:
        # Beside an unlocked JAX a library may lag. With the lock, `grader build` would have failed.
        if error.error_name == LibraryError.__name__:
            pytest.skip(str(error))
        raise
    assert all(cell.execution_count for cell in cells)


def test_every_lesson_has_questions_a_picture_and_exercises(course):
    lessons = [lesson for lesson in course.lessons if lesson.number]
    assert len(lessons) >= 5
    for lesson in lessons:
        blocks = parse_lesson(lesson.path.read_text(encoding="utf-8"), lesson.path)
        assert sum(isinstance(block, Question) for block in blocks) >= 2, lesson.id
        assert any(
            "grader.show(" in b.source for b in blocks if isinstance(b, Code) and not b.is_claim
        )
        assert lesson.exercises, lesson.id


def test_every_exercise_is_shown_by_a_lesson(course):
    assert [task.id for task in course.tasks.values() if task.lesson is None] == []


def test_a_cell_that_fails_in_another_way_than_it_says_is_an_error():
    page = "```{code-cell}\n%%fails boolean-mask\nimport jax\njax.jit(lambda x: int(x))(1)\n```"
    with pytest.raises(FailedCell, match="should fail with boolean-mask, not concrete-value"):
        run_page(page)


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("```{figure} a.png\n```", "cannot use {figure}"),
        ("```{code-cell}\nx = 1", "never closed"),
        (":::{predict} prints\nWhat?\n```python\n1\n```\n- [ ] a\n- [ ] b\n\nSo.\n:::", "- [x]"),
        (
            ":::{predict} guess\nWhat?\n```python\n1\n```\n- [x] a\n- [ ] b\n\nSo.\n:::",
            "static NAME",
        ),
        (":::{predict} runs\nWhat?\n```python\n1\n```\n- [x] a\n- [ ] b\n\nSo.\n:::", "Yes"),
    ],
)
def test_a_malformed_lesson_is_refused_with_the_cause(source, complaint):
    with pytest.raises(CourseError) as raised:
        parse_lesson(source, "page.md")
    assert complaint in str(raised.value)


def test_review_questions_cover_every_lesson_and_stand_alone(course):
    blocks = parse_lesson((ROOT / "book/review.md").read_text(encoding="utf-8"), "review")
    questions = [block for block in blocks if isinstance(block, Question)]
    assert {each.lesson for each in questions} == {
        each.id for each in course.lessons if each.number
    }
    imports = next(block.source for block in blocks if isinstance(block, Code))
    for question in questions:
        table = symtable.symtable(f"{imports}\n{question.code}", question.lesson, "exec")
        bound = {each.get_name() for each in table.get_symbols() if each.is_local()}
        assert set(globals_read(table)) <= bound | set(dir(builtins)), question.prompt


def globals_read(table):
    yield from (each.get_name() for each in table.get_symbols() if each.is_global())
    for child in table.get_children():
        yield from globals_read(child)
