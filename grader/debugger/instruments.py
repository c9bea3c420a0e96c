"""`show`, `explain` and `observe`: look inside a trace. See docs/debugging/tools.md."""

import contextlib
import inspect
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from types import TracebackType
from typing import Any, Self

import jax

from grader.debugger.errors.diagnose import diagnose
from grader.debugger.errors.refusals import refusal_of_call
from grader.debugger.findings import Finding, NotChecked
from grader.debugger.stepping.record import record_trace
from grader.debugger.views import activity_views, finding_views, trace_html, trace_text, tree_views
from grader.debugger.views.finding_views import with_link
from grader.debugger.watching.coverage import Coverage
from grader.debugger.watching.watcher import Watcher
from grader.rendering.display import Displayable, display
from grader.tracing import compat, jax_settings
from grader.tracing.tracebacks import hide_device_usage
from grader.tracing.trees import picture_of
from grader.words import count

Budget = int | Mapping[Any, int]
_BLIND = "This version of JAX cannot be watched in full: only errors and a total of compiles show."


class Explanation(Displayable):
    """What `show` and `explain` return. Print it for text. A notebook shows it as HTML.

    Attributes:
        findings: The problems that were found, the most important first.
        not_checked: What was sampled, skipped or could not be looked at. Each has `kind` and `why`.
    """

    def __init__(
        self,
        text: str,
        html: str,
        findings: Sequence[Finding] = (),
        not_checked: Sequence[NotChecked] = (),
    ) -> None:
        super().__init__(text, html)
        self.findings, self.not_checked = list(findings), list(not_checked)


def show(
    subject: Any,
    /,
    *args: Any,
    static_argnums: int | Sequence[int] | None = None,
    static_argnames: str | Collection[str] | None = None,
    **kwargs: Any,
) -> Explanation:
    """Step through the trace of a call, line by line, or draw a pytree.

    The function is traced as `jax.jit` would trace it, whether or not it is jitted. So its Python
    runs once, with any side effects, but nothing is compiled and jit's cache is left as it was.

    Args:
        subject: The function to trace, or a pytree to draw.
        *args: The function's arguments.
        static_argnums: Positions to hold static, besides those that a jitted function declares.
        static_argnames: The same, by name.
        **kwargs: The function's keyword arguments.

    Returns:
        The picture. If the trace fails, it ends at the failing line, and `findings` says why.

    Example:
        >>> picture = grader.show(lambda x: x[x > 0], jnp.array([3.0, -1.0]))
        >>> picture.findings[0].kind
        'boolean-mask'
    """
    is_container = not jax.tree_util.all_leaves([subject])
    if not (args or kwargs) and (is_container or not callable(subject)):
        tree = picture_of(subject)
        return Explanation(tree_views.tree_text(tree), tree_views.tree_html(tree))
    if not callable(subject):
        raise TypeError("show takes a function and its arguments, or one pytree on its own")
    coverage = Coverage()
    with compat.reporting_unreadable(partial(coverage.failed, "all")):
        picture = record_trace(subject, args, kwargs, static_argnums, static_argnames)
    findings = [with_link(picture.finding)] if picture.finding else []
    picture = replace(picture, finding=next(iter(findings), None))
    text, html = trace_text.trace_text(picture), trace_html.trace_html(picture)
    if coverage.gaps:
        text += f"\n\n{finding_views.not_checked_text(coverage.gaps)}"
        html += finding_views.findings_html([], not_checked=coverage.gaps)
    return Explanation(text, html, findings, coverage.gaps)


def explain(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Explanation:
    """Call a function once, and diagnose the tracing problems that it runs into.

    The function is called as it is, so pass `jax.jit(f)` to learn what jit would say. A retrace
    takes several calls to show, so pass the function that holds the loop. An error that has nothing
    to do with tracing is raised as usual.

    Args:
        function: The function to call.
        *args: Its arguments.
        **kwargs: Its keyword arguments.

    Returns:
        The findings, and what could not be checked.

    Example:
        >>> @jax.jit
        ... def fee(amount):
        ...     return 0.0 if amount > 50 else 4.5
        >>> [found] = grader.explain(fee, 20.0).findings
        >>> found.kind, found.argument
        ('python-branch', 'amount')
    """
    __tracebackhide__ = True
    observation = Observation(quiet=True)
    try:
        with observation:
            function(*args, **kwargs)
    except Exception:
        if observation._error is None:
            raise
        observation._error = refusal_of_call(function, args, kwargs) or observation._error
    found, gaps = observation.findings, observation.not_checked
    html = finding_views.findings_html(found, not_checked=gaps)
    return Explanation(finding_views.findings_text(found, gaps), html, found, gaps)


def observe(*, max_compiles: Budget | None = None, quiet: bool = False) -> "Observation":
    """Count the traces and compiles in a `with` block, and diagnose what happens there.

    It also sees functions that were jitted before the block began.

    Args:
        max_compiles: Raise `AssertionError` at the end of the block if your jitted functions
            compiled more often than this. A mapping such as `{step: 1}` gives single functions,
            or their names, a budget each.
        quiet: Do not print the table and the findings at the end of the block.

    Returns:
        A context manager, whose counts and findings you can read after the block.

    Example:
        >>> double = jax.jit(lambda x: 2 * x)
        >>> with grader.observe(quiet=True) as seen:
        ...     results = [double(jnp.ones(length)) for length in (3, 3, 4)]
        >>> seen.traces, seen.compiles
        (2, 2)
    """
    return Observation(max_compiles=max_compiles, quiet=quiet)


class Observation:
    """What `observe` returns. Print it for the table of calls and the findings."""

    def __init__(
        self,
        *,
        max_compiles: Budget | None = None,
        quiet: bool = False,
        announce: Callable[[Finding], None] | None = None,
    ) -> None:
        self._max_compiles, self._quiet = max_compiles, quiet
        self.watcher = Watcher(announce)
        self._error: Finding | None = None
        self._undo = contextlib.ExitStack()

    @property
    def findings(self) -> list[Finding]:
        """The problems that were found, the most important first."""
        return [with_link(each) for each in (self._error, *self.watcher.findings()) if each]

    @property
    def not_checked(self) -> list[NotChecked]:
        """What was sampled, skipped or could not be looked at."""
        return self.watcher.coverage.gaps

    @property
    def traces(self) -> int:
        """How often your jitted functions were traced."""
        return sum(history.trace_count for history in self.watcher.histories.values())

    @property
    def compiles(self) -> int:
        """How often they were compiled. Eager operations, which compile too, are left out."""
        if not self.watcher.sees_traces:
            return self.watcher.compiles.others
        return sum(history.compiles for history in self.watcher.histories.values())

    def __enter__(self) -> Self:
        self._undo.enter_context(jax_settings.whole_tracebacks())
        self._undo.callback(self.watcher.stop)
        self.watcher.start()
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        __tracebackhide__ = True
        self._undo.close()
        if error:
            report = partial(self.watcher.coverage.failed, "all")
            with compat.reporting_unreadable(report):
                self._error = diagnose(error, partial(report, "reading the error"))
            hide_device_usage(error)
        if not self._quiet:
            display(repr(self), self._repr_html_())
        if not error and (overspent := "\n".join(self._overspent())):
            raise AssertionError(f"{overspent}\n{self!r}")

    def _overspent(self) -> Iterator[str]:
        budget = self._max_compiles
        if not isinstance(budget, Mapping):
            if budget is not None and self.compiles > budget:
                yield f"Expected at most {count(budget, 'compile')}, but saw {self.compiles}."
            return
        for function, limit in budget.items():
            name = function if isinstance(function, str) else getattr(function, "__name__", "")
            code = (
                None
                if isinstance(function, str)
                else getattr(inspect.unwrap(function), "__code__", None)
            )
            own = [
                history
                for (_, its_code), history in self.watcher.histories.items()
                if (its_code is code if code else name in (history.name, its_code.co_name))
            ]
            if not own and self.watcher.sees_traces:
                yield f"`{name}` has a budget, but no jitted function of that name was called."
            elif (compiles := sum(history.compiles for history in own)) > limit:
                yield f"Expected at most {count(limit, 'compile')} of `{name}`, but saw {compiles}."

    @property
    def table(self) -> str:
        """The calls, traces, compiles and time of each jitted function, as text."""
        histories = list(self.watcher.histories.values())
        return self._blindness or activity_views.activity_text(histories)

    @property
    def _blindness(self) -> str:
        return "" if self.watcher.sees_traces else f"{_BLIND} Compiles: {self.compiles}."

    def __repr__(self) -> str:
        found = map(finding_views.finding_text, self.findings)
        gaps = finding_views.not_checked_text(self.not_checked)
        return "\n\n".join(filter(None, [self.table, *found, gaps]))

    def _repr_html_(self) -> str:
        histories = list(self.watcher.histories.values())
        return activity_views.activity_html(
            histories, self.findings, self.not_checked, self._blindness
        )
