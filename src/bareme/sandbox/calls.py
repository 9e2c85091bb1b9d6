"""Calling a function, and describing what came of it. The reference is called in the same way."""

import builtins
import contextlib
import linecache
import pickle
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from .codec import NotPlain, encode, plain
from .messages import EARLIER_RESULT, Call, Error, Outcome, freeze

LONGEST_MESSAGE = 400


def shorten(text: str) -> str:
    text = text if len(text) <= LONGEST_MESSAGE else text[:LONGEST_MESSAGE] + "…"
    return text.encode(errors="replace").decode()


def describe(error: BaseException, namespace: dict[str, Any] | None) -> Error:
    """Only a line of the code that runs in `namespace` is quoted."""
    builtin = next(kind for kind in type(error).__mro__ if getattr(builtins, kind.__name__, None) is kind)
    filename, number = "", 0
    for frame, line_number in traceback.walk_tb(error.__traceback__):
        if frame.f_globals is namespace and frame.f_code.co_filename != "<string>":
            filename, number = frame.f_code.co_filename, line_number or 0
    line = linecache.getline(filename, number)
    try:
        message = str(error)
    except Exception:
        message = ""
    if isinstance(error, SyntaxError) and not number:
        message, line, number = str(error.msg), error.text or "", error.lineno or 0
    return Error(type(error).__name__, shorten(message), builtin.__name__, shorten(line.strip()), number)


def _same(before: Any, after: Any) -> bool:
    if isinstance(before, np.ndarray):
        return before.dtype == after.dtype and np.array_equal(before, after, before.dtype.kind == "f")
    if isinstance(before, (list, tuple)):
        return len(before) == len(after) and all(map(_same, before, after))
    if isinstance(before, dict):
        return before.keys() == after.keys() and all(_same(before[key], after[key]) for key in before)
    if hasattr(before, "equals"):
        return bool(before.equals(after))
    return bool(before == after) or freeze((before,), {}) == freeze((after,), {})


def _modified(frozen: bytes, args: tuple[Any, ...], kwargs: dict[str, Any]) -> list[int | str]:
    def unchanged(before: Any, after: Any) -> bool:
        try:
            return _same(before, after)
        except Exception:
            return False

    with contextlib.suppress(Exception):
        if freeze(args, kwargs) == frozen:
            return []
    first_args, first_kwargs = pickle.loads(frozen)
    pairs: list[tuple[int | str, Any, Any]] = [(i, old, args[i]) for i, old in enumerate(first_args)]
    pairs += [(name, old, kwargs[name]) for name, old in first_kwargs.items()]
    return [name for name, before, after in pairs if not unchanged(before, after)]


def perform(
    target: Any,
    call: Call,
    namespace: dict[str, Any] | None,
    run: Callable[..., Any] | None = None,
    earlier: list[tuple[Any, bytes]] | None = None,
) -> Outcome:
    """Call `target` through `run`, or read it if it is a variable. A `MemoryError` goes through.

    `earlier` gathers results, each with its copy, to see whether a later call overwrites one.
    """
    outcome = Outcome()
    for name, text in call.files:
        Path(name).write_bytes(text.encode())
    try:
        if call.arguments is not None:
            args, kwargs = pickle.loads(call.arguments)
            args = tuple(args[dict(call.twins).get(position, position)] for position in range(len(args)))
            target = run(target, args, kwargs) if run else target(*args, **kwargs)
            outcome.modified = _modified(call.arguments, args, kwargs)
    except BaseException as error:
        if isinstance(error, MemoryError) and not call.greedy:
            raise
        if namespace is None and not isinstance(error, Exception):
            raise
        return Outcome(error=describe(error, namespace))
    try:
        outcome.value = plain(target)
        if earlier is not None:
            if any(encode(plain(result)) != copy for result, copy in earlier):
                outcome.modified = [*outcome.modified, EARLIER_RESULT]
            earlier.append((target, encode(outcome.value)))
    except MemoryError:
        outcome.too_large = True
    except Exception as error:
        outcome.refused = str(error) if isinstance(error, NotPlain) else type(target).__name__
    return outcome


def pack(outcome: Outcome, most_bytes: int) -> bytes:
    try:
        body = encode(outcome)
    except (ValueError, TypeError, RecursionError):
        return encode(Outcome(refused=type(outcome.value).__name__))
    except MemoryError:
        return encode(Outcome(too_large=True))
    return body if len(body) <= most_bytes else encode(Outcome(too_large=True))
