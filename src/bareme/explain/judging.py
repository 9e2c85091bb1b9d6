"""Judges one case at a time, from replies alone."""

import pickle
from collections.abc import Sequence
from functools import cache

from ..checks.answer import Answer
from ..checks.recorded import Case
from ..checks.transport import InProcess
from ..grading.replay import CHECK_ERRORS, MOST_REMEMBERED, Examiner
from ..sandbox.messages import Call
from ..sandbox.session import Functions
from ..sandbox.steps import TooManySteps
from ..sandbox.tracing import Tracer

MOST_STEPS_COUNTED = 200_000


class _Unrecorded(BaseException):
    """The check made a call that it had not made of the reference."""


def bytes_of(case: Case) -> int:
    return sum(len(call.arguments or b"") for call in case.calls)


class Judge:
    """`cases` are those that make calls of their own, the smallest first."""

    def __init__(self, examiner: Examiner) -> None:
        self.examiner = examiner
        self._checks = {case: check for check in examiner.grader.checks for case in check.cases if case.calls}
        self.cases = sorted(self._checks, key=bytes_of)
        self._verdicts: dict[tuple[Case, int], bool | None] = {}
        self.reference_steps = cache(self._count_reference_steps)

    def passes(self, case: Case, replies: Sequence[bytes]) -> bool | None:
        """None, where the check would need other calls."""
        if list(replies) == [self.examiner.grader.replies[call] for call in case.calls]:
            return True
        if (key := (case, hash(tuple(replies)))) not in self._verdicts:
            if len(self._verdicts) > MOST_REMEMBERED:
                self._verdicts.clear()
            self._verdicts[key] = self._judge(case, dict(zip(case.calls, replies, strict=True)))
        return self._verdicts[key]

    def _judge(self, case: Case, replies: dict[Call, bytes]) -> bool | None:
        def transport(chain: list[Call], using: Functions) -> bytes:
            if using or chain[-1] not in replies:
                raise _Unrecorded
            return replies[chain[-1]]

        examiner = self.examiner
        answer = Answer(examiner.name, transport, examiner.parameters, examiner.reference, examiner.grader)
        try:
            examiner.body(self._checks[case])(answer=answer, **pickle.loads(case.arguments))
        except _Unrecorded:
            return None
        except CHECK_ERRORS:
            return False
        return True

    def _count_reference_steps(self, case: Case) -> int:
        """Rounded up to a power of two, which tells a sandbox nothing of the result."""
        tracer = Tracer(vars(self.examiner.reference))
        transport = InProcess(self.examiner.solution, self.examiner.reference)
        try:
            with tracer.following(MOST_STEPS_COUNTED):
                for call in case.calls:
                    transport.make(call, {})
        except TooManySteps:
            return MOST_STEPS_COUNTED
        return 1 << tracer.steps.bit_length()


judge_of = cache(Judge)
