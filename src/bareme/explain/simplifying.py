"""Puts smaller cases in a function's verdicts, once its mark is settled."""

import contextlib

from ..checks.failure import Failure
from ..checks.literals import bulk
from ..checks.shrinking import Arguments, Counterexample
from ..grading.replay import CHECK_ERRORS, Attempt, Overrun, bounded
from ..grading.result import Verdict
from ..grading.verdicts import explain
from ..sandbox.faults import Lost

HAND_SIZE = 120


def _error_name(failure: BaseException) -> str:
    return failure.error.name if isinstance(failure, Failure) and failure.error else ""


def _failure_of(example: Counterexample, arguments: Arguments) -> BaseException | None:
    arguments["answer"].start_case()
    try:
        example.judge(**arguments)
    except CHECK_ERRORS as failure:
        return failure
    return None


def _simplify(attempt: Attempt, verdict: Verdict, first: BaseException, example: Counterexample) -> Verdict:
    name, smaller = attempt.examiner.name, []

    def still_fails(arguments: Arguments) -> bool:
        failure = _failure_of(example, arguments)
        if not isinstance(failure, AssertionError) or _error_name(failure) != _error_name(first):
            return False
        smaller.append((arguments, failure, attempt.answer.history.case))
        return True

    example.shrink(still_fails)
    reference = attempt.examiner.answer_of(attempt.examiner.solution)
    for arguments, failure, case in reversed(smaller):
        # A case that the reference fails too is outside the contract.
        if not _failure_of(example, arguments | {"answer": reference}):
            shrunk = Verdict(verdict.name, verdict.label, verdict.marks, "failed")
            explain(shrunk, failure, name, case, dict(reference.history.case.calls), planned_calls=1)
            # A cut can spoil the pattern that gave a long case a short line.
            is_better = not verdict.call or 0 < len(shrunk.call) < len(verdict.call) + HAND_SIZE
            return shrunk if is_better else verdict
    return verdict


def simplify(attempt: Attempt, verdicts: list[Verdict], seconds: float) -> None:
    """An answer that has gone past a limit is not asked again, and one that does so here loses nothing."""
    if attempt.lost:
        return
    with contextlib.suppress(Overrun, Lost, *CHECK_ERRORS), bounded(seconds):
        for place, verdict in enumerate(verdicts):
            if verdict.status == "failed" and verdict.name in attempt.causes:
                failure, case = attempt.causes[verdict.name]
                if hasattr(failure, "counterexample") and bulk(case.calls[-1][0]) > HAND_SIZE:
                    verdicts[place] = _simplify(attempt, verdict, failure, failure.counterexample)
