"""A diagnosis as text, HTML or JSON."""

import textwrap
from collections.abc import Sequence
from html import escape
from typing import Any

from grader.report.html import prose
from grader.report.locations import shown_file, shown_line
from grader.tracing.findings import Finding
from grader.words import shorten

FORMAT = 1
NOTHING_FOUND = "No tracing problem found."


def finding_text(finding: Finding) -> str:
    blamed = f" (argument {finding.argument})" if finding.argument else ""
    wrapped = (
        textwrap.fill(part, 90, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)
        for part in (finding.why, f"Fix: {finding.fix}")
    )
    where = f"  {shown_line(finding.file, finding.line)}   {shorten(finding.code, 160)}".rstrip()
    link = [f"  Read: {finding.lesson}"] if finding.lesson else []
    return "\n".join([f"{finding.kind}{blamed}", where, *wrapped, *link])


def findings_text(findings: Sequence[Finding]) -> str:
    return "\n\n".join(map(finding_text, findings)) or NOTHING_FOUND


def finding_html(finding: Finding) -> str:
    blamed = f" · argument <code>{escape(finding.argument)}</code>" if finding.argument else ""
    # A browser will not follow a link from a web page to a local file.
    link = (
        f"Read: <code>{escape(finding.lesson)}</code>"
        if finding.lesson.startswith("file:")
        else f'<a href="{escape(finding.lesson)}">{finding.kind} in the error atlas</a>'
    )
    return (
        f'<div class="gr-problem"><p><b>✗ {finding.kind}</b>{blamed}</p>'
        f"{source_line_html(shown_line(finding.file, finding.line), finding.code)}"
        f"<p>{prose(finding.why)}</p><p><b>Fix:</b> {prose(finding.fix)}</p>"
        f"{f'<p>{link}</p>' if finding.lesson else ''}</div>"
    )


def source_line_html(where: str, code: str) -> str:
    return f'<pre><span class="gr-dim">{escape(where)}</span>  {escape(shorten(code, 200))}</pre>'


def findings_html(findings: Sequence[Finding]) -> str:
    return "".join(map(finding_html, findings)) or f"<p>✓ {NOTHING_FOUND}</p>"


def findings_json(findings: Sequence[Finding]) -> dict[str, Any]:
    keys = ("kind", "file", "line", "argument", "why", "fix", "lesson")
    rows = [{key: getattr(each, key) for key in keys} for each in findings]
    return {"format": FORMAT, "findings": [row | {"file": shown_file(row["file"])} for row in rows]}
