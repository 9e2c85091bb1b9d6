"""Reading a result as numbers of a given shape."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..language import _
from ..sandbox.tables import is_table
from .failure import mismatch
from .natures import NUMBERS, nature

Shape = tuple[int | None, ...]
SEQUENCES = (list, tuple, range, np.ndarray)


def numbers_in(value: Any) -> NDArray[Any] | None:
    """`value` as an array, if it is a number or a rectangle of numbers."""
    if not (isinstance(value, NUMBERS + SEQUENCES) or is_table(value)):
        return None
    try:
        array = np.asarray(value)
    except (ValueError, OverflowError):
        return None
    is_numeric = array.dtype.kind == "O" and all(isinstance(item, NUMBERS) for item in array.flat)
    return array if is_numeric or array.dtype.kind in "biufc" else None


def shaped(value: Any, shape: Shape | None, squeeze: bool) -> NDArray[Any] | None:
    array = numbers_in(value)
    if array is None or shape is None or array.shape == shape:
        return array
    if squeeze:
        lengths = iter(length for length in array.shape if length != 1)
        padded = tuple(1 if length == 1 else next(lengths, 1) for length in shape)
        array = array.reshape(padded) if next(lengths, None) is None else array
    fits = array.ndim == len(shape) and all(n in (None, m) for n, m in zip(shape, array.shape, strict=True))
    return array if fits else None


def as_array(value: Any, shape: Shape | None = None, what: str = "", squeeze: bool = False) -> Any:
    """`value` as a float array without NaN. In `shape`, None is any length; `()` is one number."""
    wanted = _("numbers") if shape is None else _("a number")
    if shape:
        wanted = _("an array of numbers of shape {shape}", shape=str(shape).replace("None", "n"))
    array = shaped(value, shape, squeeze)
    if array is None or array.dtype.kind == "c":
        raise mismatch(what, wanted, nature(value))
    try:
        array = array.astype(float, copy=False)
    except (OverflowError, TypeError):
        raise mismatch(what, wanted, nature(value)) from None
    if np.isnan(array).any():
        raise mismatch(what, _("numbers") if array.ndim else _("a number"), "NaN")
    return array


def unpack(value: Any, *names: str) -> list[Any]:
    """The parts of a result that should be a tuple of that many."""
    if not isinstance(value, SEQUENCES) or len(value) != len(names):
        wanted = _("{count} items ({names})", count=len(names), names=", ".join(names))
        raise mismatch("", wanted, nature(value))
    return list(value)
