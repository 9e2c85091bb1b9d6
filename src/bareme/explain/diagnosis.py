"""Names the known mistake that an answer behaves like."""

import contextlib
import itertools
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
# One agreement with a wrong result may be chance.
LEAST_EVIDENCE = 3
Replies = list[tuple[Call, bytes, bytes]]
Places = set[tuple[Call, int]]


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
    _effect_of.cache_clear()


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
                examiner.play(check, attempt.reached[check.name], answer)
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


def _differences(mistake: Mistake, call: Call, one: bytes, other: bytes, right: bytes) -> Places:
    """Where two replies differ, in the mistake's view. Each value of a tuple is a place of its own."""
    if one == other:
        return set()
    size = len(value) if isinstance(value := read(right).value, tuple) and value else 1
    seen = [_seen(mistake, call, reply) for reply in (one, other)]
    if size > 1 and not mistake.view and all(isinstance(s, (list, tuple)) and len(s) == size for s in seen):
        return {(call, part) for part, pair in enumerate(zip(*seen, strict=True)) if not _agree(*pair)}
    return set() if seen[1] is None or _agree(*seen) else {(call, part) for part in range(size)}


@cache
def _effect_of(mistake: Mistake, examiner: Examiner, call: Call) -> Places:
    right = examiner.grader.replies[call]
    return _differences(mistake, call, _reply_of(mistake, examiner, call), right, right)


def _could_make_both(one: Mistake, other: Mistake, examiner: Examiner, replies: Replies) -> bool:
    """The answer is wrong wherever one has an effect, and is like it wherever the other has none."""
    return all(
        _effect_of(first, examiner, call) <= _differences(first, call, theirs, right, right)
        and _differences(first, call, theirs, _reply_of(first, examiner, call), right)
        <= _effect_of(second, examiner, call)
        for call, theirs, right in replies
        for first, second in ((one, other), (other, one))
    )


def _one_of_two(mistakes: list[Mistake], examiner: Examiner, replies: Replies) -> Mistake | None:
    """Of two mistakes that the answer makes together, the one that most calls show alone."""

    def evidence(one: Mistake, other: Mistake) -> int:
        return sum(
            not _effect_of(one, examiner, call) <= _effect_of(other, examiner, call)
            for call, _theirs, _right in replies
        )

    pairs = [p for p in itertools.combinations(mistakes, 2) if _could_make_both(*p, examiner, replies)]
    best = max([*pairs, *(pair[::-1] for pair in pairs)], key=lambda pair: evidence(*pair), default=None)
    return best[0] if best and evidence(*best) >= LEAST_EVIDENCE else None


def _known_mistake(attempt: Attempt) -> Diagnosis | None:
    recorded = attempt.examiner.grader.replies
    replies = [(call, reply, recorded[call]) for call, reply in attempt.replies.items()]
    # Calls on which the student departs from the reference rule out the other mistakes soonest.
    replies.sort(key=lambda row: row[1] == row[2])
    mistakes = sorted(mistakes_of(attempt.examiner.module), key=lambda mistake: mistake.shows is not None)
    for mistake in mistakes:
        if _matches(mistake, attempt, replies):
            return Diagnosis(mistake.key, mistake.name, mistake.hint)
    if first := _one_of_two(
        [mistake for mistake in mistakes if not mistake.shows], attempt.examiner, replies
    ):
        hint = f"{first.hint} " + _("This answer has another mistake too.")
        # The teacher priced that mistake alone, so this diagnosis moves no mark.
        return Diagnosis(first.key, first.name, hint, is_automatic=True)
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
