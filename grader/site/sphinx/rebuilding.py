"""Have a rebuild redo all that an edit touches, and nothing else."""

from typing import Any

from sphinx.application import Sphinx
from sphinx.util.matching import Matcher

# Sphinx lists every file in each folder that is not excluded, and these hold tens of thousands.
_HUGE_FOLDERS = [".git", ".venv"]


def ignore_files_outside_the_book(app: Sphinx, config: Any) -> None:
    """`only_build_toc_files` excludes each stray file by name, even a learner's new notebook.

    Sphinx runs every page again when that list changes, so it keeps only what could be a page.
    """
    could_be_a_page, written = Matcher(config.include_patterns), config.exclude_patterns
    suffixes = tuple(config.source_suffix)
    strays = {name for name in written if name.endswith(suffixes) and (app.srcdir / name).is_file()}
    kept = [name for name in written if name not in strays or could_be_a_page(name)]
    config.exclude_patterns = sorted({*kept, *_HUGE_FOLDERS})


def pages_with_stale_sidebars(app: Sphinx, env: Any) -> list[str]:
    """Every page lists the others, so a change to the contents rewrites all. None runs again."""
    titles = {page: title.astext() for page, title in env.titles.items()}
    contents = (app.config.external_site_map.as_json(), titles)
    is_unchanged = getattr(env, "course_contents", None) == contents
    env.course_contents = contents
    return [] if is_unchanged else sorted(env.found_docs)
