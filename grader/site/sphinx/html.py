"""Finish the pages that Sphinx writes, and put their notebooks beside them."""

import functools
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from grader.course.repository import site_address
from grader.files import write_atomically
from grader.rendering.html import render
from grader.site.folders import MANUAL, manual_folder
from grader.site.notebooks import course_notebooks
from grader.site.pages import to_root
from grader.site.publishing import PREVIEW
from grader.site.sphinx.sources import course_of
from grader.words import shorten

# The theme's own parts, with ours above the contents.
_SIDEBAR = [
    "navbar-logo.html",
    "icon-links.html",
    "search-button-field.html",
    "sidebar-link.html",
    "sbt-sidebar-nav.html",
]
_site_address = functools.cache(site_address)


def configure_theme(app: Sphinx, config: Any) -> None:
    config.html_copy_source = False  # A page's source holds its claims and its keys.
    # The theme's own buttons are unused, and it refuses a repository on an unknown host.
    unused = {"use_download_button": False, "launch_buttons": {}, "repository_url": ""}
    config.html_theme_options |= unused


def link_to_the_manual(app: Sphinx, config: Any) -> None:
    if manual_folder(course_of(app)):
        add_sidebar_link(config, "The manual", f"{MANUAL}/index.html")


def add_sidebar_link(config: Any, text: str, path: str) -> None:
    """Put a link above the contents. `path` is from the root of the book that is being built."""
    config.templates_path = [*config.templates_path, str(Path(__file__).parent / "templates")]
    config.html_context = config.html_context | {"sidebar_link": {"text": text, "path": path}}
    config.html_sidebars = config.html_sidebars or {"**": _SIDEBAR}


def hide_fails_magic(app: Sphinx, doctree: nodes.document) -> None:
    """`%%fails` is for the kernel. A reader should see, and copy, plain Python."""
    for block in doctree.findall(nodes.literal_block):
        if block.astext().startswith("%%fails") and block.get("language") != "text":
            block.rawsource = block.astext().partition("\n")[2]
            block[:] = [nodes.Text(block.rawsource)]
            block["classes"].append("fails")


def drop_unused_scripts(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Jupyter Book adds thebe to every page, twice, which is an error in the console."""
    for kind in ("script_files", "css_files"):
        context[kind][:] = [
            asset
            for asset in context[kind]
            if "thebe" not in f"{asset.filename} {asset.attributes}".lower()
        ]


def add_icon_and_preview(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    course = course_of(app)
    paragraph = doctree and next(doctree.findall(nodes.paragraph), None)
    title = app.env.titles[page].astext() if page in app.env.titles else course.title
    context["metatags"] = context.get("metatags", "") + render(
        "site/head.html",
        root=to_root(page),
        has_own_icon=bool(app.config.html_favicon),
        site_name=course.title,
        title=title,
        description=shorten(" ".join(paragraph.astext().split()), 200) if paragraph else "",
        preview=(_site_address(course.root) or to_root(page)) + PREVIEW,
    )


def write_notebooks(app: Sphinx, error: Exception | None) -> None:
    if error is None and app.builder.format == "html":
        for path, text in course_notebooks(course_of(app), app.config.course_draft_pages).items():
            write_atomically(app.outdir / path, text)
