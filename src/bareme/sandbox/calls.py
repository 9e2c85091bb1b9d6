"""Describing what came of a call: its exception, and the arguments that it changed."""

import builtins
import contextlib
import linecache
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from .codec import encode
from .forbidden import is_students
from .messages import Arguments, Error, Outcome, freeze, has_links

LONGEST_MESSAGE = 400


def shorten(text: str) -> str:
    text = text if len(text) <= LONGEST_MESSAGE else text[:LONGEST_MESSAGE] + "…"
    return text.encode(errors="replace").decode()


def describe(error: BaseException, quotes: bool = True) -> Error:
    """If it `quotes` a line, that is one of the student's own."""
    ancestors = type(error).__mro__
    builtin = next(kind for kind in ancestors if getattr(builtins, kind.__name__, None) is kind)
    filename, number, function = "", 0, ""
    for frame, line_number in traceback.walk_tb(error.__traceback__) if quotes else ():
        if is_students(frame) and (code := frame.f_code).co_filename != "<string>":
            # The stack may run out on entering a function, at a line that says nothing.
            if number and builtin is RecursionError and line_number == code.co_firstlineno:
                continue
            filename, number, function = code.co_filename, line_number or 0, code.co_qualname
    line = linecache.getline(filename, number)
    try:
        message = str(error)
    except Exception:
        message = ""
    if isinstance(error, SyntaxError) and not number:
        message, line, number = str(error.msg), error.text or "", error.lineno or 0
    return Error(
        type(error).__name__,
        shorten(message),
        builtin.__name__,
        shorten(line.strip()),
        number,
        function.partition("<")[0].strip("."),
        tuple(kind.__name__ for kind in ancestors[: ancestors.index(builtin)]),
    )


def _same(before: Any, after: Any) -> bool:
    if before is after or callable(before):
        return True
    if isinstance(before, np.ndarray):
        return before.dtype == after.dtype and np.array_equal(before, after, before.dtype.kind == "f")
    if isinstance(before, (list, tuple)):
        return len(before) == len(after) and all(map(_same, before, after))
    if isinstance(before, dict):
        return before.keys() == after.keys() and all(_same(before[key], after[key]) for key in before)
    if hasattr(before, "equals"):
        return bool(before.equals(after))
    return bool(before == after) or freeze((before,), {}) == freeze((after,), {})


def modified(frozen: bytes, thaw: Callable[[bytes], Arguments], now: Arguments) -> list[int | str]:
    def unchanged(before: Any, after: Any) -> bool:
        try:
            return _same(before, after)
        except Exception:
            return False

    with contextlib.suppress(Exception):
        if not has_links(frozen) and freeze(*now) == frozen:
            return []
    (args, kwargs), (first_args, first_kwargs) = now, thaw(frozen)
    pairs: list[tuple[int | str, Any, Any]] = [(i, old, args[i]) for i, old in enumerate(first_args)]
    pairs += [(name, old, kwargs[name]) for name, old in first_kwargs.items()]
    return [name for name, before, after in pairs if not unchanged(before, after)]


def pack(outcome: Outcome, most_bytes: int) -> bytes:
    try:
        body = encode(outcome)
    except (ValueError, TypeError, RecursionError):
        return encode(Outcome(refused=type(outcome.value).__name__))
    except MemoryError:
        return encode(Outcome(too_large=True))
    return body if len(body) <= most_bytes else encode(Outcome(too_large=True))
