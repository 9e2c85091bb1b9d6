"""The cost of a call, counted in lines of Python, so that neither the machine nor its load changes it."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

COUNTED_METHODS = ("__eq__", "__lt__", "__le__", "__gt__", "__ge__", "__radd__")


class TooManySteps(BaseException):
    pass


def _counted(base: type) -> type:
    """Its comparisons run as Python, so that the loops inside `in`, `index`, `min` or `sum` count too."""

    def through_python(method: Any) -> Any:
        return lambda self, other: method(self, other)

    methods = {name: through_python(getattr(base, name)) for name in COUNTED_METHODS if hasattr(base, name)}
    return type(base.__name__, (base,), {**methods, "__hash__": base.__hash__, "__slots__": ()})


COUNTED = {base: _counted(base) for base in (int, float, str)}


def with_counted_items(value: Any) -> Any:
    if type(value) not in (list, tuple):
        return value
    return type(value)(
        COUNTED[type(item)](item) if type(item) in COUNTED else with_counted_items(item) for item in value
    )


def within(steps: int, work: Callable[[], Any]) -> Any:
    def count(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal steps
        steps -= event == "line"
        if steps < 0:
            raise TooManySteps
        return count

    previous = sys.gettrace()
    sys.settrace(count)
    try:
        result = work()
    finally:
        sys.settrace(previous)
    # A bare `except` may have swallowed it.
    if steps < 0:
        raise TooManySteps
    return result
