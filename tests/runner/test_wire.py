"""Plain data crosses between processes unchanged, and nothing else crosses at all."""

import collections
import io
import json
import struct

import ml_dtypes
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.runner import wire
from grader.runner.messages import Opaque, Raised
from grader.tracing.places import Place

Point = collections.namedtuple("Point", "x y")
seeded = settings(
    max_examples=60,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

DTYPES = st.sampled_from(["bool", "int8", "uint32", "int64", "float16", "float32", "complex64"])
KEYS = st.text(max_size=3) | st.integers() | st.tuples(st.integers(), st.booleans())
LEAVES = st.one_of(
    *(st.none(), st.booleans(), st.integers(), st.floats(), st.complex_numbers()),
    st.sampled_from(["", "list", "é\n\ud800"]),
    arrays.arrays(DTYPES, arrays.array_shapes(min_dims=0, min_side=0, max_side=3)),
    DTYPES.flatmap(lambda name: arrays.from_dtype(np.dtype(name))),
)
TREES = st.recursive(
    LEAVES,
    lambda inner: st.one_of(
        st.lists(inner, max_size=3),
        st.lists(inner, max_size=3).map(tuple),
        st.dictionaries(KEYS, inner, max_size=3),
        st.dictionaries(KEYS, inner, max_size=3).map(collections.OrderedDict),
        st.builds(Point, inner, inner),
    ),
    max_leaves=8,
)
WORDS = st.sampled_from(
    ["array", "scalar", "complex", "dict", "named", "list", "record", "Place", "float32", "O", ""]
)
LOOKALIKES = st.recursive(WORDS | st.integers(-2, 2), lambda inner: st.lists(inner, max_size=4))


def sent(value):
    return wire.receive(io.BytesIO(wire.pack(value)))


def framed(body):
    return io.BytesIO(struct.pack(">I", len(body)) + body)


def exactly(value):
    """Equal only for the same types, order, dtypes, shapes and bits."""
    if isinstance(value, (np.ndarray, np.generic)):
        return type(value), value.dtype, value.shape, value.tobytes()
    if isinstance(value, dict):
        return type(value), [(exactly(key), exactly(item)) for key, item in value.items()]
    if isinstance(value, (list, tuple)):
        return type(value).__name__, getattr(value, "_fields", None), list(map(exactly, value))
    return type(value), repr(value)


@seeded
@given(TREES)
def test_round_trip(value):
    assert exactly(sent(value)) == exactly(value)


@seeded
@given(TREES)
def test_an_own_copy_is_the_same_and_shares_no_array(value):
    copied = wire.own_copy(value)
    assert exactly(copied) == exactly(value)
    for old, new in zip(wire.leaves(value), wire.leaves(copied), strict=True):
        assert not (isinstance(old, np.ndarray) and np.shares_memory(old, new))


@seeded
@given(LOOKALIKES)
def test_a_lookalike_is_refused_or_is_plain_data(data):
    try:
        value = wire.receive(framed(json.dumps(data).encode()))
    except wire.WireError:
        return
    assert exactly(sent(value)) == exactly(value)


@pytest.mark.parametrize(
    "array",
    [
        np.arange(6).reshape(2, 3).T,
        np.arange(6)[::-2],
        np.array([1, 2], ">i4"),
        np.array([1.5, -2], ml_dtypes.bfloat16),
        np.array([1.5, -2], ml_dtypes.float8_e5m2),
    ],
    ids=["transposed", "strided", "big-endian", "bfloat16", "float8"],
)
def test_unusual_arrays_keep_their_values(array):
    received = sent(array)
    assert (received.dtype.name, received.tolist()) == (array.dtype.name, array.tolist())


def test_records_round_trip():
    raised = Raised("ValueError", "no", Place("answer.py", 3))
    assert sent([raised]) == [raised]


def test_namedtuples_of_one_name_share_a_class():
    assert type(sent(Point(1, 2))) is type(sent(Point(3, 4)))


def test_other_objects_are_only_named():
    assert sent([len, {1}, np.array([None])]) == [
        Opaque("builtin_function_or_method"),
        Opaque("set"),
        Opaque("array of object"),
    ]


@pytest.mark.parametrize(
    "body",
    [b"\xff", b"[", b'["pickle", ""]', b'["array", "O", [1], "AAAAAAAAAAA="]', b"[" * 100_000],
    ids=["not text", "not JSON", "unknown tag", "object array", "too deep"],
)
def test_malformed_messages_are_refused(body):
    with pytest.raises(wire.WireError):
        wire.receive(framed(body))


def test_a_message_cut_short_is_the_end():
    with pytest.raises(EOFError):
        wire.receive(io.BytesIO(wire.pack([1, 2, 3])[:-1]))


def test_the_size_limit_holds_in_both_directions(monkeypatch):
    message = wire.pack("x" * 200)
    monkeypatch.setattr(wire, "MAX_MESSAGE_BYTES", 100)
    with pytest.raises(wire.WireError):
        wire.pack("x" * 200)
    with pytest.raises(wire.WireError):
        wire.receive(io.BytesIO(message))
