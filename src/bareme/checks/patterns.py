"""A long array as a short NumPy expression, where its values follow a pattern."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

# Up to this many numbers, a list reads better than a formula.
FEW = 12
MOST_LISTED = 1000


def _shortest(forms: Iterable[str]) -> str | None:
    return min(forms, key=len, default=None)


def _listed(array: Array) -> Iterator[str]:
    if array.ndim == 1 or array.size <= FEW:
        if array.size <= MOST_LISTED:
            yield repr(array.tolist())
    elif len(array) <= MOST_LISTED and None not in (rows := [_shortest(_operands(row)) for row in array]):
        yield f"[{', '.join(map(str, rows))}]"


def _progression(array: Array) -> Iterator[str]:
    if array.ndim > 1 or array.dtype.kind == "b":
        return
    start, second, last = array[[0, 1, -1]].tolist()
    count = f"np.arange({type(start)(len(array))})"
    for step in second - start, type(start)(float(f"{(last - start) / (len(array) - 1):.12g}")):
        if step and np.array_equal(start + step * np.arange(len(array)), array):
            yield f"{start} + " * (start != 0) + f"{step} * " * (step != 1) + count


def _runs(array: Array) -> Iterator[str]:
    rows = array.reshape(len(array), -1)
    starts = np.flatnonzero(np.r_[True, (rows[1:] != rows[:-1]).any(axis=1)])
    if len(starts) <= len(array) / 2:
        counts, axis = np.diff(starts, append=len(array)), ", axis=0" * (array.ndim > 1)
        repeats = str(counts.tolist() if np.ptp(counts) else counts[0])
        yield from (f"np.repeat({values}, {repeats}{axis})" for values in _operands(array[starts]))


def _cycle(array: Array) -> Iterator[str]:
    returns = np.flatnonzero((array == array[0]).reshape(len(array), -1).all(axis=1))[1:]
    for period in returns[returns <= len(array) / 2][:50]:
        if np.array_equal(array[period:], array[:-period]):
            shape = array.shape if array.ndim > 1 else len(array)
            yield from (f"np.resize({values}, {shape})" for values in _operands(array[:period]))
            return


def _formulas(array: Array) -> Iterator[str]:
    if array.size > FEW:
        for form in (_progression, _runs, _cycle):
            yield from form(array)


def _operands(array: Array) -> Iterator[str]:
    """Ways to write it where a list will do."""
    yield from _listed(array)
    yield from _formulas(array)


def formula(array: Array) -> str | None:
    """An expression that gives exactly this array, if one is much shorter than the list of its rows."""
    if (
        array.size <= FEW
        or array.dtype.name not in ("bool", "int64", "float64")
        or not np.isfinite(array).all()
    ):
        return None
    forms = [*(f"np.array({values})" for values in _listed(array)), *_formulas(array)]
    if array.ndim == 2:
        forms += (f"np.column_stack({columns})" for columns in _operands(array.T))
    best = _shortest(forms)
    return (
        best if best and (array.size > MOST_LISTED or len(best) < 0.9 * len(repr(array.tolist()))) else None
    )
