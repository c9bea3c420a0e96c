"""Errors from an array whose memory was given to a jitted call."""

import ast
import itertools
from collections.abc import Iterator
from typing import Any

import jax

from grader.debugger.errors.failure import Failure
from grader.debugger.findings import Finding, Remedy, finding
from grader.debugger.watching.donations import Donation, donation_of
from grader.tracing import source
from grader.tracing.places import Place
from grader.tracing.signature import leaves_by_path

PHRASES = (
    "Array has been deleted",
    "has been deleted or donated",
    "Donation requested for invalid",
)
TWICE = ("donate the same buffer twice", "buffer which is used by the same call")
_KEEP_A_COPY = "pass a copy, `jax.tree.map(jnp.copy, ...)`, where it is donated"


def donated_buffer(failure: Failure) -> Finding:
    used = failure.site.place
    deleted = list(itertools.islice(_deleted_arrays(failure), 50))
    for _, array in deleted:
        donation = donation_of(array)
        if donation:
            return _donated(donation, failure.stack)
    path = deleted[0][0] if deleted else None
    why = (
        f"{f'`{path}`' if path else 'An array'} was deleted before this line used it, by a "
        "donation or by `.delete()`. The call that did it was not seen."
    )
    fix = f"to find that call, run this under `grader.observe()`. Then {_KEEP_A_COPY}."
    return finding("donated-buffer", used, path, why, fix)


def donated_twice(failure: Failure) -> Finding:
    why = "This call donates an array that it is also given under another name or leaf."
    fix = (
        "give each leaf memory of its own where the state is built: `jax.tree.map(jnp.copy, ...)`, "
        "or one `zeros_like` for each."
    )
    site = failure.site
    for chain in source.chains(site.node) if site.node else ():
        node, tree = source.known_prefix(chain, site.names)
        paths: dict[int, str] = {}
        for path, leaf in leaves_by_path(ast.unparse(node), tree).items():
            if isinstance(leaf, jax.Array) and paths.setdefault(id(leaf), path) != path:
                why = f"This call donates one array twice, as `{paths[id(leaf)]}` and `{path}`."
                return finding("donated-buffer", site.place, path, why, fix)
    return finding("donated-buffer", site.place, None, why, fix)


def _donated(donation: Donation, failing: list[Place]) -> Finding:
    """The line to change is the one at which the donating call's stack and this one part."""
    pairs = itertools.zip_longest(reversed(donation.stack), failing)
    parting = next((then for then, now in pairs if then and then != now), None)
    call = donation.stack[0]
    place = parting or call
    through = f", called on line {call.line}" if place != call else ""
    later = f"line {failing[-1].line}" if parting else "the next pass"
    why = (
        f"This line gave `{donation.path}` to `{donation.function}`{through}, which donates it: "
        f"its memory became the result's. Then {later} used the old array."
    )
    fix = f"go on with what the call returns. If you need the old value as well, {_KEEP_A_COPY}."
    # A loop that forgot to keep the result wants that kept, and not a copy.
    remedy = Remedy("copy-before-donating" if parting else "by-hand", fix)
    return finding("donated-buffer", place, donation.path, why, remedy)


def _deleted_arrays(failure: Failure) -> Iterator[tuple[str, Any]]:
    """Those that the failing expression names, then those that the library held."""
    site = failure.site
    chains = source.chains(site.node) if site.node else ()
    prefixes = (source.known_prefix(chain, site.names) for chain in chains)
    holders = [(source.quoted(node).strip("`"), value) for node, value in prefixes]
    holders += [
        ("", value) for frame in failure.inner_frames[::-1] for value in frame.f_locals.values()
    ]
    for name, holder in holders:
        for path, part in itertools.islice(source.contents(holder, name, 8 if name else 2), 5000):
            is_array = isinstance(part, jax.Array) and not isinstance(part, jax.core.Tracer)
            if is_array and part.is_deleted():
                yield path if name else "", part
