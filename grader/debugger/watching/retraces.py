"""Tell wasteful retraces from the few that any program needs."""

import ast
import inspect
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

from grader.debugger.findings import Action, Finding, Remedy, Value, finding
from grader.debugger.retrace_advice import advice_on, advice_on_a_new_jit
from grader.debugger.watching.history import CallHistory, Trace, root_of
from grader.debugger.watching.trace_log import first_code
from grader.tracing import source
from grader.tracing.places import Place, is_user_file
from grader.tracing.signature import Change
from grader.words import count

_CHANGES_TOLD = 3
# Retraces that would pass by their count alone are findings once they have cost this long.
_SECONDS_FOR_TWO, _SECONDS_FOR_ONE = 1.0, 10.0
_HALF = ("f16", "bf16")


def reason(trace: Trace) -> str:
    """Why a function was traced again, in a few words."""
    if trace.new_function:
        return "a new function object"
    told = [str(change) for change in trace.changes[:_CHANGES_TOLD]]
    if len(trace.changes) > len(told):
        told.append(f"and {len(trace.changes) - len(told):,} more")
    return "; ".join(told) or "a JAX setting, a device or a cleared cache"


def retraces_of(history: CallHistory) -> Iterator[Finding]:
    """One finding for each cause."""
    retraces = [trace for trace in history.traces if trace.is_retrace and not trace.nested]
    if not retraces:
        return
    done, times = max(
        ("traced", history.trace_count), ("compiled", history.compiles), key=itemgetter(1)
    )
    again = "tracing" if done == "traced" else "compiling"
    cost = (
        f"`{history.name}` was {done} {count(max(times, 1), 'time')}, and {again} it again cost "
        f"{history.retrace_seconds * 1000:,.0f} ms."
    )
    # A function remade for other shapes, as a factory's results are, would have compiled anyway.
    remade = [trace for trace in retraces if trace.new_function and not trace.changes]
    # jit(f) and then jit(grad(f)) are two functions, not one made twice.
    wrappers = Counter(_wrappers(trace.function) for trace in history.traces)
    remade = [trace for trace in remade if wrappers[_wrappers(trace.function)] > 1]
    if history.alternates:  # And so are results that are kept and used side by side.
        remade = []
    if len(remade) >= 2 or (remade and _same_closure(history.traces[0], remade[0])):
        yield from filter(None, [_new_function(history, remade[-1], cost)])
    kept = [trace for trace in retraces if not trace.new_function]
    told: set[tuple[str, str]] = set()
    for trace in kept:
        for change in trace.changes:
            cause = change.aspect, root_of(change.path)
            if cause in told or not _is_wasteful(change, trace, kept, history):
                continue
            # What changes in the same way and at the same time has the same cause.
            told |= {
                (c.aspect, root_of(c.path)) for c in trace.changes if c.aspect == change.aspect
            }
            place = _place(trace, change)
            if place:
                why = f"{cost} Between calls, the cache key changed: {_marked(change)}."
                yield finding("retrace", place, change.path, why, _remedy(change, trace))
    unexplained = [trace for trace in kept if not trace.changes]
    if len(unexplained) >= 3 and (place := unexplained[-1].called_at):
        why = (
            f"{cost} The cause is not known: the arguments' shapes, dtypes, static values and "
            "devices were the same each time."
        )
        fix = "to hear JAX's own reason, set `jax.config.update('jax_explain_cache_misses', True)`."
        yield finding("retrace", place, None, why, fix)


def _remedy(change: Change, trace: Trace) -> Remedy:
    advice = advice_on(change, trace.library)
    if change.aspect == "weak type" and change.before.weak:
        return Remedy("name-the-dtype", advice, after=Value("", "traced", change.after.full_dtype))
    action: Action = "by-hand"
    if change.of_number:
        action = "pass-an-array" if trace.library in ("equinox", "diffrax") else "make-traced"
    elif change.aspect == "identity" and not change.of_function:
        return Remedy("freeze-the-dataclass", advice, (change.after,))
    return Remedy(action, advice)


def _wrappers(function: Any) -> tuple[Any, ...]:
    """The code of each layer of a wrapped function."""
    codes: list[Any] = []
    while function is not None and len(codes) < 20:
        codes.append(first_code(function))
        if not inspect.isfunction(function) or is_user_file(function.__code__.co_filename):
            break
        function = next(filter(inspect.isfunction, source.closure_of(function).values()), None)
    return tuple(codes)


def _marked(change: Change) -> str:
    text = str(change)
    if change.aspect == "identity":
        return f"`{change.path}` is{text.removeprefix(change.path + ':')}"
    return f"`{text}`"


def _is_wasteful(
    change: Change, trace: Trace, retraces: Sequence[Trace], history: CallHistory
) -> bool:
    times = Counter(each.path for other in retraces for each in other.changes)[change.path]
    same_line = sum(other.called_at == trace.called_at for other in history.traces) > 1
    if any(each.aspect != change.aspect for each in trace.changes) and times < 2:
        # A different call altogether needs its own trace, unless a setting has changed for good.
        is_for_good = change.path in trace.settings and trace is not retraces[-1]
        return change.aspect == "identity" or (is_for_good and same_line)
    lost = sum(t.seconds for t in retraces if any(c.path == change.path for c in t.changes))
    is_costly = lost >= (_SECONDS_FOR_TWO if times >= 2 else _SECONDS_FOR_ONE)
    if is_costly and same_line and not history.alternates and change.aspect != "shape":
        return True
    match change.aspect:
        case "placement":  # One function run on each of several devices is deliberate.
            return bool(change.before.layout != change.after.layout) and not history.alternates
        case "weak type":
            return True
        case "dtype":  # Nobody arrives at half precision by accident.
            return same_line or {change.before.dtype, change.after.dtype}.isdisjoint(_HALF)
        case "identity":
            return not history.alternates
        case "static value":  # A few named modes are what static arguments are for.
            has_number = re.search(r"\d", change.after) and "lambda" not in change.after
            return times >= (2 if has_number else 4) and (
                history.calls < 2 * len(history.traces) or times >= 4
            )
        case "shape":
            return _is_ragged(change, times, same_line, history) or (
                times == 1 and same_line and _is_last_slice(change, trace)
            )
        case "structure" | "metadata":
            return (times >= 2 or same_line) and (times >= 4 or not history.alternates)
    return change.after.startswith("by ")


def _is_ragged(change: Change, times: int, same_line: bool, history: CallHistory) -> bool:
    before, after = change.before.shape, change.after.shape
    moved = [(old, new) for old, new in zip(before, after, strict=False) if old != new]
    reused = history.calls >= 2 * len(history.traces)
    if reused and all(_is_power_of_two(old) and _is_power_of_two(new) for old, new in moved):
        return len(moved) == 1 and times == 1 and same_line and moved[0][1] * 4 <= moved[0][0]
    if times > 1:
        return not reused or times >= 4
    # Two shapes are normal, as for training and evaluation, unless one is a batch cut short.
    if len(moved) != 1 or len(before) != len(after):
        return False
    ((old, new),) = moved
    return (same_line and new < old) or abs(new - old) <= max(1, old // 8)


def _is_last_slice(change: Change, trace: Trace) -> bool:
    """Sizes that look like buckets, from a caller that cuts `data[i : i + size]`."""
    nodes = source.own_nodes(source.scope_at(trace.called_at)) if trace.called_at else ()
    cuts = any(
        isinstance(n, ast.Slice) and n.lower and isinstance(n.upper, ast.BinOp) for n in nodes
    )
    before, after = change.before.shape, change.after.shape
    return cuts and before[1:] == after[1:] and after[:1] < before[:1]


def _is_power_of_two(number: int) -> bool:
    return number & (number - 1) == 0


def _same_closure(first: Trace, second: Trace) -> bool:
    """Both were made by the same line, and read the same values from outside."""
    values = [[id(capture.value) for capture in trace.captures] for trace in (first, second)]
    bound = [getattr(trace.function, "__self__", None) for trace in (first, second)]
    partials = [repr(getattr(trace.function, "keywords", "")) for trace in (first, second)]
    return (
        first.called_at == second.called_at
        and values[0] == values[1]
        and bound[0] is bound[1]
        and partials[0] == partials[1]
    )


def _new_function(history: CallHistory, trace: Trace, cost: str) -> Finding | None:
    place = history.defined_at
    if not (place and "jit" in place.text) and trace.called_at:
        scope = source.scope_at(trace.called_at)
        wraps = (
            node.lineno
            for node in source.own_nodes(scope)
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("jit")
        )
        line = max((n for n in wraps if n <= trace.called_at.line), default=None)
        place = Place(trace.called_at.file, line or trace.called_at.line)
    if place is None:
        return None
    return finding(
        "retrace",
        place,
        None,
        f"{cost} Each call jits a new function object, and JAX keys its cache on that object.",
        Remedy("hoist-the-jit", advice_on_a_new_jit(trace.library)),
    )


def _place(trace: Trace, change: Change) -> Place | None:
    """The call, or for a starting value of the wrong type, the line that made it."""
    call = trace.called_at
    key = re.findall(r"\w+", change.path)
    if call and change.aspect == "placement":
        made = source.assignments(source.scope_at(call), key[0], call.line - 1)
        puts = (m for m in made if any(source.last_name(n) == "device_put" for n in ast.walk(m)))
        return next((Place(call.file, each.lineno) for each in puts), call)
    if trace.library and change.aspect == "static value" and len(key) > 1:
        return next(_keywords_named(key[-1], trace.stack), call)
    if call is None or change.aspect != "weak type" or len(key) < 2:
        return call
    lines = [
        node.lineno
        for node in source.own_nodes(source.scope_at(call))
        if (isinstance(node, ast.Constant) and node.value == key[-1])
        or (isinstance(node, ast.keyword) and node.arg == key[-1])
    ]
    return Place(call.file, max((line for line in lines if line < call.line), default=call.line))


def _keywords_named(name: str, stack: Sequence[Place]) -> Iterator[Place]:
    for place in stack:
        for node in source.own_nodes(source.scope_at(place)):
            if isinstance(node, ast.keyword) and node.arg == name and node.lineno <= place.line:
                yield Place(place.file, node.lineno)


def eager_recompiles(place: Place, times: int, seconds: float) -> Finding:
    return finding(
        "retrace",
        place,
        None,
        f"This loop or branch runs outside any jit, and compiled {times} times at a cost of "
        f"{seconds * 1000:,.0f} ms: its body is a new function, or has new shapes, each time.",
        "put the function around it under `jax.jit`, so that it is traced once.",
    )
