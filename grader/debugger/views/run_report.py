"""One self-contained page about a run: its timeline, its cost and its findings."""

import linecache
from dataclasses import dataclass

from grader.debugger.findings import Finding
from grader.debugger.scripts import ExplainedRun
from grader.debugger.views.finding_views import view_of_finding
from grader.debugger.watching.compiles import Event
from grader.debugger.watching.history import CallHistory
from grader.rendering.html import render
from grader.rendering.locations import shown_line

_LINES_AROUND, _MOST_RETRACES = 4, 50


@dataclass(frozen=True)
class _Lane:
    """One function's row of the timeline."""

    history: CallHistory
    events: list[Event]

    @property
    def where(self) -> str:
        place = self.history.defined_at
        return shown_line(place.file, place.line) if place else ""

    @property
    def retraces(self) -> list[Event]:
        """A compile with no trace before it is one too: only a device or a layout changed."""
        found: list[Event] = []
        for event in (each for each in self.events if each.reason):
            follows_its_trace = (
                event.activity == "compile"
                and found
                and ((found[-1].activity, found[-1].reason) == ("trace", event.reason))
            )
            if not follows_its_trace:
                found.append(event)
        return found


def run_report(run: ExplainedRun, command: str) -> str:
    watcher = run.observation.watcher if run.observation else None
    lanes = {id(each): _Lane(each, []) for each in watcher.histories.values()} if watcher else {}
    for event in watcher.compiles.events if watcher else ():
        lanes[id(event.history)].events.append(event)
    return render(
        "debugger/run.html",
        command=command,
        seconds=watcher.seconds if watcher else 0,
        lanes=sorted(lanes.values(), key=lambda lane: -lane.history.seconds),
        most_retraces=_MOST_RETRACES,
        findings=[(each, view_of_finding(each), _source_around(each)) for each in run.findings],
        not_checked=run.not_checked,
        error=run.error and f"{type(run.error).__name__}: {run.error}",
    )


def _source_around(finding: Finding) -> list[tuple[int, str]]:
    numbers = range(max(1, finding.line - _LINES_AROUND), finding.line + _LINES_AROUND + 1)
    lines = ((number, linecache.getline(finding.file, number)) for number in numbers)
    return [(number, text.rstrip()) for number, text in lines if text]
