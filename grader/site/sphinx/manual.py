"""The Sphinx extension of a course's manual, which is a small book of its own inside the site."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from grader.site.page_assets import MANUAL_SCRIPT, STYLES
from grader.site.sphinx import html

_COURSE_ASSETS = "../../_static"  # Sphinx takes a path from the manual's own `_static`.


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("config-inited", html.configure_theme)
    app.connect("config-inited", _link_back_to_the_course)
    app.connect("html-page-context", html.drop_unused_scripts, priority=900)
    app.add_css_file(f"{_COURSE_ASSETS}/{STYLES[0]}", priority=900)
    app.add_js_file(f"{_COURSE_ASSETS}/{MANUAL_SCRIPT}", loading_method="defer")
    return {}


def _link_back_to_the_course(app: Sphinx, config: Any) -> None:
    html.add_sidebar_link(config, "Back to the course", "../index.html")
    config.html_favicon = str(Path(__file__).parents[2] / "rendering/assets/icon.svg")
