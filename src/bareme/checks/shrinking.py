"""Cuts a failing case down to one that a student can work by hand."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import wraps
from operator import ne
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Judge = TypeVar("Judge", bound=Callable[..., Any])
Arguments = dict[str, Any]
Indices = NDArray[np.intp]
Step = tuple[Callable[[Arguments, str], Iterator[Arguments]], str]

TRIES_PER_STEP = 50
MOST_PIECES = 8
FEW_ROWS = 16
DIGITS = (1, 2, 3, 5, 7, 10)


def _thinned(indices: Indices) -> Iterator[Indices]:
    """Without one half, then without one quarter, and so on."""
    count = 1
    while count < (len(indices) if len(indices) <= FEW_ROWS else MOST_PIECES):
        count *= 2
        for piece in np.array_split(np.arange(len(indices)), min(count, len(indices)))[::-1]:
            yield np.delete(indices, piece)


def _rounded(value: Any) -> Iterator[Any]:
    """To a few significant digits of its largest number. Unlike `np.round`, `round` prints short."""
    numbers = np.ravel(value)
    if not (largest := np.abs(numbers[np.isfinite(numbers)]).max(initial=0)):
        return
    for digits in DIGITS:
        place = digits - int(np.floor(np.log10(largest))) - 1
        rounded = [round(number, place) + 0.0 for number in numbers.tolist()]
        if np.array_equal(rounded, numbers, equal_nan=True):
            return
        yield np.reshape(rounded, value.shape) if isinstance(value, np.ndarray) else rounded[0]


def _simpler(value: Any) -> Iterator[Any]:
    if isinstance(value, int):
        yield from (lower for lower in sorted({1, value // 2, value - 1}) if 0 < lower < value)
    elif isinstance(value, float) or getattr(value, "dtype", None) == np.float64:
        yield from _rounded(value)


@dataclass(frozen=True)
class Counterexample:
    """The arguments on which `judge` failed, and the ways in which they may change."""

    judge: Callable[..., Any]
    arguments: Arguments
    axes: Mapping[str, str]
    valid: Callable[..., Any]

    def _places(self, axis: str) -> dict[str, int]:
        return {name: axes.index(axis) for name, axes in self.axes.items() if axis in axes}

    def _length(self, arguments: Arguments, axis: str) -> int:
        name, place = self._places(axis).popitem()
        return int(arguments[name].shape[place]) if place else len(arguments[name])

    def _keeping(self, arguments: Arguments, axis: str, kept: Indices) -> Arguments:
        def part(value: Any, place: int) -> Any:
            return value.take(kept, place) if isinstance(value, np.ndarray) else [value[i] for i in kept]

        return arguments | {name: part(arguments[name], place) for name, place in self._places(axis).items()}

    def _shorter(self, arguments: Arguments, axis: str) -> Iterator[Arguments]:
        rows = np.arange(self._length(arguments, axis))
        return (self._keeping(arguments, axis, kept) for kept in _thinned(rows))

    def _repetitive(self, arguments: Arguments, axis: str) -> Iterator[Arguments]:
        """Where the fault needs many rows, runs of copies of a few may do."""
        if (length := self._length(arguments, axis)) <= FEW_ROWS:
            return
        parts = [
            np.moveaxis(value, place, 0).tolist()
            if isinstance(value := arguments[name], np.ndarray)
            else value
            for name, place in self._places(axis).items()
        ]
        rows = list(zip(*parts, strict=True))
        for starts in _thinned(np.flatnonzero([True, *map(ne, rows, rows[1:])])):
            yield self._keeping(arguments, axis, np.repeat(starts, np.diff([0, *starts[1:], length])))

    def _plainer(self, arguments: Arguments, name: str) -> Iterator[Arguments]:
        return (arguments | {name: value} for value in _simpler(arguments[name]))

    def _is_valid(self, arguments: Arguments) -> bool:
        return bool(
            self.valid(**{name: arguments[name] for name in inspect.signature(self.valid).parameters})
        )

    def shrink(self, still_fails: Callable[[Arguments], bool]) -> None:
        """The last arguments that `still_fails` accepts are the smallest."""
        best = self.arguments
        axes = sorted(set("".join(self.axes.values())), key=lambda axis: (self._length(best, axis), axis))
        cuts: list[Step] = [(self._plainer, name) for name in self.axes if isinstance(best[name], int)]
        cuts += [(self._shorter, axis) for axis in axes]
        copies: list[Step] = [(self._repetitive, axis) for axis in axes]
        # A cut may allow another that was refused before it, hence the second round.
        for change, target in [*cuts, *copies, *cuts, *((self._plainer, name) for name in self.axes)]:
            candidates = change(best, target)
            for _ in range(TRIES_PER_STEP):
                if (candidate := next(filter(self._is_valid, candidates), None)) is None:
                    break
                if still_fails(candidate):
                    best, candidates = candidate, change(candidate, target)


def shrinks(valid: Callable[..., Any] = lambda: True, **axes: str) -> Callable[[Judge], Judge]:
    """Let Barème simplify the named arguments of `judge(answer, …)`, to show a smaller failing case.

    Each letter names an axis, as in `X="nd", y="n"`; a number has none. `valid` takes any of the judge's
    arguments, and says whether the contract still covers them.
    """

    def decorate(judge: Any) -> Any:
        signature = inspect.signature(judge)
        if unknown := {*axes, *inspect.signature(valid).parameters, "answer"} - signature.parameters.keys():
            raise TypeError(f"@shrinks: {judge.__name__} has no parameter named {min(unknown)}")

        @wraps(judge)
        def judged(*args: Any, **kwargs: Any) -> Any:
            __tracebackhide__ = True
            try:
                return judge(*args, **kwargs)
            except AssertionError as failure:
                bound = signature.bind(*args, **kwargs)
                bound.apply_defaults()
                vars(failure)["counterexample"] = Counterexample(judge, dict(bound.arguments), axes, valid)
                raise

        return judged

    return decorate
