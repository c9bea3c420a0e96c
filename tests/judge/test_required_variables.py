"""`ring_up` requires two plain variables, which a notebook may assign in any of its cells."""

import nbformat
import pytest

FIX = """\
@jax.jit
def _total(prices, rate):
    return prices.sum() * (1 + rate)

def ring_up(prices):
    RECEIPTS.append(_total(prices, TAX_RATE))
    return RECEIPTS[-1]
"""
TRY_IT = "RECEIPTS.clear()\nTAX_RATE = 0.5\nring_up(jnp.ones(3))\nprint(RECEIPTS)"
SETTINGS = "import jax\nimport jax.numpy as jnp\nTAX_RATE = 0.25\nRECEIPTS = []\n"

SITTINGS = {
    "in the starter's cell": lambda starter: [SETTINGS + FIX],
    "below the untouched starter": lambda starter: [starter, FIX],
    "tried before and after": lambda starter: [starter, TRY_IT, FIX, TRY_IT],
    "variables last": lambda starter: ["import jax", FIX, SETTINGS],
}


@pytest.fixture
def grade_cells(grade):
    def grade_cells(sources):
        notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, sources)])
        return grade(nbformat.writes(notebook), "ring_up", name="lesson.ipynb")

    return grade_cells


@pytest.mark.parametrize("sitting", SITTINGS)
def test_a_fix_passes(sitting, course, grade_cells, assert_passes):
    assert_passes(grade_cells(SITTINGS[sitting](course.task("ring_up").starter)))


def test_a_rate_that_is_still_captured_fails(course, grade_cells):
    stale = FIX.replace("1 + rate", "1 + TAX_RATE")
    result = grade_cells([course.task("ring_up").starter, stale, TRY_IT])
    assert result.first_failure.name == "follows_the_rate"
