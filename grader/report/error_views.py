"""An exception cut down to the lines that matter."""

from html import escape

from grader.report.finding_views import finding_html, finding_text, source_line_html
from grader.report.html import panel
from grader.report.locations import shown_line
from grader.tracing.findings import Finding
from grader.tracing.places import is_user_file, traceback_places
from grader.words import shorten


def error_views(error: BaseException, finding: Finding | None) -> dict[str, str]:
    """The error's first paragraph, then its diagnosis, or else the user's last line."""
    first = " ".join(str(error).strip().split("\n")[0].split()).removesuffix(" The error was:")
    headline = f"{type(error).__name__}: {shorten(first, 300)}"
    places = [p for p in traceback_places(error.__traceback__) if is_user_file(p.file)][:1]
    lines = [] if finding else [(shown_line(p.file, p.line), p.text) for p in places]
    text = [headline, *(f"  {where}   {code}" for where, code in lines)]
    html = [f'<pre class="gr-error">{escape(headline)}</pre>']
    html += [source_line_html(where, code) for where, code in lines]
    if finding:
        text += ["", finding_text(finding)]
        html.append(finding_html(finding))
    return {"text/plain": "\n".join(text), "text/html": panel("".join(html), kind="note")}
