"""Plain data as tagged JSON. Never pickle: reading a message must not run its sender's code."""

import base64
import collections
import copy
import dataclasses
import functools
import json
import struct
from collections.abc import Callable
from typing import IO, Any

import numpy as np

from grader.runner.messages import RECORDS, Opaque

MAX_MESSAGE_BYTES = 64 * 2**20
_LENGTH = struct.Struct(">I")
_JSON_LEAVES = frozenset([type(None), bool, int, float, str])
_FIELDS = {kind: [field.name for field in dataclasses.fields(kind)] for kind in RECORDS.values()}


class WireError(Exception):
    """The bytes are not a message."""


def is_namedtuple(value: object) -> bool:
    return isinstance(value, tuple) and hasattr(value, "_fields")


def map_leaves(function: Callable[[Any], Any], tree: Any) -> Any:
    """Do as `jax.tree.map` does on plain containers, but keep the order of a dict's keys."""
    if isinstance(tree, dict):
        kind = collections.OrderedDict if isinstance(tree, collections.OrderedDict) else dict
        return kind((key, map_leaves(function, item)) for key, item in tree.items())
    if isinstance(tree, (list, tuple)):
        items = [map_leaves(function, item) for item in tree]
        if is_namedtuple(tree):
            return type(tree)(*items)
        return items if isinstance(tree, list) else tuple(items)
    return function(tree)


def leaves(tree: Any) -> list[Any]:
    found: list[Any] = []
    map_leaves(found.append, tree)
    return found


def own_copy(tree: Any) -> Any:
    """Copy plain data as `copy.deepcopy` does, but several times as fast."""
    if type(tree) is np.ndarray:
        return tree.copy("K")
    if type(tree) in (list, tuple):
        return type(tree)(map(own_copy, tree))
    if type(tree) is dict:
        return {key: own_copy(item) for key, item in tree.items()}
    return tree if type(tree) in _JSON_LEAVES else copy.deepcopy(tree)


def encode(value: Any) -> Any:
    if type(value) in _JSON_LEAVES:
        return value
    fields = _FIELDS.get(type(value))
    if fields:
        return ["record", type(value).__name__, *[encode(getattr(value, name)) for name in fields]]
    if isinstance(value, (np.ndarray, np.generic)):
        return _encode_array(value)
    if isinstance(value, (int, float, str)):  # such as a member of an IntEnum
        return value
    if isinstance(value, complex):
        return ["complex", value.real, value.imag]
    if isinstance(value, dict):
        tag = "ordered" if isinstance(value, collections.OrderedDict) else "dict"
        return [tag, *([encode(key), encode(item)] for key, item in value.items())]
    if is_namedtuple(value):
        return ["named", type(value).__name__, value._fields, *map(encode, value)]
    if isinstance(value, (list, tuple)):
        return ["list" if isinstance(value, list) else "tuple", *map(encode, value)]
    return encode(Opaque(type(value).__name__))


def _encode_array(value: np.ndarray | np.generic) -> Any:
    if value.dtype.kind in "US" and value.ndim == 0:
        return str(value)
    if value.dtype.kind not in "biufc" and value.dtype.name != "bfloat16":
        return encode(Opaque(f"array of {value.dtype}"))
    native = np.asarray(value, value.dtype.newbyteorder("=") if not value.dtype.isnative else None)
    data = base64.b64encode(native.tobytes()).decode()
    return [
        "scalar" if isinstance(value, np.generic) else "array",
        dtype_name(value.dtype),
        value.shape,
        data,
    ]


@functools.cache
def dtype_name(dtype: np.dtype) -> str:
    """NumPy works a name out anew each time, and a check asks for hundreds."""
    return dtype.name


def decode(data: Any) -> Any:
    if not isinstance(data, list):
        return data
    match data:
        case ["list", *items]:
            return list(map(decode, items))
        case ["tuple", *items]:
            return tuple(map(decode, items))
        case ["record", name, *fields]:
            return RECORDS[name](*map(decode, fields))
        case ["array" | "scalar" as tag, dtype, shape, text]:
            array = np.frombuffer(base64.b64decode(text), _dtype(dtype)).reshape(shape).copy()
            return array if tag == "array" else array[()]
        case ["complex", real, imaginary]:
            return complex(real, imaginary)
        case ["dict" | "ordered" as tag, *pairs]:
            kind = dict if tag == "dict" else collections.OrderedDict
            return kind((decode(key), decode(item)) for key, item in pairs)
        case ["named", name, fields, *items]:
            return _namedtuple(name, tuple(fields))(*map(decode, items))
    raise WireError("unknown tag")


def _dtype(name: str) -> np.dtype:
    if name == "bfloat16" or "_" in name:  # such as float8_e5m2
        import ml_dtypes

        return np.dtype(getattr(ml_dtypes, name))
    return np.dtype(name)


@functools.lru_cache(maxsize=1024)
def _namedtuple(name: str, fields: tuple[str, ...]) -> Any:
    """One class for each name, because JAX's cache tells namedtuple classes apart."""
    return collections.namedtuple(name, fields, rename=True)


def pack(value: Any) -> bytes:
    body = json.dumps(encode(value)).encode()
    if len(body) > MAX_MESSAGE_BYTES:
        raise WireError(f"more than {MAX_MESSAGE_BYTES // 2**20} MB of data")
    return _LENGTH.pack(len(body)) + body


def receive(stream: IO[bytes]) -> Any:
    (length,) = _LENGTH.unpack(_read(stream, _LENGTH.size))
    if length > MAX_MESSAGE_BYTES:
        raise WireError("oversized message")
    body = _read(stream, length)
    try:
        return decode(json.loads(body))
    except Exception as error:
        raise WireError("malformed message") from error


def _read(stream: IO[bytes], length: int) -> bytes:
    data = stream.read(length)
    if len(data) < length:
        raise EOFError
    return data
