"""What a program produced, in a form that two runs can be compared by.

That is what it printed, the values of its top-level statements, and its global arrays.
"""

import ast
import re
import sys
from typing import Any

import numpy as np

from grader.tracing.places import is_jax_frame, is_user_frame, outward

KEEP = "__keep_result__"
Results = dict[str, Any]

_NUMBER = re.compile(r"(?<![\w.])-?(?:\d+\.?\d*(?:e[-+]?\d+)?|nan|inf)\b")
_RELATIVE, _MOST_KEPT = 1e-4, 100_000


def keeping_values(module: ast.Module) -> ast.Module:
    """A bare `main()` at the top level throws away the one result that there may be."""
    pending: list[Any] = [module]
    for node in pending:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            node.value = ast.Call(ast.Name(KEEP, ast.Load()), [node.value], [])
        elif not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            pending += [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.stmt)]
    return ast.fix_missing_locations(module)


class Collector:
    """Gathers a program's results. It stands in for standard output, to get the printed ones."""

    def __init__(self) -> None:
        self._values: list[Any] = []
        self._printed: list[str] = []

    def keep(self, value: Any) -> None:
        self._values.append(_numbers(value))

    def write(self, text: str) -> None:
        # What a traced function prints differs with jit disabled, as it should.
        frames = list(outward(sys._getframe(1)))
        user = next((at for at, frame in enumerate(frames) if is_user_frame(frame)), len(frames))
        if not any(map(is_jax_frame, frames[user:])):
            self._printed.append(text)

    def results(self, names: dict[str, Any]) -> Results:
        found = {f"value {at}": each for at, each in enumerate(self._values)}
        found |= {
            f"global {name}": _numbers(value, arrays_only=True)
            for name, value in names.items()
            if not name.startswith("__")
        }
        printed = _NUMBER.findall("".join(self._printed))
        found |= {f"printed {at}": text for at, text in enumerate(printed)}
        return {key: value for key, value in found.items() if value}


def _numbers(tree: Any, *, arrays_only: bool = False) -> list[Any]:
    """The shape and the values of each leaf."""
    jax = sys.modules.get("jax")
    if jax is None:
        return []
    kinds = (jax.Array, np.ndarray, np.generic, *(() if arrays_only else (int, float)))
    try:
        leaves = [np.asarray(leaf) for leaf in jax.tree.leaves(tree) if isinstance(leaf, kinds)]
    except Exception:  # Random keys, donated arrays and dicts whose keys do not sort.
        return []
    numeric = (leaf for leaf in leaves if leaf.dtype.kind in "biufcV")
    return [[leaf.shape, _sample(leaf).view(float).tolist()] for leaf in numeric]


def _sample(leaf: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(leaf.ravel()[:: max(1, leaf.size // _MOST_KEPT)], complex)


def steady(one: Results, other: Results) -> Results:
    """Keep the results that are the same in two runs of one program, which drops any timings."""
    # As text, since NaN does not equal itself.
    return {key: value for key, value in one.items() if repr(other.get(key)) == repr(value)}


def agree(reference: Results, patched: Results, *, mends_nan: bool = False) -> bool:
    """Whether a patched program's results are those of the reference.

    With `mends_nan`, anything may stand where the reference is not finite.
    """
    return all(
        key in patched and _close(value, patched[key], mends_nan)
        for key, value in reference.items()
    )


def _close(right: Any, got: Any, mends_nan: bool) -> bool:
    if isinstance(right, str):  # Rounding may tip its last printed digit.
        digits, _, power = right.partition("e")
        places = len(digits.partition(".")[2])
        last = 10.0 ** (int(power or 0) - places) if places else 0
        return _all_close(float(got), np.array(float(right)), 1.01 * last, mends_nan)
    return len(right) == len(got) and all(
        _same_leaf(one, other, mends_nan) for one, other in zip(right, got, strict=True)
    )


def _same_leaf(right: Any, got: Any, mends_nan: bool) -> bool:
    wanted = np.array(right[1])
    scale = np.abs(wanted[np.isfinite(wanted)]).max(initial=0)
    return bool(right[0] == got[0]) and _all_close(got[1], wanted, 1e-6 * scale, mends_nan)


def _all_close(got: Any, wanted: np.ndarray, absolute: float, mends_nan: bool) -> bool:
    close = np.isclose(got, wanted, _RELATIVE, absolute, equal_nan=True)
    return bool(np.all(close | (mends_nan & ~np.isfinite(wanted))))
