"""Plain data, the only kind that leaves the sandbox: numbers, text, containers, arrays, dates and tables."""

import math
from collections import deque
from collections.abc import Callable, ItemsView, KeysView, Mapping, ValuesView
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any, NoReturn, TypeVar

import msgspec
import numpy as np
from msgspec.msgpack import Ext

from . import tables

T = TypeVar("T")
# The step of a case that first gave an object, and the object's rank in that reply.
Place = tuple[int, int]

ARRAY, BIG_INTEGER, SET, SEQUENCE, COMPLEX, TABLE, HANDLE, FRACTION = range(1, 9)
DTYPES = {"b": "?", "i": "<i8", "u": "<i8", "f": "<f8"}
SCALARS: list[tuple[Any, Any]] = [
    (np.bool_, bool),
    (Integral, int),
    ((Real, Decimal), float),
    (str, str.__str__),
]
# An empty array of shape (10**9, 0) takes no room, until a check makes a list of it.
MOST_EMPTY_ROWS = 10_000
# A longer one is lazy on purpose, and stays where it is like a generator.
LONGEST_RANGE = 10**6

encode = msgspec.msgpack.Encoder().encode
_array_parts = msgspec.msgpack.Decoder(tuple[str, tuple[int, ...], bytes])
_handle_parts = msgspec.msgpack.Decoder(tuple[Place, str, tuple[str, ...]])


class NotPlain(Exception):
    """A value cannot leave the sandbox. The argument is the name of its type."""


class Garbled(Exception):
    """The bytes are not a message."""


@dataclass(frozen=True)
class Handle:
    """An object that stayed in the sandbox, the name of its type, and those of that type's bases."""

    place: Place
    kind: str = field(compare=False)
    bases: tuple[str, ...] = field(default=(), compare=False)


@Rational.register
class Ratio(float):
    """A fraction that also passes for a float, so that a check need not care which it was given."""

    numerator: int
    denominator: int

    def __new__(cls, numerator: int, denominator: int) -> "Ratio":
        ratio = super().__new__(cls, numerator / denominator)
        ratio.numerator, ratio.denominator = numerator, denominator
        return ratio

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Rational):
            return (self.numerator, self.denominator) == (other.numerator, other.denominator)
        return float(self) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(Fraction(self))

    def __repr__(self) -> str:
        return repr(Fraction(self))

    def __reduce_ex__(self, protocol: Any) -> Any:
        return Fraction, (self.numerator, self.denominator)


class Items(list[Any]):
    """A range, a deque or a view of a dict, as a list that knows its `kind`."""

    kind = "list"

    def __reduce_ex__(self, protocol: Any) -> Any:
        return list, (self[:],)


class Tuple(Items):
    """A tuple that also passes for a list, so that a check need not care which of the two it was given."""

    kind = "tuple"
    fields: tuple[str, ...] = ()
    __class__ = tuple  # type: ignore[assignment]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, (list, tuple)) and self[:] == list(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __getattr__(self, name: str) -> Any:
        if name not in self.fields:
            raise AttributeError(name)
        return self[self.fields.index(name)]

    def __reduce_ex__(self, protocol: Any) -> Any:
        return tuple, (self[:],)


def _refuse(value: Any) -> NoReturn:
    raise NotPlain(type(value).__name__)


def handle(place: Place, value: Any) -> Ext:
    name, *bases = (kind.__name__ for kind in type(value).__mro__)
    return Ext(HANDLE, encode((place, name, bases[:-1])))


class Packer:
    """Copies values for msgpack, stripped of any subclass and of its methods.

    `keep` is given what is not plain data, and any instance of `kept_class`.
    """

    def __init__(self, keep: Callable[[Any], Ext] = _refuse, kept_class: type | tuple[()] = ()) -> None:
        self._keep, self._kept_class = keep, kept_class
        self.has_tables = False

    def plain(self, value: Any) -> Any:
        if value is None or type(value) in (float, str, bool, bytes):
            return value
        if isinstance(value, self._kept_class) or (type(value) is range and value[LONGEST_RANGE:]):
            return self._keep(value)
        if isinstance(value, int):
            whole = int(value)
            if whole.bit_length() < 64:
                return whole
            return Ext(BIG_INTEGER, whole.to_bytes(whole.bit_length() // 8 + 1, signed=True))
        if isinstance(value, float):
            return float(value)
        if isinstance(value, np.ndarray):
            return self._array(np.asarray(value))
        if isinstance(value, list):
            return list(map(self.plain, value))
        if isinstance(value, (tuple, range, deque, KeysView, ValuesView, ItemsView)):
            kind = "tuple" if isinstance(value, tuple) else type(value).__name__
            return Ext(SEQUENCE, encode([kind, getattr(value, "_fields", ()), [*map(self.plain, value)]]))
        if isinstance(value, Mapping):
            return {self._key(key): self.plain(item) for key, item in value.items()}
        if isinstance(value, (set, frozenset)):
            return Ext(SET, encode(list(map(self._key, value))))
        return self._rare(value)

    def _array(self, array: Any) -> Any:
        dtype = DTYPES.get(array.dtype.kind)
        if dtype is None or array.ndim == 0:
            return self.plain(list(array) if array.dtype.kind in "Mm" and array.ndim else array.tolist())
        return Ext(ARRAY, encode((dtype, array.shape, array.astype(dtype, copy=False).tobytes())))

    def _key(self, key: Any) -> Any:
        return tuple(map(self._key, key)) if isinstance(key, tuple) else self.plain(key)

    def _rare(self, value: Any) -> Any:
        if parts := tables.taken_apart(value):
            self.has_tables |= tables.is_table(value)
            return Ext(TABLE, encode(self.plain(parts)))
        if isinstance(value, Fraction):
            return Ext(FRACTION, encode(self.plain([value.numerator, value.denominator])))
        for kinds, base in SCALARS:
            if isinstance(value, kinds):
                return self.plain(base(value))
        if isinstance(value, (complex, np.complexfloating)):
            return Ext(COMPLEX, encode([float(value.real), float(value.imag)]))
        if hasattr(type(value), "__array__") and not isinstance(value, np.generic):
            return self.plain(np.asarray(value))
        return self._keep(value)


def plain(value: Any) -> Any:
    return Packer().plain(value)


def _hashable(item: Any) -> Any:
    return tuple(map(_hashable, item)) if isinstance(item, list) else item


def _array(data: memoryview) -> Any:
    dtype, shape, buffer = _array_parts.decode(data)
    if dtype not in DTYPES.values() or not 0 < len(shape) <= 32 or min(shape) < 0:
        raise ValueError("not a numeric array")
    if not buffer and math.prod(filter(None, shape)) > MOST_EMPTY_ROWS:
        raise ValueError("too many empty rows")
    return np.frombuffer(buffer, dtype).reshape(shape).copy()


def _sequence(data: memoryview) -> Items:
    kind, fields, items = _sequence_parts.decode(data)
    sequence = Tuple(items) if kind == "tuple" else Items(items)
    if fields or kind != "tuple":
        vars(sequence).update(kind=kind[:40], fields=fields[: len(items)])
    return sequence


def _extension(code: int, data: memoryview) -> Any:
    if code == ARRAY:
        return _array(data)
    if code == SEQUENCE:
        return _sequence(data)
    if code == BIG_INTEGER:
        return int.from_bytes(data, signed=True)
    if code == HANDLE:
        return Handle(*_handle_parts.decode(data))
    parts = _any_parts.decode(data)
    if code == SET:
        return set(map(_hashable, parts))
    if code == COMPLEX:
        return complex(*parts)
    if code == FRACTION:
        numerator, denominator = parts
        return Ratio(*Fraction(numerator, denominator).as_integer_ratio())
    if code == TABLE:
        return tables.put_together(*parts)
    raise ValueError("unknown extension")


_any_parts = msgspec.msgpack.Decoder(list, ext_hook=_extension)
_sequence_parts = msgspec.msgpack.Decoder(tuple[str, tuple[str, ...], list[Any]], ext_hook=_extension)


def decode(data: bytes, kind: type[T]) -> T:
    """Read untrusted bytes: the result is of that kind, or the exception is `Garbled`."""
    try:
        return msgspec.msgpack.decode(data, type=kind, ext_hook=_extension)
    except Exception as error:
        raise Garbled from error
