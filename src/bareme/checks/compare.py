"""Comparing a result with what was expected: its type, then its shape, then its values."""

import cmath
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..language import _
from ..sandbox.operations import public_state
from ..sandbox.tables import is_table
from . import labels
from .arrays import SEQUENCES, numbers_in, shaped
from .failure import Failure, mismatch
from .literals import show
from .modules import PACKAGES
from .natures import NUMBERS, nature, type_name
from .stand_in import StandIn, ask

TOLERANCE = 1e-6
# What a float may miss an expected integer by.
ROUNDING = 1e-9
# From here on, floats skip integers.
HUGE = 2**53
INTEGERS = (int, np.integer, np.bool_)


class Leeway(TypedDict, total=False):
    rtol: ArrayLike
    atol: ArrayLike
    squeeze: bool
    extra_keys: bool
    nan_matches: bool
    same_type: bool
    ordered: bool


def _differs(what: str, expected: Any, found: Any) -> Failure:
    texts = [show(expected), nature(found) if found is None else show(found)]
    return mismatch(what, *(texts if texts[0] != texts[1] else map(repr, (expected, found))))


def _is_an_object(value: Any) -> bool:
    return type(value) is StandIn or type(value).__module__.partition(".")[0] in PACKAGES


@dataclass(frozen=True)
class _Comparison:
    rtol: Any = None
    atol: Any = None
    squeeze: bool = False
    extra_keys: bool = False
    nan_matches: bool = False
    same_type: bool = False
    ordered: bool = False

    def _room(self, size: Any, is_whole: Any) -> Any:
        """A tolerance that the check states prevails, even on an integer."""
        if self.rtol is None and self.atol is None:
            return np.where(is_whole, ROUNDING, TOLERANCE * (1 + size))
        atol, rtol = (np.asarray(TOLERANCE if given is None else given) for given in (self.atol, self.rtol))
        return atol + rtol * size

    def _is_near(self, found: Any, expected: Any) -> bool:
        if found == expected or (self.nan_matches and found != found and expected != expected):
            return True
        is_whole = isinstance(expected, int)
        try:
            # Two floats could not tell huge integers apart.
            gap = abs(Fraction(found) - expected if is_whole else complex(found) - complex(expected))
            return cmath.isfinite(expected) and bool(gap <= float(self._room(float(abs(expected)), is_whole)))
        except (OverflowError, ValueError, TypeError):
            return False

    def _numbers(self, found: Any, expected: Any, what: str) -> None:
        pair = [
            each.item() if isinstance(each, (np.generic, np.ndarray)) else each for each in (found, expected)
        ]
        if not self._is_near(*pair):
            raise _differs(what, pair[1], pair[0])

    def _arrays(self, found: Any, expected: Any, target: NDArray[Any], what: str) -> None:
        array = shaped(found, target.shape, self.squeeze)
        if array is None:
            is_nested = target.ndim > 1 and isinstance(found, SEQUENCES) and len(found) == len(target)
            if is_nested and not isinstance(found, np.ndarray):
                self._items(found, expected, what)
            raise mismatch(what, nature(expected), nature(found))
        if not target.ndim:
            return self._numbers(array, expected, what)
        if array.dtype == target.dtype and (array == target).all():
            return None
        is_whole = np.asarray(target.dtype.kind in "biu")
        if not (is_whole or isinstance(expected, np.ndarray)):
            target = np.asarray(expected, dtype=object)
            is_whole = np.vectorize(lambda item: isinstance(item, INTEGERS), otypes=[bool])(target)
            target = target if is_whole.any() else np.asarray(expected)
        doubtful = np.ones(target.shape, bool)
        if "O" not in (array.dtype.kind, target.dtype.kind):
            with np.errstate(all="ignore"):
                size = np.abs(target * 1.0)
                is_near = np.abs(array - target * 1.0) <= self._room(size, is_whole)
                doubtful = ~is_near | (size > HUGE)
        for index in map(tuple, np.argwhere(doubtful).tolist()):
            place = _("{what}, at index {index}", what=what, index=list(index) if index[1:] else index[0])
            self._at(index, target.shape)._numbers(array[index], target[index], place)
        return None

    def _at(self, index: tuple[int, ...], shape: tuple[int, ...]) -> "_Comparison":
        """A tolerance may be an array too."""
        atol, rtol = (
            each if each is None else np.broadcast_to(each, shape)[index] for each in (self.atol, self.rtol)
        )
        return replace(self, atol=atol, rtol=rtol)

    def _items(self, found: Any, expected: Any, what: str) -> None:
        if not isinstance(found, SEQUENCES) or len(found) != len(expected):
            raise mismatch(what, nature(expected), nature(found))
        for position, wanted in enumerate(expected):
            place = _("{what}, at position {position}", what=what, position=position)
            self.require(found[position], wanted, place)

    def _dicts(self, found: Any, expected: dict[Any, Any], what: str) -> None:
        if not isinstance(found, dict):
            raise mismatch(what, nature(expected), nature(found))
        shared = [key for key in found if key in expected]
        is_misplaced = self.ordered and shared != list(expected)
        if len(shared) < len(expected) or (len(shared) < len(found) and not self.extra_keys) or is_misplaced:
            raise mismatch(what, *(_("the keys {keys}", keys=show(list(each))) for each in (expected, found)))
        for key, wanted in expected.items():
            self.require(found[key], wanted, _("{what}, at key {key}", what=what, key=show(key)))

    def _tables(self, found: Any, expected: Any, what: str) -> None:
        if not hasattr(expected, "iloc"):
            return self.require(found, labels.cells(expected), what)
        if type(found) is not type(expected):
            raise mismatch(what, nature(expected), nature(found))
        if expected.ndim == 2:
            columns = labels.matched(found.columns, expected.columns, what, self.ordered, are_columns=True)
            labels.matched(found.index, expected.index, what, self.ordered, are_columns=False)
            for ours, (label, theirs) in enumerate(columns):
                place = _("{what}, in column {label}", what=what, label=show(label))
                self._tables(found.iloc[:, theirs], expected.iloc[:, ours], place)
            return None
        if self.same_type and found.dtype != expected.dtype:
            raise mismatch(what, *(_("the dtype {name}", name=each.dtype) for each in (expected, found)))
        rows = labels.matched(found.index, expected.index, what, self.ordered, are_columns=False)
        values = labels.cells(found)
        for (label, position), wanted in zip(rows, labels.cells(expected), strict=True):
            place = _("{what}, at label {label}", what=what, label=show(label))
            if (values[position] is None) != (wanted is None):
                pair = (
                    _("a missing value") if each is None else show(each)
                    for each in (wanted, values[position])
                )
                raise mismatch(place, *pair)
            self.require(values[position], wanted, place)
        return None

    def _objects(self, found: Any, expected: Any, what: str) -> None:
        """By public attributes, each of which is fetched and then compared here."""
        if found is expected:
            return
        if not _is_an_object(found):
            raise mismatch(what, nature(expected), nature(found))
        state = ask(expected, "state") if type(expected) is StandIn else public_state(expected)
        if not state and type(expected) is not StandIn:
            raise TypeError(f"{type_name(expected)} has no public attribute: compare what its methods return")
        if not state:
            raise _differs(what, expected, found)
        for name, wanted in state.items():
            self.require(getattr(found, name), wanted, _("{what}, in attribute {name}", what=what, name=name))

    def _texts(self, found: str, expected: str, what: str) -> None:
        lines = [text.splitlines(keepends=True) for text in (expected, found)]
        for number, (wanted, given) in enumerate(zip(*lines, strict=False), 1):
            if wanted != given and lines[0][1:]:
                raise _differs(_("{what}, on line {number}", what=what, number=number), wanted, given)
        raise _differs(what, expected, found)

    def require(self, found: Any, expected: Any, what: str) -> None:
        if self.same_type and type_name(found) != type_name(expected):
            raise mismatch(what, *(_("the type {name}", name=type_name(each)) for each in (expected, found)))
        if is_table(expected):
            return self._tables(found, expected, what)
        if is_table(found) and isinstance(expected, (dict, *SEQUENCES)):
            found = found.to_dict() if isinstance(expected, dict) else np.asarray(found)
        if _is_an_object(expected) and not isinstance(expected, (tuple, *NUMBERS)):
            return self._objects(found, expected, what)
        if isinstance(found, NUMBERS) and isinstance(expected, NUMBERS):
            return self._numbers(found, expected, what)
        is_typed = self.same_type and not isinstance(expected, np.ndarray)
        if not is_typed and (target := numbers_in(expected)) is not None:
            return self._arrays(found, expected, target, what)
        if isinstance(expected, dict):
            return self._dicts(found, expected, what)
        if isinstance(expected, SEQUENCES):
            return self._items(found, expected, what)
        if type(found) is StandIn or (isinstance(expected, (set, frozenset)) and not isinstance(found, set)):
            raise mismatch(what, nature(expected), nature(found))
        if isinstance(found, str) and isinstance(expected, str) and found != expected:
            return self._texts(found, expected, what)
        if found is not expected and (found == expected) is not True:
            raise _differs(what, expected, found)
        return None


def expect(found: Any, expected: Any, what: str = "", **leeway: Unpack[Leeway]) -> None:
    """Fail unless `found` is `expected`: an integer exactly, a float to `atol + rtol * |expected|`."""
    __tracebackhide__ = True
    try:
        _Comparison(**leeway).require(found, expected, what or _("the result"))
    except Failure as failure:
        failure.compared = found, expected
        raise


def close(found: Any, expected: Any, **leeway: Unpack[Leeway]) -> bool:
    """Whether `expect` would pass."""
    try:
        expect(found, expected, **leeway)
    except Failure:
        return False
    return True
