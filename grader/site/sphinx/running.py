"""Have the pages' code run before Sphinx reads them, so that MyST-NB finds every output cached."""

from pathlib import Path
from typing import Any

from myst_nb.core.read import create_nb_reader
from sphinx.application import Sphinx

from grader.course.documents import read_text
from grader.site.page_runs import CodePage, PageRunner, RunInputs, outputs_folder
from grader.site.sphinx.sources import course_of, expand, is_left_out
from grader.words import count


def use_the_cache(app: Sphinx, config: Any) -> None:
    """Have MyST-NB take its outputs from our cache.

    A course's `force` asks for outputs that are never stale, which `run_pages` sees to.
    """
    if config.nb_execution_mode == "force":
        config.nb_execution_mode = "cache"
    config.nb_execution_cache_path = str(outputs_folder(course_of(app)))


def pages_with_stale_outputs(app: Sphinx, env: Any, *_: object) -> list[str]:
    if app.config.course_draft_pages:
        return list(app.config.course_draft_pages)
    course = course_of(app)
    return [page for page, inputs in _inputs(env).items() if not inputs.are_current(course, page)]


def run_pages(app: Sphinx, env: Any, pages: list[str]) -> None:
    """Prints the progress, which `grader serve` shows in the browser."""
    if not pages:
        return
    print(f"Building {count(len(pages), 'page')}.", flush=True)
    found = (_code_page(app, env, page) for page in pages)
    with_code = [page for page in found if page]
    without_code = sorted(set(pages) - {page.name for page in with_code})
    for number, page in enumerate(without_code, 1):
        _inputs(env).pop(page, None)
        print(f"[{number}/{len(pages)}] {page}", flush=True)

    settings = env.mystnb_config
    runner = PageRunner(
        course_of(app),
        timeout=settings.execution_timeout,
        allow_errors=settings.execution_allow_errors,
    )
    for number, run in enumerate(runner.run_all(with_code), len(without_code) + 1):
        _inputs(env)[run.page] = run.inputs
        note = "" if run.was_cached else ", and ran its code"
        print(f"[{number}/{len(pages)}] {run.page}{note}", flush=True)


def _inputs(env: Any) -> dict[str, RunInputs]:
    """What the outputs in each page came from. Sphinx keeps `env` from one build to the next."""
    if not hasattr(env, "course_run_inputs"):
        env.course_run_inputs = {}
    return env.course_run_inputs


def _code_page(app: Sphinx, env: Any, page: str) -> CodePage | None:
    """The notebook that MyST-NB will look for in the cache, if it will look for one."""
    settings, path = env.mystnb_config, Path(env.doc2path(page))
    is_excluded = any(path.match(pattern) for pattern in settings.execution_excludepatterns)
    if settings.execution_mode != "cache" or is_excluded or is_left_out(app, page):
        return None
    text = expand(app, page, read_text(path)).text
    reader = create_nb_reader(str(path), env.myst_config, settings, text)
    return CodePage(page, path, reader.read(text)) if reader else None
