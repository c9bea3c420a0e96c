"""A diagnosis as text, HTML or JSON."""

import os
import textwrap
from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from grader.debugger.findings import ERROR_KINDS, Finding, NotChecked
from grader.rendering.html import render
from grader.rendering.links import atlas, atlas_link
from grader.rendering.locations import shown_file, shown_line
from grader.rendering.problems import ProblemView
from grader.words import shorten

FORMAT = 1
NOTHING_FOUND = "No tracing problem found."
_NOTHING_IN_THE_REST = "No tracing problem found in what was checked."


def view_of_finding(found: Finding) -> ProblemView:
    where, pages = shown_line(found.file, found.line), list(filter(None, [atlas(found.kind)]))
    return ProblemView(where, found.code, found.why, found.fix, pages, found.kind, found.argument)


def with_link(finding: Finding) -> Finding:
    return replace(finding, lesson=atlas_link(finding.kind))


def finding_text(finding: Finding) -> str:
    blamed = f" (argument {finding.argument})" if finding.argument else ""
    wrapped = (
        textwrap.fill(part, 90, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False)
        for part in (finding.why, f"Fix: {finding.fix}")
    )
    where = f"  {shown_line(finding.file, finding.line)}   {shorten(finding.code, 160)}".rstrip()
    link = [f"  Read: {finding.lesson}"] if finding.lesson else []
    return "\n".join([f"{finding.kind}{blamed}", where, *wrapped, *link])


def annotation(finding: Finding) -> str:
    """A workflow command, which GitHub Actions shows on the line."""
    level = "error" if finding.kind in ERROR_KINDS else "warning"
    file = os.path.relpath(finding.file, os.environ.get("GITHUB_WORKSPACE", "."))
    message = _escaped(f"{finding.why}\nFix: {finding.fix}", "%\r\n")
    file = _escaped(file, "%\r\n:,")
    return f"::{level} file={file},line={finding.line},title={finding.kind}::{message}"


def _escaped(text: str, special: str) -> str:
    return text.translate({ord(each): f"%{ord(each):02X}" for each in special})


def findings_text(findings: Sequence[Finding], not_checked: Sequence[NotChecked] = ()) -> str:
    found = "\n\n".join(map(finding_text, findings)) or _nothing_found(not_checked)
    return "\n\n".join(filter(None, [found, not_checked_text(not_checked)]))


def not_checked_text(not_checked: Sequence[NotChecked]) -> str:
    lines = (f"Not checked ({each.kind}): {each.why}" for each in not_checked)
    return "\n".join(
        textwrap.fill(line, 90, subsequent_indent="  ", break_on_hyphens=False) for line in lines
    )


def _nothing_found(not_checked: Sequence[NotChecked]) -> str:
    return _NOTHING_IN_THE_REST if not_checked else NOTHING_FOUND


def findings_html(
    findings: Sequence[Finding],
    error: str = "",
    lines: Sequence[tuple[str, str]] = (),
    not_checked: Sequence[NotChecked] = (),
) -> str:
    """Render findings as HTML, under the `error` that they explain and its `lines` of source."""
    return render(
        "debugger/note.html",
        problems=list(map(view_of_finding, findings)),
        error=error,
        lines=lines,
        nothing_found=_nothing_found(not_checked),
        not_checked=not_checked,
    )


def findings_json(
    findings: Sequence[Finding], not_checked: Sequence[NotChecked] = ()
) -> dict[str, Any]:
    keys = ("kind", "file", "line", "argument", "why", "fix", "lesson")
    keys_of_a_patch = ("patch", "patch_safety", "patch_condition")
    rows = [{key: getattr(each, key) for key in (*keys, *keys_of_a_patch)} for each in findings]
    return {
        "format": FORMAT,
        "findings": [row | {"file": shown_file(row["file"])} for row in rows],
        "not_checked": [asdict(each) for each in not_checked],
    }
