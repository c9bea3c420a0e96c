"""Commands that build and serve the book."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli import options

if TYPE_CHECKING:
    from grader.course.catalog import Course


@click.command()
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Put the site here.")
@options.with_course
def build(course: "Course", out: Path | None) -> None:
    """Build the book as a static site, running every lesson."""
    from grader.site.building import build_site

    click.echo(f"The site is in {build_site(course, out)}")


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8000 or near.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
@options.with_course
def serve(course: "Course", port: int | None, no_browser: bool) -> None:
    """Build the book and serve it to this machine."""
    import contextlib
    import webbrowser

    from grader.site.building import build_site
    from grader.site.serving import SiteServer

    with SiteServer(port) as server:  # Before the build, so that a busy port is reported at once.
        server.folder = build_site(course)
        click.echo(f"The course is at {server.url} (Ctrl-C stops it)")
        if not no_browser:
            webbrowser.open(server.url)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()
