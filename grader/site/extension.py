"""The Sphinx extension that a course's `_config.yml` names. It connects the steps in `sphinx/`."""

from typing import Any

from sphinx.application import Sphinx

from grader.site.page_assets import SCRIPTS, STYLES
from grader.site.sphinx import html, rebuilding, running, sources


def setup(app: Sphinx) -> dict[str, Any]:
    # In a draft only these pages are made. The others give their titles to the sidebar.
    app.add_config_value("course_draft_pages", [], "")

    # These are listed in the order in which Sphinx calls them.
    app.connect("config-inited", html.configure_theme)
    app.connect("config-inited", html.link_to_the_manual)
    app.connect("config-inited", running.use_the_cache)
    # This must follow the table of contents' own handler, whose priority is 900.
    app.connect("config-inited", rebuilding.ignore_files_outside_the_book, priority=901)
    app.connect("env-get-outdated", running.pages_with_stale_outputs)
    app.connect("env-before-read-docs", running.run_pages)
    app.connect("source-read", sources.replace_source)
    app.connect("doctree-read", html.hide_fails_magic)
    app.connect("env-updated", rebuilding.pages_with_stale_sidebars)
    app.connect("html-page-context", html.add_icon_and_preview)
    app.connect("html-page-context", html.drop_unused_scripts, priority=900)
    app.connect("build-finished", html.write_notebooks)

    for name in STYLES:
        app.add_css_file(name, priority=900)
    for name in SCRIPTS:
        app.add_js_file(name, loading_method="defer")
    # Raise `env_version` when what the steps keep in Sphinx's `env` changes its shape.
    return {"env_version": 1}
