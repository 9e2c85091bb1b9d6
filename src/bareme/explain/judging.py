"""Judges one case at a time, from replies alone."""

import contextlib
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

from ..checks.answer import Answer
from ..checks.recorded import Case
from ..checks.transport import InProcess, read
from ..grading.replay import CHECK_ERRORS, MOST_REMEMBERED, Examiner
from ..sandbox import chance
from ..sandbox.messages import Call, Outcome
from ..sandbox.session import Functions
from ..sandbox.steps import TooManySteps
from ..sandbox.tracing import Tracer
from .neighbours import neighbours_of

MOST_STEPS_COUNTED = 50_000
# The most that a light case weighs, and all of them together.
LIGHT, ALL_THE_LIGHT = 10_000, 100_000
FEW_CASES = 24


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
            examiner.play(self._checks[case], case, answer)
        except _Unrecorded:
            return None
        except CHECK_ERRORS:
            return False
        return True

    def _follow(self, calls: list[Call], seed: int = 0) -> tuple[int, bytes]:
        """The reference's steps, and its last reply."""
        tracer = Tracer(vars(self.examiner.reference))
        transport = InProcess(self.examiner.solution, self.examiner.reference)
        reply = b""
        chance.reseed(seed)
        with contextlib.suppress(TooManySteps, MemoryError), tracer.following(MOST_STEPS_COUNTED):
            for call in calls:
                reply = transport.make(call, {})
                if tracer.steps > MOST_STEPS_COUNTED:
                    break
        return tracer.steps, reply

    def reference_outcome(self, call: Call) -> Outcome:
        """For a call of our own making, on which the reference may well never end."""
        return read(self._follow([call])[1])

    def _count_reference_steps(self, case: Case) -> int:
        """Rounded up to a power of two, so that it gives a sandbox no result."""
        return 1 << self._follow(case.calls)[0].bit_length()

    def weight(self, case: Case) -> int:
        return 100 * len(case.calls) + bytes_of(case) // 10 + self.reference_steps(case)

    @cached_property
    def light_cases(self) -> list[Case]:
        """The lightest first."""
        light, total = [], 0
        for case in self.cases:
            if bytes_of(case) > LIGHT or total > ALL_THE_LIGHT:
                break
            total += min(self.weight(case), LIGHT)
            light += [case] if self.weight(case) < LIGHT else []
        return sorted(light, key=self.weight)

    @cached_property
    def neighbours(self) -> dict[Call, Any]:
        """Where the cases are few, other calls to which the reference gives a plain value."""
        grader = self.examiner.grader
        # A check that watches the answer's own calls leaves it choices, so the reference is no guide.
        is_watched = any(not case.calls for c in grader.checks if not c.supporting for case in c.cases)
        if len(self.cases) > FEW_CASES or grader.has_objects or grader.has_tables or is_watched:
            return {}
        calls = neighbours_of([case.calls[0] for case in self.light_cases])
        replies = {call: self._follow([call])[1] for call in calls}
        # Nor is one that draws by chance.
        if any(self._follow([call], seed)[1] != replies[call] for seed, call in enumerate(replies, 1)):
            return {}
        values = {call: read(reply).value for call, reply in replies.items()}
        return {call: value for call, value in values.items() if value is not None}


judge_of = cache(Judge)
