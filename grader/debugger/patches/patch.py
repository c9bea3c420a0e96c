"""What a patcher proposes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rewrite:
    """The lines that a patch changes, as two function bodies that should return the same."""

    before: str
    after: str
    # A body that JAX can trace only if the shapes and dtypes are as the patcher needs them.
    must_trace: str = "pass"
    # The old lines assign to an item, which has a meaning only for NumPy's arrays.
    needs_numpy: bool = False


@dataclass(frozen=True)
class CandidatePatch:
    text: str  # The whole file, patched.
    # What a person must check, as the end of "Check that ...". None if nothing is left to check.
    condition: str | None
    rewrite: Rewrite | None = None


def first_of(*conditions: str | None) -> str | None:
    """A patch names one condition, so a patcher lists the gravest first."""
    return next(filter(None, conditions), None)
