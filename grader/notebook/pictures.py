"""Draw a lesson's picture in the course's one style, which suits light and dark pages alike."""

import html
import io
import re
from collections.abc import Callable
from typing import Any

from grader.rendering.display import display

# Each has a contrast of at least 3 to 1 with both white and a dark page.
_COLOURS = ["#2f81d8", "#d9730d", "#1f9d6b", "#b857c4", "#8a8f98"]
# No drawing would choose this, and the page puts its own text colour in its place.
_INK = "#010203"
_WIDTH_INCHES = 4.8  # Its text is then about 11 px high on a phone.
_STYLE: Any = {
    **dict.fromkeys(("text.color", "axes.labelcolor", "axes.edgecolor", "hatch.color"), _INK),
    **dict.fromkeys(("xtick.color", "ytick.color", "grid.color", "patch.edgecolor"), _INK),
    **dict.fromkeys(("axes.spines.top", "axes.spines.right", "legend.frameon"), False),
    **dict.fromkeys(("figure.facecolor", "axes.facecolor", "savefig.facecolor"), "none"),
    **dict.fromkeys(("font.size", "axes.titlesize"), 10.5),
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "axes.prop_cycle": f"cycler(color={_COLOURS})",
    "grid.alpha": 0.2,
    "lines.linewidth": 2,
    "svg.hashsalt": "grader",
}

Drawing = Callable[[Any], object]


def picture(alt: str, *, rows: int = 1, height: float = 2.6) -> Callable[[Drawing], None]:
    """Draw a picture for a lesson, in a style that suits light and dark pages.

    Args:
        alt: What the picture shows, for a reader who cannot see it or has no Matplotlib.
        rows: With more than one, your function gets an array of axes.
        height: In inches. The width suits a phone.

    Returns:
        A decorator, which calls your function at once with Matplotlib axes and shows the result.

    Example:
        >>> @grader.picture("The program doubles with the loop.")
        ... def draw(axes):
        ...     axes.plot([1, 2, 4], [10, 20, 40])
        A picture: The program doubles with the loop...
    """
    if not isinstance(alt, str) or not alt.strip():
        raise TypeError('Say what the picture shows: @grader.picture("Time doubles with length.")')

    def show(draw: Drawing) -> None:
        try:
            import matplotlib.figure
        except ImportError:
            print(f"A picture: {alt}\nTo see it: pip install matplotlib")
            return
        with matplotlib.rc_context(_STYLE):
            figure = matplotlib.figure.Figure((_WIDTH_INCHES, height), layout="constrained")
            draw(figure.subplots(rows))
            figure.savefig(written := io.StringIO(), format="svg", metadata=_NO_METADATA)
        display(f"A picture: {alt}", _inline(written.getvalue(), alt))

    return show


_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


def _inline(svg: str, alt: str) -> str:
    """Matplotlib's style sheet would apply to the whole page, so it becomes an attribute."""
    opening = re.search(r'<svg [^>]*(viewBox="[^"]*")[^>]*>', svg)
    assert opening
    body = re.sub(r"<style.*?</style>", "", svg[opening.end() :], flags=re.DOTALL)
    style = "display:block;width:100%;max-width:34rem;height:auto;stroke-linejoin:round"
    return (
        f'<svg class="gr-picture" role="img" aria-label="{html.escape(alt)}" {opening[1]} '
        f'style="{style}">{body.replace(_INK, "currentColor")}'
    )
