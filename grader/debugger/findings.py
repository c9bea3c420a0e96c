"""A diagnosis, as data. Does not import JAX."""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal

from grader.tracing.places import Place

ERROR_KINDS = (
    "python-branch",
    "concrete-value",
    "traced-shape",
    "dynamic-slice",
    "boolean-mask",
    "data-dependent-size",
    "numpy-on-tracer",
    "non-array-argument",
    "unhashable-static",
    "item-assignment",
    "leaked-tracer",
    "carry-mismatch",
    "branch-mismatch",
    "not-differentiable",
    "donated-buffer",
    "vmap-axis-mismatch",
    "custom-rule-closure",
    "sharding-mismatch",
    "ref-misuse",
)
# Most important first: a failure, then a wrong result, then lost time.
KINDS = (
    *ERROR_KINDS,
    *("stale-capture", "key-reuse", "nan-gradient"),
    *("retrace", "unrolled-loop", "large-constant", "host-sync"),
)
_SILENCED = re.compile(r"#.*\bgrader: *ignore\[([^\]]*)\]")

# What a patch would do. Advice that no patch can follow is "by-hand".
Action = Literal[
    "by-hand",
    "make-static",
    "make-traced",
    "pass-an-array",
    "use-a-tuple",
    "freeze-the-dataclass",
    "sizes-in-python",
    "choose",
    "stage-the-loop",
    "use-jnp",
    "drop-the-conversion",
    "index-an-array",
    "dynamic-slice",
    "mask",
    "update-with-at",
    "start-the-carry",
    "name-the-dtype",
    "copy-before-donating",
    "pass-the-capture",
    "hoist-the-jit",
    "guard-the-operation",
]
Safety = Literal["safe", "review"]


@dataclass(frozen=True)
class Value:
    """What an expression of the program stood for when the problem arose."""

    expression: str
    kind: Literal["traced", "jax", "numpy", "number", "other"]
    dtype: str = ""
    shape: tuple[int, ...] = ()
    is_weak: bool = False
    number: bool | int | float | None = None


@dataclass(frozen=True)
class Remedy:
    """One way to mend a problem. A person reads `advice`, and a patch is made from the rest."""

    action: Action
    advice: str
    names: tuple[str, ...] = ()  # The arguments, variables or functions that it is about.
    before: Value | None = None  # For a change of type, the one that is there and the one wanted.
    after: Value | None = None


@dataclass(frozen=True)
class NotChecked:
    """Something that a run sampled, skipped or could not look at."""

    kind: str  # A kind of finding, or "all".
    why: str


@dataclass(frozen=True)
class Finding:
    """One problem in a program.

    Attributes:
        kind: The sort of problem, such as `boolean-mask`. Each has a page in the error atlas.
        file: The file that has to change.
        line: The line in that file.
        argument: The argument to blame, such as `batch['keep']`, or None if that is not known.
        why: What happened, in words.
        lesson: The address of the kind's page in the error atlas.
        patch: A unified diff, if `grader explain --diff` found one.
        patch_safety: `safe` or `review`, if there is a patch.
        patch_condition: What you must check before you apply a patch marked `review`.
    """

    kind: str
    file: str
    line: int
    argument: str | None
    why: str
    remedies: tuple[Remedy, ...]  # The first is the one to try first.
    code: str = ""  # The text of the line.
    expression: str = ""  # The part of the line that is to blame, if that is known.
    values: tuple[Value, ...] = ()
    lesson: str = ""  # Where to read more. Reports fill it in.
    patch: str | None = None  # A unified diff.
    patch_safety: Safety | None = None
    patch_condition: str | None = None  # What a person must check, for a patch to review.

    @property
    def fix(self) -> str:
        """What to try, in words."""
        return " Otherwise, ".join(each.advice for each in self.remedies if each.advice)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> "Finding":
        """The reverse of `dataclasses.asdict`, after a trip through JSON."""
        remedies = tuple(
            Remedy(
                r["action"], r["advice"], tuple(r["names"]), *map(_value, (r["before"], r["after"]))
            )
            for r in data["remedies"]
        )
        nested: dict[str, Any] = {
            "remedies": remedies,
            "values": tuple(map(_value, data["values"])),
        }
        return cls(**data | nested)

    def advising(self, *remedies: Remedy | str) -> "Finding":
        """The same finding with other remedies."""
        return replace(self, remedies=_as_remedies(remedies))

    @property
    def is_silenced(self) -> bool:
        """Whether its line has `# grader: ignore[kind]`. An error cannot be silenced."""
        found = _SILENCED.search(self.code)
        named = re.findall(r"[\w-]+", found[1]) if found else []
        return self.kind in named and self.kind not in ERROR_KINDS


def finding(
    kind: str, place: Place, argument: str | None, why: str, *remedies: Remedy | str
) -> Finding:
    """A remedy that is given as text is one to follow by hand."""
    if kind not in KINDS:
        raise ValueError(f"{kind!r} is not listed in KINDS")
    return Finding(kind, place.file, place.line, argument, why, _as_remedies(remedies), place.text)


def _as_remedies(given: tuple[Remedy | str, ...]) -> tuple[Remedy, ...]:
    return tuple(Remedy("by-hand", each) if isinstance(each, str) else each for each in given)


def _value(data: dict[str, Any] | None) -> Value | None:
    return replace(Value(**data), shape=tuple(data["shape"])) if data else None
