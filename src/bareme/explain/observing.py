"""An answer's replies, each beside its arguments and the reference's reply."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..checks.compare import close
from ..checks.literals import arguments_of
from ..checks.transport import read
from ..grading.replay import CHECK_ERRORS, Attempt
from ..sandbox.messages import Call, Outcome
from .judging import judge_of


def same(found: Any, expected: Any) -> bool:
    try:
        return close(found, expected, nan_matches=True, atol=1e-9)
    except CHECK_ERRORS:
        return False


def numbers(value: Any) -> Any:
    """A float array, or None."""
    try:
        array = np.asarray(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return array.astype(float) if array.dtype.kind in "biuf" else None


@dataclass
class Observation:
    """A call `is_wrong` if its case failed, and it is not as the reference's."""

    call: Call
    reply: bytes
    right_reply: bytes
    has_failed: bool

    @cached_property
    def found(self) -> Outcome:
        return read(self.reply)

    @cached_property
    def right(self) -> Outcome:
        return read(self.right_reply)

    @cached_property
    def arguments(self) -> tuple[Any, ...]:
        return arguments_of(self.call)[0]

    @cached_property
    def is_wrong(self) -> bool:
        if not self.has_failed or self.reply == self.right_reply:
            return False
        if self.found.error or self.right.error:
            return len({outcome.error and outcome.error.builtin for outcome in (self.found, self.right)}) > 1
        return self.found.printed != self.right.printed or not same(self.found.value, self.right.value)


def observe(attempt: Attempt) -> list[Observation]:
    """The smallest case first."""
    judge, seen = judge_of(attempt.examiner), dict[Call, Observation]()
    for case in judge.cases:
        if all(call in attempt.replies for call in case.calls):
            has_failed = judge.passes(case, [attempt.replies[call] for call in case.calls]) is False
            for call in case.calls:
                if has_failed or call not in seen:
                    right = attempt.examiner.grader.replies[call]
                    seen[call] = Observation(call, attempt.replies[call], right, has_failed)
    return list(seen.values())


def _is_zeros(value: Any) -> bool:
    if isinstance(value, (list, tuple, dict)):
        return all(map(_is_zeros, value.values() if isinstance(value, dict) else value))
    return not np.any(value) if isinstance(value, np.ndarray) else not value


def is_idle_result(observations: list[Observation]) -> bool:
    """A missing result or an error is a slip's doing, and is not idle."""
    answered = [each for each in observations if not each.found.error]
    if not answered or any(each.found.value is None or each.found.has_tables for each in answered):
        return False
    if any(each.found.has_objects for each in answered):
        return False
    return (
        all(_is_zeros(each.found.value) for each in answered)
        or (len(answered) > 1 and all(each.reply == answered[0].reply for each in answered))
        or any(
            all(same(each.found.value, each.arguments[place]) for each in answered)
            for place in range(min(len(each.arguments) for each in answered))
        )
    )
