"""Puts smaller cases in a function's verdicts, once its mark is settled."""

import contextlib
import copy
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import pytest

from ..checks.answer import Answer, Transcript
from ..checks.failure import Failure
from ..checks.literals import bulk
from ..checks.recorded import Check
from ..checks.shrinking import Arguments
from ..grading.replay import CHECK_ERRORS, MOST_REMEMBERED, Attempt, Overrun, bounded, fingerprint
from ..grading.result import Verdict
from ..grading.verdicts import explain
from ..sandbox.faults import Lost
from .judging import bytes_of
from .redrawing import redraw

# In characters of arguments. A case that the author wrote is left alone up to the first.
HAND_SIZE = 120
DRAWN_SIZE = 20
MOST_TRIES, MOST_BYTES_TRIED = 100, 200_000


def _error_name(failure: BaseException) -> str:
    return failure.error.name if isinstance(failure, Failure) and failure.error else ""


def _copied(arguments: Arguments) -> Arguments:
    """A check may work on its arguments in place."""
    return {name: value if name == "answer" else copy.deepcopy(value) for name, value in arguments.items()}


def _size(case: Transcript) -> int:
    return sum(map(bulk, case.chain or [case.calls[-1][0]]))


@dataclass
class _Search:
    """Gathers the arguments on which `judge` fails as it `first` did, latest first."""

    attempt: Attempt
    judge: Callable[..., object]
    first: BaseException
    found: list[tuple[Arguments, BaseException, Transcript]] = field(default_factory=list)

    def _failure_of(self, answer: Answer, arguments: Arguments) -> BaseException | None:
        answer.start_case()
        try:
            self.judge(**arguments | {"answer": answer})
        except CHECK_ERRORS as failure:
            return failure
        return None

    def still_fails(self, arguments: Arguments) -> bool:
        answer = arguments.get("answer", self.attempt.answer)
        kept = _copied(arguments)
        failure = self._failure_of(answer, arguments)
        if not isinstance(failure, (AssertionError, pytest.fail.Exception)) or not answer.history.case.calls:
            return False
        if _error_name(failure) != _error_name(self.first):
            return False
        self.found.insert(0, (kept, failure, answer.history.case))
        return True

    def smallest(self, verdict: Verdict) -> tuple[Verdict, Arguments] | None:
        examiner = self.attempt.examiner
        reference = examiner.answer_of(examiner.solution)
        for arguments, failure, case in sorted(self.found, key=lambda row: _size(row[2])):
            # A case that the reference fails too is outside the contract.
            if not self._failure_of(reference, _copied(arguments)):
                shrunk, right = (
                    Verdict(verdict.name, verdict.label, verdict.marks, "failed"),
                    reference.history.case,
                )
                explain(shrunk, failure, examiner.name, case, dict(right.calls), len(right.calls))
                return shrunk, arguments
        return None


def _cut(attempt: Attempt, verdict: Verdict, failure: BaseException) -> Verdict:
    example = vars(failure)["counterexample"]
    search = _Search(attempt, example.judge, failure)
    example.shrink(search.still_fails)
    shrunk, _ = search.smallest(verdict) or (verdict, None)
    # A cut can spoil the pattern that gave a long case a short line.
    return shrunk if not verdict.call or 0 < len(shrunk.call) < len(verdict.call) + HAND_SIZE else verdict


def _redrawn(attempt: Attempt, check: Check, verdict: Verdict, failure: BaseException) -> Verdict:
    """Answers that have given the same replies most often share their smallest case."""
    examiner, case = attempt.examiner, attempt.reached[check.name]
    search = _Search(attempt, partial(examiner.play, check, case), failure)
    key = case, fingerprint(list(attempt.replies.values()))
    if not (key in examiner.smallest and search.still_fails(_copied(examiner.smallest[key]))):
        tries = min(MOST_TRIES, MOST_BYTES_TRIED // (bytes_of(case) + 1))
        redraw(getattr(examiner.module, check.name), case.choices, search.still_fails, tries)
    shrunk, arguments = search.smallest(verdict) or (verdict, None)
    if arguments and len(examiner.smallest) < MOST_REMEMBERED:
        examiner.smallest[key] = arguments
    return shrunk


def simplify(attempt: Attempt, verdicts: list[Verdict], seconds: float) -> None:
    """An answer that has gone past a limit is not asked again, and one that does so here loses nothing."""
    if attempt.lost:
        return
    with contextlib.suppress(Overrun, Lost, *CHECK_ERRORS), bounded(seconds):
        for place, (check, verdict) in enumerate(zip(attempt.examiner.grader.checks, verdicts, strict=True)):
            if verdict.status != "failed" or check.name not in attempt.causes:
                continue
            failure, case = attempt.causes[check.name]
            if hasattr(failure, "counterexample") and _size(case) > HAND_SIZE:
                verdicts[place] = _cut(attempt, verdict, failure)
            elif attempt.reached[check.name].choices and _size(case) > DRAWN_SIZE:
                verdicts[place] = _redrawn(attempt, check, verdict, failure)
