"""The Sphinx extension of a course's manual, which is a small book of its own inside the site."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from grader.site.sphinx import html


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("config-inited", html.configure_theme)
    app.connect("config-inited", _link_back_to_the_course)
    app.connect("html-page-context", html.drop_unused_scripts, priority=900)
    return {}


def _link_back_to_the_course(app: Sphinx, config: Any) -> None:
    html.add_sidebar_link(config, "Back to the course", "../index.html")
    config.html_favicon = str(Path(__file__).parents[2] / "rendering/assets/icon.svg")
