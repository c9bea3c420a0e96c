"""Notice one random key being drawn from twice."""

import ast
import re
import weakref
from collections import ChainMap, OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from types import FrameType
from typing import Any

import jax
import numpy as np

from grader.debugger.findings import Finding, finding
from grader.tracing import hooks, jax_tracers, source
from grader.tracing.jaxprs import equation_place
from grader.tracing.places import (
    Place,
    current_stack,
    is_jax_frame,
    is_user_frame,
    outward,
    package_of,
)

_NOT_DRAWS = frozenset({"fold_in", "key_data", "key_impl", "clone"})
_LOOPS = ("scan", "while", "fori")
_SPLIT = "split it first, as in `key, subkey = jax.random.split(key)`, and use each key once."
_STEPS_WITH_ONE_KEY, _KEYS_REMEMBERED = 3, 4096
_MAKES_A_KEY = re.compile(r"\b(key|PRNGKey|Rngs)\(")


@dataclass(eq=False)
class _Same:
    """Compares by identity, and holds the object so that its id is not reused."""

    token: Any

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.token is self.token


@dataclass
class _Use:
    held: Any  # A weak reference, which forgets this use when the key goes.
    function: str
    stack: tuple[Place, ...]
    # A function run plainly and again under grad, or traced twice, is meant to see one key.
    context: tuple[Any, int]
    frame: int = 0  # The id of the user's innermost frame.
    picked_from: Any = None  # A weak reference to the array of keys that it was taken from.


class KeyLog:
    """Two keys are the same if they are one object, hold the same numbers or are made alike."""

    def __init__(self, note: Callable[[Finding], None]) -> None:
        self._note = note
        self._uses: dict[int, _Use] = {}
        self._equal_uses: OrderedDict[Hashable, _Use] = OrderedDict()
        self.constant_seeds: list[tuple[Place, Place]] = []  # Where each is made, and drawn from.

    def used(self, function: str, key: Any, caller: FrameType) -> None:
        user = next(filter(is_user_frame, outward(caller)), None)
        if user and function == "fold_in" and package_of(caller) == "flax":
            # Linen makes each layer's key so, and in the same way on every call.
            self._hold(key, _Use(None, function, current_stack(), (None, -1)))
            self._note_a_constant_seed(key, current_stack()[0])
        if user is None or function in _NOT_DRAWS or is_jax_frame(caller):
            return
        if user is not caller and not _name_of(key, user) and not _picked_key(user):
            return  # The library's own key, which it may mean to use again, as NumPyro does.
        stack, recording = current_stack(), jax_tracers.open_recording()
        depth = sum(map(is_jax_frame, outward(caller)))
        use = _Use(
            None, function, stack, (_Same(jax_tracers.recording_token(recording)), depth), id(user)
        )
        earlier, name = self._uses.get(id(key)), None
        equal, picked_as = self._equal_use(key, use, user)
        if not (earlier and earlier.context == use.context):
            earlier, name = equal, picked_as
        # A library may have its reasons for using a key twice within one call.
        if earlier and (user is caller or earlier.stack != stack):
            self._note(_twice(earlier, use, _name_of(key, user) or name))
        elif any(loop in jax_tracers.recording_purpose(recording) for loop in _LOOPS):
            self._check_passes(use, key, user, recording)
        elif recording is not None:
            self._note_a_constant_seed(key, stack[0])
        self._hold(key, use)

    def _equal_use(self, key: Any, use: _Use, user: FrameType) -> tuple[_Use | None, str | None]:
        """An earlier use of an equal key, and the expression that picks this one from an array.

        A program may well run twice from one seed. So outside a trace, two uses count only if they
        are on two lines of one call, or pick their keys from one array.
        """
        picked = next(filter(None, map(_picked_key, filter(is_user_frame, outward(user)))), None)
        use.picked_from = picked and weakref.ref(picked[1])
        value = _value_of(key)
        earlier, self._equal_uses[value] = self._equal_uses.pop(value, None), use
        if len(self._equal_uses) > _KEYS_REMEMBERED:
            self._equal_uses.popitem(last=False)
        if not earlier or earlier.context != use.context:
            return None, None
        if isinstance(key, jax.core.Tracer):
            is_reuse = jax_tracers.is_staged(key)
        else:
            in_one_call = (earlier.frame, earlier.stack[1:]) == (use.frame, use.stack[1:])
            is_reuse = in_one_call and earlier.stack[0].line < use.stack[0].line
            is_reuse |= bool(picked and earlier.picked_from and earlier.picked_from() is picked[1])
        return (earlier, picked[0] if picked else None) if is_reuse else (None, None)

    def _note_a_constant_seed(self, key: Any, drawn_at: Place) -> None:
        """A key that depends on no argument is the same in every call of what is being traced."""
        ancestry = jax_tracers.ancestry(key) if isinstance(key, jax.core.Tracer) else None
        if ancestry and ancestry.is_constant:
            seeds = (each for each in ancestry.operations if each.primitive.name == "random_seed")
            place = next(map(equation_place, seeds), None)
            if place and _MAKES_A_KEY.search(place.text):  # Linen makes some for its own checks.
                self.constant_seeds.append((place, drawn_at))
        elif not isinstance(key, jax.core.Tracer) and jax_tracers.open_recording() is not None:
            self.constant_seeds.append((drawn_at, drawn_at))

    def _hold(self, key: Any, use: _Use) -> None:
        at = id(key)
        use.held, self._uses[at] = weakref.ref(key, lambda _: self._uses.pop(at, None)), use

    def was_used(self, key: Any) -> Place | None:
        use = self._uses.get(id(key))
        return use.stack[0] if use else None

    def _check_passes(self, use: _Use, key: Any, user: FrameType, recording: Any) -> None:
        body = next(f for f in outward(user) if f.f_back is None or is_jax_frame(f.f_back))
        name = _name_of(key, body) or _name_of(key, user)
        if jax_tracers.recording_of(key) is not recording:
            how = "comes from outside the loop"
        elif name and _is_returned_unchanged(name, body):
            how = "goes back into the carry unchanged"
        else:
            return
        why = (
            f"{_subject(name)} {how}, so `jax.random.{use.function}` gives the same numbers in "
            "every pass."
        )
        fix = (
            "split the key before the loop and scan over the keys, or split it in each pass and "
            "carry the new one."
        )
        self._note(finding("key-reuse", use.stack[0], name, why, fix))


@dataclass
class StepKey:
    """A key that a jitted function draws from, watched over its cached calls."""

    name: str | None  # The parameter that it comes in by. It is None for a constant.
    drawn_at: Place
    made_at: Place | None = None  # For a constant.
    _value: Hashable = None
    _results: list[weakref.ref[Any]] = field(default_factory=list)
    _streak: int = 0

    def called(self, function: str, arguments: dict[str, Any], output: Any) -> Finding | None:
        """Note a call, and report a step that keeps getting the same key.

        Only a step that is fed its own results counts, since one fixed key for evaluation is
        deliberate.
        """
        given = set(map(id, jax.tree.leaves(arguments)))
        is_fed = any(id(result()) in given for result in self._results)
        value = _value_of(arguments.get(self.name)) if self.name else None
        self._streak = self._streak + 1 if value == self._value and is_fed else 0
        leaves = jax.tree.leaves(output)
        self._value, self._results = value, [weakref.ref(leaf) for leaf in leaves[:1] + leaves[-1:]]
        if self._streak != _STEPS_WITH_ONE_KEY:
            return None
        if self.made_at:
            why = (
                f"This key depends on no argument of `{function}`, so it is compiled in as a "
                "constant. Every step gets the same random numbers."
            )
            fix = f"pass a key to `{function}` as an argument, and split a new one for each step."
            return finding("key-reuse", self.made_at, None, why, fix)
        why = (
            f"Each step hands `{function}` the same `{self.name}`, and it draws from that on line "
            f"{self.drawn_at.line}. So every step gets the same random numbers."
        )
        return finding("key-reuse", current_stack()[0], self.name, why, f"in each step, {_SPLIT}")


def _value_of(key: Any) -> Hashable:
    if isinstance(key, jax.core.Tracer):
        return jax_tracers.expression_of(key)
    if not isinstance(key, (jax.Array, np.ndarray)) or getattr(key, "is_deleted", bool)():
        return object()  # It is equal to nothing.
    with hooks.unwatched(), jax.ensure_compile_time_eval():
        is_typed = jax.dtypes.issubdtype(key.dtype, jax.dtypes.prng_key)
        return np.asarray(jax.random.key_data(key) if is_typed else key).tobytes()


def _picked_key(frame: FrameType) -> tuple[str, Any] | None:
    """An expression such as `keys[0]` on the running line, with the array of keys."""
    statement = source.statement_at(Place(frame.f_code.co_filename, frame.f_lineno))
    is_simple = statement is not None and not hasattr(statement, "body")
    for chain in source.chains(statement) if statement and is_simple else ():
        if isinstance(chain, ast.Subscript):
            keys = source.look_up(chain.value, ChainMap(frame.f_locals, frame.f_globals))
            if isinstance(keys, jax.Array) and _holds_keys(keys):
                return ast.unparse(chain), keys
    return None


def _holds_keys(array: jax.Array) -> bool:
    is_raw = array.dtype == np.uint32 and array.ndim > 1
    return is_raw or jax.dtypes.issubdtype(array.dtype, jax.dtypes.prng_key)


def _twice(first: _Use, second: _Use, name: str | None) -> Finding:
    pairs = zip(reversed(first.stack), reversed(second.stack), strict=False)
    before, place = next(((a, b) for a, b in pairs if a != b), (None, second.stack[0]))
    earlier = f"on line {before.line}" if before else "by this line"
    why = (
        f"{_subject(name)} was already used {earlier}, for `jax.random.{first.function}`. Now "
        f"`jax.random.{second.function}` gets it too, so the two results are not independent."
    )
    fix = (
        (
            f"above line {before.line}, write `key, subkey = jax.random.split(key)`, and give that "
            "line `subkey`. Use each key once."
        )
        if before
        else _SPLIT
    )
    return finding("key-reuse", place, name, why, fix)


def _subject(name: str | None) -> str:
    return f"`{name}`" if name else "This key"


def _name_of(key: Any, frame: FrameType) -> str | None:
    names = source.visible_names(frame)
    statement = source.statement_at(Place(frame.f_code.co_filename, frame.f_lineno))
    chains = source.chains(statement or ast.Pass())
    return next((ast.unparse(c) for c in chains if source.look_up(c, names) is key), None)


def _is_returned_unchanged(name: str, body: FrameType) -> bool:
    node = source.function_node(body.f_code)
    if node is None:
        return False
    nodes = list(source.own_nodes(node))
    made = source.assignments(node, name, node.end_lineno or 0)
    if any(isinstance(part, ast.Call) for each in made for part in ast.walk(each)):
        return False
    results: list[Any] = [n.value for n in nodes if isinstance(n, ast.Return)] or [node.body]
    for result in results:  # It grows as tuples are opened.
        results += getattr(result, "elts", [])
    return any(getattr(result, "id", None) == name for result in results)
