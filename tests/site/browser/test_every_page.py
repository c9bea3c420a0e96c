"""No page logs an error, overflows a phone, shows its markup or fails an accessibility audit."""

import re
from pathlib import Path

import pytest

from grader.site.npm import bundled
from tests.sampling import is_sampled
from tests.site.browser.pages import LESSON, ROOT, SUM, WRONG, Exercise

expect = pytest.importorskip("playwright.sync_api").expect
PHONE = {"viewport": {"width": 390, "height": 800}, "color_scheme": "dark"}
DESK = {"viewport": {"width": 1400, "height": 900}, "color_scheme": "light"}
_AUDIT = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""
# Folded text counts too, which `innerText` would leave out.
_TEXT = """() => {
  const main = document.querySelector("main").cloneNode(true);
  main.querySelectorAll("noscript, script, style").forEach((source) => source.remove());
  return main.textContent;
}"""
_SMALLEST_TEXT = """() => Math.min(
  ...[...document.querySelectorAll(".gr-picture [id^=text_] g[transform*=scale]")]
    .map((word) => word.getScreenCTM())
    .map(({ a, b }) => 100 * Math.hypot(a, b))
)"""
_MARKUP_AS_TEXT = re.compile(r".{0,40}(?:</(?:code|b|a|p|span|pre)>|&(?:lt|gt|amp|quot|#\d+);)")


@pytest.fixture(scope="module")
def faults():
    axe = bundled(Path(__file__).parent / "axe")

    def audit(page):
        page.evaluate(f"() => {{ {axe} }}")
        return page.evaluate(_AUDIT)

    def faults(page, is_audited=True):
        too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
        found = (audit(page) if is_audited else []) + (["too wide"] if too_wide else [])
        found += _MARKUP_AS_TEXT.findall(page.evaluate(_TEXT))
        return [f"{page.url}: {fault}" for fault in found]

    return faults


def test_every_served_page(learn, served, site, faults):
    """Each is loaded, and a sample is audited. They take turns at the two looks."""
    tabs, found = [learn("book/index.html", **look) for look in (PHONE, DESK)], []
    paths = [site / "search.html", *sorted(site.glob("book/**/*.html"))]
    for number, path in enumerate(paths):
        tab = tabs[number % 2]
        with tab.expect_response("**/api/state*"):
            tab.goto(f"{served.origin}/course/{path.relative_to(site).as_posix()}")
        found += faults(tab, is_audited=is_sampled(path.name, 0.12))
    assert len(paths) > 50
    assert not found, "\n".join(found)


@pytest.mark.parametrize("look", [PHONE, DESK], ids=["dark phone", "light desk"])
def test_the_static_site(visit, faults, look):
    pages = (
        "book/index.html",
        "book/map.html",
        "book/playground.html",
        "book/set-up.html",
        LESSON,
        "book/review.html#placement",
    )
    assert [fault for path in pages for fault in faults(visit(path, **look))] == []


def test_every_page_of_the_manual(visit, faults):
    tabs, found = [visit("manual/index.html", **look) for look in (PHONE, DESK)], []
    origin = tabs[0].url.removesuffix("manual/index.html")
    paths = [path.relative_to(ROOT / "docs") for path in sorted(ROOT.glob("docs/**/*.md"))]
    for number, path in enumerate(paths):
        tab = tabs[number % 2]
        tab.goto(f"{origin}manual/{path.with_suffix('.html').as_posix()}")
        found += faults(tab, is_audited=is_sampled(path.name, 0.12))
    assert len(paths) > 20
    assert not found, "\n".join(found)


def test_the_served_course_and_its_manual_link_to_each_other(learn):
    page = learn(LESSON, **DESK)
    page.get_by_role("link", name="The manual").click()
    page.get_by_role("main").get_by_role("link", name="the Python API").click()
    expect(page.get_by_role("main")).to_contain_text("static_argnums")
    page.get_by_role("link", name="Back to the course").click()
    expect(page.get_by_role("link", name="Start lesson 1")).to_be_visible()


@pytest.mark.parametrize("look", [PHONE, DESK], ids=["dark phone", "light desk"])
def test_an_exercise_with_everything_open(learn, faults, look):
    exercise = Exercise(page := learn(LESSON, **look))
    exercise.write(WRONG)
    for label in ("Hint", "Model answer", "Show it"):
        exercise.press(label)
    # The page scrolls to the model answer when it comes, which would move the button mid-click.
    expect(exercise.root.locator(".model-answer")).to_be_in_viewport()
    exercise.press("Check")
    expect(exercise.result).to_contain_text("not yet")
    page.locator(".question .wrong").first.check()
    exercise.press("Run")
    expect(exercise.result.locator(".gr-returned")).to_be_visible()
    assert faults(page) == []
    page.evaluate(f"location.hash = '{SUM}'")
    assert faults(page) == []


def test_on_a_phone_a_picture_s_text_is_legible(visit, site):
    """Matplotlib draws each word as outlines, scaled by a hundredth of its size in points."""
    sizes = {}
    page = visit(LESSON, **PHONE)
    for path in sorted(site.glob("book/**/*.html")):
        if 'class="gr-picture"' in path.read_text(encoding="utf-8"):
            page.goto(page.url.partition("book/")[0] + path.relative_to(site).as_posix())
            sizes[path.stem] = page.evaluate(_SMALLEST_TEXT)
    assert len(sizes) > 20
    assert {name: size for name, size in sizes.items() if size < 10} == {}
