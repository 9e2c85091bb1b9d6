"""Names the known mistake that an answer behaves like."""

import contextlib
import pickle
from functools import cache
from typing import Any

from ..checks.answer import in_process, read
from ..checks.compare import close
from ..checks.declare import Mistake, mistakes_of
from ..checks.failure import Modified
from ..grading.replay import CHECK_ERRORS, Attempt, Overrun, bounded
from ..grading.result import Diagnosis
from ..sandbox.faults import Lost
from ..sandbox.messages import Call

RAISES, UNVIEWABLE = "raises", "unviewable"
MODIFIED = Diagnosis(
    "modifies_arguments",
    "La fonction modifie un de ses arguments.",
    "Une opération comme -=, sort ou shuffle agit-elle sur un argument, ou sur une vue de celui-ci ?",
)


@cache
def _reply_of(mistake: Mistake, call: Call) -> bytes:
    return in_process(mistake.function if call.arguments else mistake.function())(call, {})


def forget() -> None:
    _reply_of.cache_clear()


def _seen(mistake: Mistake, call: Call, reply: bytes) -> Any:
    """What must agree in a reply, or None where the mistake's view passes over the call."""
    outcome = read(reply)
    if outcome.error:
        return {RAISES: outcome.error.name}
    if mistake.view is None:
        return [outcome.value] if outcome.value is None else outcome.value
    args, kwargs = pickle.loads(call.arguments) if call.arguments else ((), {})
    try:
        return mistake.view(outcome.value, *args, **kwargs)
    except CHECK_ERRORS:
        return {UNVIEWABLE: outcome.value}


def _agree(one: Any, other: Any) -> bool:
    try:
        return close(one, other, nan_matches=True)
    except (TypeError, ValueError, RecursionError):
        return False


def _behaves_like(mistake: Mistake, replies: list[tuple[Call, bytes, bytes]]) -> bool:
    """The two agree on every call, and on one at least they are both wrong."""
    both_wrong, always_raises = False, True
    for call, theirs, right in replies:
        known = _reply_of(mistake, call)
        if known == theirs == right:
            always_raises = False
            continue
        seen = _seen(mistake, call, known)
        student = _seen(mistake, call, theirs) if seen is not None else None
        if student is None:
            continue
        if not _agree(student, seen):
            return False
        always_raises = always_raises and read(known).error is not None
        both_wrong = both_wrong or not _agree(_seen(mistake, call, right), seen)
    if both_wrong and always_raises:
        # Any slip can raise on every call: only the same words show the same cause.
        call, theirs, _ = replies[0]
        errors = read(theirs).error, read(_reply_of(mistake, call)).error
        return all(errors) and len({error and error.message for error in errors}) == 1
    return both_wrong


def _shows(mistake: Mistake, attempt: Attempt) -> bool:
    assert mistake.shows
    attempt.answer.start_case()
    try:
        return bool(mistake.shows(attempt.answer))
    except (Lost, *CHECK_ERRORS):
        return False


def _known_mistake(attempt: Attempt) -> Diagnosis | None:
    recorded = attempt.examiner.grader.replies
    replies = [(call, reply, recorded[call]) for call, reply in attempt.replies.items()]
    # Calls on which the student departs from the reference rule out the other mistakes soonest.
    replies.sort(key=lambda row: row[1] == row[2])
    mistakes = sorted(mistakes_of(attempt.examiner.module), key=lambda mistake: mistake.shows is not None)
    for mistake in mistakes:
        if _shows(mistake, attempt) if mistake.shows else _behaves_like(mistake, replies):
            return Diagnosis(mistake.key, mistake.name, mistake.hint)
    return None


def diagnose(attempt: Attempt, seconds: float) -> Diagnosis | None:
    modifies = [isinstance(failure, Modified) for failure in attempt.failures]
    with contextlib.suppress(Overrun), bounded(seconds):
        if not all(modifies) and (known := _known_mistake(attempt)):
            return known
    return MODIFIED if any(modifies) else None
