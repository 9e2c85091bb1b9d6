"""Names the known mistake that an answer behaves like."""

import contextlib
import pickle
from functools import cache
from typing import Any

from ..checks.compare import close
from ..checks.declare import Mistake, mistakes_of
from ..checks.failure import Modified
from ..checks.literals import arguments_of
from ..checks.transport import InProcess, read
from ..grading.replay import CHECK_ERRORS, Attempt, Examiner, Overrun, bounded
from ..grading.result import Diagnosis
from ..grading.verdicts import effect
from ..language import _
from ..sandbox.faults import Lost
from ..sandbox.messages import Call

RAISES, UNVIEWABLE = "raises", "unviewable"
Replies = list[tuple[Call, bytes, bytes]]


@cache
def _replies_of(mistake: Mistake, examiner: Examiner) -> dict[Call, bytes]:
    """Objects may share their state, so a class meets every call, in the order in which a student does."""
    replies: dict[Call, bytes] = {}
    transport = InProcess(mistake.function, examiner.reference)
    for check in examiner.grader.checks if examiner.grader.has_objects else ():
        replies |= {call: transport.make(call, {}) for call in check.calls(made=replies)}
    return replies


def _reply_of(mistake: Mistake, examiner: Examiner, call: Call) -> bytes:
    replies = _replies_of(mistake, examiner)
    if call not in replies:
        target = mistake.function if call.arguments else mistake.function()
        replies[call] = InProcess(target, examiner.reference).make(call, {})
    return replies[call]


def forget() -> None:
    _replies_of.cache_clear()


def _seen(mistake: Mistake, call: Call, reply: bytes) -> Any:
    """What must agree in a reply, or None where the mistake's view passes over the call."""
    outcome = read(reply)
    if outcome.error:
        return {RAISES: outcome.error.name}
    if mistake.view is None:
        value = [outcome.value, outcome.printed] if call.listens else effect(call, outcome)
        return [None, outcome.too_slow] if value is None else value
    args, kwargs = arguments_of(call)
    try:
        return mistake.view(outcome.value, *args, **kwargs)
    except CHECK_ERRORS:
        return {UNVIEWABLE: outcome.value}


def _agree(one: Any, other: Any) -> bool:
    try:
        return close(one, other, nan_matches=True, extra_keys=True, rtol=1e-6)
    except (TypeError, ValueError, RecursionError):
        return False


def _behaves_like(mistake: Mistake, examiner: Examiner, replies: Replies, both_wrong: bool) -> bool:
    """The two agree on every call, and on one at least they are both wrong."""
    always_raises = not both_wrong
    for call, theirs, right in replies:
        known = _reply_of(mistake, examiner, call)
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
        call, theirs, _right = replies[0]
        errors = read(theirs).error, read(_reply_of(mistake, examiner, call)).error
        return all(errors) and len({error and error.message for error in errors}) == 1
    return both_wrong


def _fails_alike_with_lent_functions(mistake: Mistake, attempt: Attempt) -> bool | None:
    """Calls that are given a function are not recorded, so the mistake goes through the failed cases."""
    examiner, alike = attempt.examiner, None
    for check in examiner.grader.checks:
        if check.name in attempt.causes and (theirs := attempt.causes[check.name][1]).lent:
            answer = examiner.answer_of(mistake.function)
            with contextlib.suppress(*CHECK_ERRORS):
                examiner.body(check)(answer=answer, **pickle.loads(attempt.reached[check.name].arguments))
            seen = ([_seen(mistake, *made) for made in case.calls] for case in (theirs, answer.history.case))
            alike = alike is not False and _agree(*seen)
    return alike


def _shows(mistake: Mistake, attempt: Attempt) -> bool:
    assert mistake.shows
    attempt.answer.start_case()
    try:
        return bool(mistake.shows(attempt.answer))
    except (Lost, *CHECK_ERRORS):
        return False


def _matches(mistake: Mistake, attempt: Attempt, replies: Replies) -> bool:
    if mistake.shows:
        return _shows(mistake, attempt)
    alike = _fails_alike_with_lent_functions(mistake, attempt)
    return alike is not False and _behaves_like(mistake, attempt.examiner, replies, both_wrong=bool(alike))


def _known_mistake(attempt: Attempt) -> Diagnosis | None:
    recorded = attempt.examiner.grader.replies
    replies = [(call, reply, recorded[call]) for call, reply in attempt.replies.items()]
    # Calls on which the student departs from the reference rule out the other mistakes soonest.
    replies.sort(key=lambda row: row[1] == row[2])
    mistakes = sorted(mistakes_of(attempt.examiner.module), key=lambda mistake: mistake.shows is not None)
    for mistake in mistakes:
        if _matches(mistake, attempt, replies):
            return Diagnosis(mistake.key, mistake.name, mistake.hint)
    return None


def diagnose(attempt: Attempt, seconds: float) -> Diagnosis | None:
    modifies = [isinstance(failure, Modified) for failure in attempt.failures]
    with contextlib.suppress(Overrun), bounded(seconds):
        if not all(modifies) and (known := _known_mistake(attempt)):
            return known
    if not any(modifies):
        return None
    return Diagnosis(
        "modifies_arguments",
        _("The function modifies one of its arguments."),
        _("Does an operation such as -=, sort or shuffle act on an argument, or on a view of one?"),
    )
