"""Functions and methods that a graded function may not call, such as `sorted`, `list.sort` or `math.sqrt`."""

import builtins
import contextlib
import importlib
import linecache
import sys
from collections.abc import Iterator
from types import FrameType
from typing import Any

from .forbidden import is_students, used

# The file names of the teacher's cells.
_given: set[str] = set()


@contextlib.contextmanager
def allowing() -> Iterator[None]:
    """The cell that is run meanwhile is the teacher's, so its functions may call anything."""
    known = set(linecache.cache)
    yield
    _given.update(name for name in linecache.cache.keys() - known if name.startswith("<"))


def _is_bound(frame: FrameType) -> bool:
    return is_students(frame) and frame.f_code.co_filename not in _given


def is_a_function(name: str) -> bool:
    """Otherwise it is a library."""
    return "." in name or hasattr(builtins, name)


def _is_a_method(name: str) -> bool:
    return "." in name and hasattr(builtins, name.partition(".")[0])


class _Watched:
    """Works as the original does, so that the rest of the notebook may use it."""

    def __init__(self, name: str, original: Any) -> None:
        self._name, self._original = name, original

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if _is_bound(sys._getframe(1)):
            used[:] = [self._name]
        return self._original(*args, **kwargs)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._original, name)

    def __getitem__(self, parameters: Any) -> Any:
        return self._original[parameters]

    def __instancecheck__(self, value: object) -> bool:
        return isinstance(value, self._original)

    def __eq__(self, other: object) -> bool:
        return other is self or other is self._original

    def __hash__(self) -> int:
        return hash(self._original)


def watch_functions(names: tuple[str, ...], namespace: dict[str, Any]) -> None:
    """Libraries rely on the built-in types, so those are only shadowed in the notebook."""
    for name in (name for name in names if not _is_a_method(name)):
        owner, _, attribute = name.rpartition(".")
        with contextlib.suppress(ImportError):
            module = importlib.import_module(owner or "builtins")
            original = getattr(module, attribute)
            holder = namespace if isinstance(original, type) and not owner else vars(module)
            holder[attribute] = _Watched(name, original)


@contextlib.contextmanager
def watching_methods(names: tuple[str, ...]) -> Iterator[None]:
    """A built-in type's methods cannot be replaced, but the profiler sees them called."""

    def note(frame: FrameType, event: str, function: Any) -> None:
        if event == "c_call" and function.__qualname__ in methods and _is_bound(frame):
            used[:] = [function.__qualname__]

    methods = set(filter(_is_a_method, names))
    sys.setprofile(note if methods else None)
    try:
        yield
    finally:
        sys.setprofile(None)
