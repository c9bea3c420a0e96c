"""Whole errors, as this JAX words them, pasted into the static site's search."""

import runpy
import traceback
from urllib.parse import quote

import pytest

from grader.debugger.findings import ERROR_KINDS
from tests.site.browser.pages import ROOT

expect = pytest.importorskip("playwright.sync_api").expect

# JAX's words for these say nothing of the kind, which only the program shows.
UNTELLING = ("custom-rule-closure__array", "concrete-value__list_lookup")
PROBLEMS = [
    path
    for path in sorted((ROOT / "tests/debugger/reported_problems").glob("*.py"))
    if path.stem.partition("__")[0] in ERROR_KINDS and not path.stem.startswith(UNTELLING)
    if not any(name in path.read_text() for name in ("flax", "equinox"))
]


def first_result(page):
    return page.locator(".best-match a, #search-results li a").first


def test_a_pasted_traceback_puts_its_atlas_page_first(visit):
    page, found = visit("search.html"), {}
    for path in PROBLEMS:
        with pytest.raises(Exception) as raised:
            runpy.run_path(str(path))["scenario"]()
        pasted = "".join(traceback.format_exception(raised.value, limit=-2, chain=False))
        page.goto(f"{page.url.partition('?')[0]}?q={quote(pasted)}")
        expect(page.locator(".search-summary")).not_to_be_empty()
        link = page.locator(".best-match a")
        found[path.stem] = link.get_attribute("href").split("/html/")[1] if link.count() else pasted
    assert found == {stem: f"book/atlas/{stem.partition('__')[0]}.html" for stem in found}


@pytest.mark.parametrize(
    ("query", "helpful"),
    [
        ("recompile", "atlas/retrace"),
        ("recompiles", "atlas/retrace"),
        ("Why is it recompiling?", "atlas/retrace"),
        ("slow", "atlas/retrace"),
        ("NaN", "debugging/nans"),
        ("my NaN gradient", "atlas/nan-gradient"),
        ("out of memory", "performance/compiled-programs"),
    ],
)
def test_a_symptom_does_too(visit, static_url, query, helpful):
    page = visit(f"search.html?q={quote(query)}")
    expect(first_result(page)).to_have_attribute("href", f"{static_url}book/{helpful}.html")
