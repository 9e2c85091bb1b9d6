"""Copies that compare and compute exactly as their originals do. `codec` is more lenient than that."""

import builtins
import math
from collections import Counter, OrderedDict, defaultdict
from datetime import date, timedelta
from fractions import Fraction
from functools import lru_cache
from typing import Any

import msgspec
from numpy import dtype, frombuffer, generic, ndarray

from . import codec, tables

# A test may replace a built-in function, to see whether the student calls it.
globals()["__builtins__"] = dict(vars(builtins))

CONTAINERS: dict[str, Any] = {kind.__name__: kind for kind in (list, tuple, set, frozenset)}
MAPPINGS: dict[str, Any] = {kind.__name__: kind for kind in (dict, Counter, OrderedDict, defaultdict)}
PARTS: dict[Any, tuple[str, ...]] = {
    complex: ("real", "imag"),
    Fraction: ("numerator", "denominator"),
    date: ("year", "month", "day"),
    timedelta: ("days", "seconds", "microseconds"),
}
MADE_OF_PARTS = {kind.__name__: kind for kind in PARTS}
ARRAY_KINDS = "biufcSUMm"
ITEM_BYTES = 10


class TooLarge(Exception):
    pass


def _is_copied_exactly(table: Any, copy: Any) -> bool:
    types = [str(each.dtypes.tolist() if each.ndim == 2 else each.dtype) for each in (table, copy)]
    return type(copy) is type(table) and types[0] == types[1] and bool(copy.equals(table))


class Copier:
    """Copies within `room` bytes. `left` gathers the objects that have no exact copy."""

    def __init__(self, room: int) -> None:
        self.room = room
        self.left: list[Any] = []

    def _spend(self, size: int) -> None:
        if size > self.room:
            raise TooLarge
        self.room -= size

    def copy(self, value: Any) -> Any:
        self._spend(ITEM_BYTES)
        kind: Any = type(value)
        if value is None or kind in (bool, float) or (kind is int and value.bit_length() < 64):
            return value
        if kind in (str, bytes):
            self._spend(len(value.encode() if kind is str else value))
            return value
        if kind is int:
            return ["int", self.copy(value.to_bytes(value.bit_length() // 8 + 1, signed=True))]
        if kind in CONTAINERS.values():
            return [kind.__name__, *map(self.copy, value)]
        if kind in MAPPINGS.values():
            return [kind.__name__, *map(self.copy, value.items())]
        if kind in PARTS:
            return [kind.__name__, *(self.copy(getattr(value, part)) for part in PARTS[kind])]
        if kind is ndarray or (isinstance(value, generic) and kind is value.dtype.type):
            return self._array(value)
        if tables.is_table(value):
            return self._table(value)
        self.left.append(value)
        return None

    def _array(self, value: Any) -> Any:
        self._spend(value.nbytes + ITEM_BYTES * value.ndim)
        if value.dtype.kind in ARRAY_KINDS and value.dtype.itemsize:
            name = "array" if type(value) is ndarray else "scalar"
            return [name, value.dtype.str, value.shape, value.tobytes()]
        self.left += [value, *value.flat]
        return None

    def _table(self, value: Any) -> Any:
        if value.size * ITEM_BYTES > self.room:
            raise TooLarge
        self._spend(len(data := codec.encode(codec.plain(value))))
        if not _is_copied_exactly(value, codec.decode(data, object)):
            self.left.append(value)
        return ["table", data]


def _array(text: str, shape: list[int], data: bytes) -> Any:
    if (
        dtype(text).kind not in ARRAY_KINDS
        or math.prod(filter(None, shape)) > len(data) + codec.MOST_EMPTY_ROWS
    ):
        raise ValueError("not a plain array")
    return frombuffer(data, text).reshape(shape).copy()


# Python finds two lists equal where they hold one and the same NaN, so equal numbers are one object.
@lru_cache(maxsize=1024)
def _scalar(text: str, data: bytes) -> Any:
    return _array(text, [], data)[()]


def _rebuilt(copy: Any) -> Any:
    match copy:
        case float() if math.isnan(copy):
            return math.nan
        case None | int() | float() | str() | bytes():
            return copy
        case ["int", data]:
            return int.from_bytes(data, signed=True)
        case ["array", text, shape, data]:
            return _array(text, shape, data)
        case ["scalar", text, _, data]:
            return _scalar(text, data)
        case ["table", data]:
            return codec.decode(data, object)
        case ["defaultdict", *items]:
            return defaultdict(None, map(_rebuilt, items))
        case [name, *items] if name in MAPPINGS:
            return MAPPINGS[name](dict(map(_rebuilt, items)))
        case [name, *items] if name in CONTAINERS:
            return CONTAINERS[name](map(_rebuilt, items))
        case [name, *parts] if all(isinstance(part, (int, float)) for part in map(_rebuilt, parts)):
            return MADE_OF_PARTS[name](*map(_rebuilt, parts))
    raise ValueError("not a copy")


def rebuild(data: bytes) -> Any:
    """Read untrusted bytes: the result is plain data, or the exception is `Garbled`."""
    try:
        return _rebuilt(msgspec.msgpack.decode(data))
    except Exception as error:
        raise codec.Garbled from error
