"""A digest that wrong answers share when they give the same results on a grader's recorded cases."""

import contextlib
import hashlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..checks.transport import read
from ..grading.replay import Attempt
from ..grading.verdicts import effect
from ..sandbox import tables
from ..sandbox.messages import Call
from .observing import numbers

# Numbers are told apart by a millionth of their size, or of `SMALL` if they are nearer to zero than that.
STEPS, SMALL = 1e6, 1e-3


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _rounded(array: Any) -> str:
    """On a scale where round numbers, unlike in decimals, do not fall on the edge between two steps."""
    with np.errstate(all="ignore"):
        steps = np.floor(np.arcsinh(array / SMALL) * STEPS + 0.5)
    return f"{array.shape} {hashlib.sha256(np.nan_to_num(steps, nan=0.5).tobytes()).hexdigest()}"


def fingerprint_of(value: Any) -> str:
    """The same for a list, a tuple and an array of the same numbers."""
    if tables.is_table(value):
        return fingerprint_of(tables.taken_apart(value))
    if isinstance(value, dict):
        return repr(sorted((fingerprint_of(key), fingerprint_of(item)) for key, item in value.items()))
    if isinstance(value, set):
        return f"set {sorted(map(fingerprint_of, value))}"
    if (array := numbers(value)) is not None:
        return _rounded(array)
    return _digest(repr([*map(fingerprint_of, value)])) if isinstance(value, list) else repr(value)


def _seen(call: Call, reply: bytes) -> str:
    outcome = read(reply)
    if outcome.error:
        return f"raises {outcome.error.name}"
    value = [outcome.value, outcome.printed] if call.listens else effect(call, outcome)
    with contextlib.suppress(RecursionError):
        return f"{fingerprint_of(value)} {outcome.refused} {outcome.too_slow}"
    return "too deep"


def _departures(attempt: Attempt) -> Iterator[object]:
    for place, (call, right) in enumerate(attempt.examiner.grader.replies.items()):
        reply = attempt.replies.get(call, right)
        if reply != right and (seen := _seen(call, reply)) != _seen(call, right):
            yield place, seen
    # A call that is lent a function is not recorded, so it is seen only in the case that failed.
    for check, (_failure, case) in attempt.causes.items():
        yield check, [_seen(*made) for made in case.calls if made[0] in case.watched]


def behaviour_of(attempt: Attempt) -> str:
    """Only the digests of one function, under one grader and one seed, can be compared."""
    return _digest(repr([attempt.lost and attempt.lost.reason, *_departures(attempt)]))


def behaviour_of_unreadable(error: SyntaxError) -> str:
    return _digest(type(error).__name__)
