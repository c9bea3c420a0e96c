"""Where to read about a kind of problem."""

import functools
import os
from dataclasses import dataclass

from grader.course.catalog import find_course, shipped_root
from grader.course.repository import find_repository

# The address of the built site. The book sets it for its own pages.
SITE_VARIABLE = "GRADER_SITE"
SERVED_SITE = "/course/"  # its path within a Jupyter server


@dataclass(frozen=True)
class Link:
    text: str
    address: str = ""
    from_disk: bool = False  # in a page that is itself opened as a file

    @property
    def can_be_followed(self) -> bool:
        """A browser will not follow a link from a web page to a local file."""
        return bool(self.address) and (self.from_disk or not self.address.startswith("file:"))


def atlas(kind: str) -> Link | None:
    address = kind and atlas_link(kind)
    return Link(f"{kind} in the error atlas", address) if address else None


def atlas_link(kind: str) -> str:
    """On the published site, else in a local build, else the page's source.

    Empty in a course that has no such page.
    """
    page = f"book/atlas/{kind}"
    root = find_course().root if os.environ.get(SITE_VARIABLE) else shipped_root()
    if not (root / f"{page}.md").exists():
        return ""
    site = os.environ.get(SITE_VARIABLE) or _published_site()
    if site:
        return f"{site.rstrip('/')}/{page}.html"
    built = root / "_build" / "html" / f"{page}.html"
    return (built if built.exists() else root / f"{page}.md").as_uri()


@functools.cache
def _published_site() -> str | None:
    repository = find_repository(shipped_root().resolve())
    return repository.site if repository else None
