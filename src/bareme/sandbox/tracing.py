"""Follows code line by line: how many steps it takes, which lines it runs, and what its variables hold."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral, Real
from types import FrameType
from typing import Any

import numpy as np

from .steps import TooManySteps

SORTS: list[tuple[Any, str]] = [
    ((bool, np.bool_), "other"),
    (Integral, "integer"),
    (Real, "real"),
    (str, "text"),
    ((list, tuple, range), "sequence"),
    (dict, "mapping"),
]


def sort_of(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"array {value.ndim}"
    return next((sort for kinds, sort in SORTS if isinstance(value, kinds)), "other")


class Tracer:
    """Counts the `steps` of the code whose globals are `names`, and its `calls` to any other Python."""

    def __init__(self, names: dict[str, Any], takes_notes: bool = False) -> None:
        self._names, self._most = names, 0
        self._local = self._note if takes_notes else self._count
        self.steps = self.calls = 0
        self.lines: set[tuple[str, int]] = set()
        self.sorts: dict[str, dict[str, str]] = {}

    @contextmanager
    def following(self, most_steps: int) -> Iterator[None]:
        self.steps, self.calls, self._most, self.lines = 0, 0, most_steps, set()
        previous = sys.gettrace()
        sys.settrace(self._enter)
        try:
            yield
        finally:
            sys.settrace(previous)

    def _enter(self, frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_globals is self._names:
            return self._local
        self.calls += 1
        return None

    def _count(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.steps += 1
        if self.steps > self._most:
            raise TooManySteps
        return self._local

    def _note(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.lines.add((frame.f_code.co_filename, frame.f_lineno))
        if event == "return" or self.steps == self._most:
            sorts = self.sorts.setdefault(frame.f_code.co_filename, {})
            for name, value in frame.f_locals.items():
                # A total that starts at 0 is an integer only until something is added to it.
                if value is not None and sorts.get(name, "integer") == "integer":
                    sorts[name] = sort_of(value)
        return self._count(frame, event, argument)
