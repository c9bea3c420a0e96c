"""A trace as terminal text: each line, what it bound and what it recorded."""

from collections.abc import Iterator

from grader.debugger.stepping.picture import Name, Step, TracePicture
from grader.debugger.views.finding_views import finding_text
from grader.words import count

_EQUATIONS_A_STEP = 12


def outcome(picture: TracePicture) -> str:
    if picture.error and not picture.steps:
        return "cannot be traced"
    recorded = count(picture.equations, "equation")
    if picture.error:
        return f"fails after {recorded}"
    return f"records {recorded}" + (", and leaks a tracer" if picture.finding else "")


def news(picture: TracePicture) -> Iterator[tuple[Step, set[Name]]]:
    """Yield each step, with the names that are new or changed since its function's last step."""
    known: dict[int, set[Name]] = {}
    for step in picture.steps:
        yield step, set(step.names) - known.get(step.listing, set())
        known[step.listing] = set(step.names) or known.get(step.listing, set())


def trace_text(picture: TracePicture) -> str:
    lines = [f"{picture.title} {outcome(picture)}", "", "cache key: this function, and"]
    lines += [f"  {_name(row)}" for row in picture.key] or ["  no arguments"]
    lines.append("")
    for step, changed in news(picture):
        lines.append(_heading(picture, step))
        lines += [
            f"       │ {_name(row)}" for row in step.names if row in changed and not step.folded
        ]
        shown = step.program[: 0 if step.folded else _EQUATIONS_A_STEP]
        lines += [f"       + {'  ' * line.depth}{line.text}" for line in shown]
        if len(step.program) > len(shown):
            lines.append(f"       + {count(len(step.program) - len(shown), 'more equation')}")
    lines += ["", picture.error or f"returns {picture.result}"]
    return "\n".join(lines + (["", finding_text(picture.finding)] if picture.finding else []))


def _heading(picture: TracePicture, step: Step) -> str:
    if step.folded:
        return f"   ... {count(step.folded, 'more line')} run"
    if not step.line:
        return f"   ... {step.note}"
    listing = picture.listings[step.listing]
    code = "".join(listing.lines[step.line - listing.first_line :][:1])
    return f"{'✗' if step.failed else ' '}{step.line:>5} {code}"


def _name(row: Name) -> str:
    variable = f" ({row.variable})" if row.variable else ""
    return f"{row.name}: {row.role} {row.text}{variable}"
