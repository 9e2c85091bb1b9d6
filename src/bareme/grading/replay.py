"""Replays a grader's recorded cases against one student's function."""

import contextlib
import hashlib
import pickle
import signal
import time
import traceback
from collections.abc import Iterator
from types import ModuleType
from typing import Any

import pytest

from ..checks.answer import Answer, Modification, Transcript, parameters_of
from ..checks.capture import listening
from ..checks.failure import Failure, Undefined
from ..checks.recorded import Case, Check, Grader
from ..checks.transport import read
from ..language import _
from ..sandbox import chance
from ..sandbox.faults import Lost
from ..sandbox.messages import Call, still_to_make
from ..sandbox.session import Functions, Session
from .result import Verdict
from .verdicts import explain

# Checks and stand-ins work on what the student sends them, so their time is bounded too.
GRADERS_SHARE = 6
LEAST_GRADERS_SECONDS = 20
MOST_REMEMBERED = 20_000
ENDS_THE_FUNCTION = ("time", "sleep", "reply")
CHECK_ERRORS = (Exception, pytest.fail.Exception, pytest.skip.Exception)


class Overrun(BaseException):
    """Not an `Exception`, so that no handler in a grader swallows it."""


class BrokenGrader(Exception):
    pass


def _graders_seconds(function_seconds: float) -> float:
    return max(GRADERS_SHARE * function_seconds, LEAST_GRADERS_SECONDS)


@contextlib.contextmanager
def bounded(function_seconds: float) -> Iterator[None]:
    def overrun(*signal_and_frame: object) -> None:
        raise Overrun

    signal.signal(signal.SIGPROF, overrun)
    signal.setitimer(signal.ITIMER_PROF, _graders_seconds(function_seconds), 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def fingerprint(replies: list[bytes]) -> bytes:
    return hashlib.sha256(pickle.dumps([hash_.digest() for hash_ in map(hashlib.sha256, replies)])).digest()


class Examiner:
    """One function's grader, kept for a whole class."""

    def __init__(self, name: str, grader: Grader, module: ModuleType, reference: ModuleType) -> None:
        self.name, self.grader, self.module, self.reference = name, grader, module, reference
        self.solution = getattr(reference, name)
        self.parameters = parameters_of(self.solution)
        # A pure case gives the same verdict on the same replies, so each set of replies is judged once.
        self.passed: dict[tuple[Case, bytes], Modification | None] = {}
        self.smallest: dict[tuple[Case, bytes], dict[str, Any]] = {}

    def play(self, check: Check, case: Case, /, answer: Answer, **redrawn: Any) -> None:
        test = getattr(self.module, check.name)
        body = listening(test.hypothesis.inner_test if hasattr(test, "hypothesis") else test)
        chance.reseed(case.seed)
        body(answer=answer, **pickle.loads(case.arguments) | redrawn)

    def answer_of(self, trusted: Any) -> Answer:
        """The solution, or a known mistake."""
        return Answer.of(self.name, trusted, self.reference)


class Attempt:
    """One run of an examiner's checks in one session. `reached` and `causes` go by the name of a check."""

    def __init__(self, examiner: Examiner, session: Session, stand_ins: Functions) -> None:
        self.examiner, self._session, self.stand_ins = examiner, session, stand_ins
        self.is_whole = session.is_whole
        session.start_function(stand_ins)
        self.answer = Answer(
            examiner.name, self._transport, examiner.parameters, examiner.reference, examiner.grader
        )
        self.replies: dict[Call, bytes] = {}
        self.failures: list[BaseException] = []
        self.causes: dict[str, tuple[BaseException, Transcript]] = {}
        self.reached: dict[str, Case] = {}
        self.crashes: list[str] = []
        self.lost: Lost | None = None
        self._ahead: set[Call] = set()
        self.fatal: dict[Call, Lost] = {}
        self._forbidden = ""
        self._serving_seconds = 0.0
        self._failed_cases: list[Transcript] = []

    @property
    def is_undefined(self) -> bool:
        return any(isinstance(failure, Undefined) for failure in self.failures)

    @property
    def is_over(self) -> bool:
        return self.lost is not None and self.lost.reason in ENDS_THE_FUNCTION

    @property
    def forbidden(self) -> str:
        """The forbidden library that any call has used."""
        suspects = (reply for reply in self.replies.values() if b"forbidden" in reply)
        return self._forbidden or next(filter(None, (read(reply).forbidden for reply in suspects)), "")

    def _call(self, calls: list[Call], using: Functions) -> list[bytes]:
        if self.lost and self.is_over:
            raise Lost(self.lost.reason)
        started = time.process_time()
        try:
            return self._session.call(self.examiner.name, calls, using)
        except Lost as lost:
            self.lost = lost
            raise
        finally:
            self._serving_seconds += time.process_time() - started

    def fails_alike(self, session: Session) -> bool:
        """Whether each case that failed gets the same replies there, which spares running every check."""
        if (
            self.lost
            or self.is_undefined
            or any(case.watched or not case.calls for case in self._failed_cases)
        ):
            return False
        seen = [made for case in self._failed_cases for made in case.calls]
        seen = seen if self.examiner.grader.has_objects else list(dict(seen).items())
        calls, replies = [call for call, _reply in seen], [reply for _call, reply in seen]
        session.start_function(self.stand_ins)
        with contextlib.suppress(Lost, Overrun), bounded(session.limits.function_seconds):
            return session.call(self.examiner.name, calls, {}) == replies
        return False

    def _transport(self, chain: list[Call], using: Functions) -> bytes:
        call = chain[-1]
        if not using and call in self.fatal:
            raise self.fatal[call]
        if not using and call in self._ahead and call in self.replies:
            return self.replies[call]
        self.answer.history.case.pure = False
        reply = self._call(still_to_make(chain, self._session.last_call), using)[-1]
        if b"forbidden" in reply:
            self._forbidden = self._forbidden or read(reply).forbidden
        return reply

    def _call_ahead(self, check: Check) -> None:
        """Make the calls that the reference was asked, in one batch."""
        calls = check.calls(made=self.replies)
        if not calls or self.fatal.keys() & calls:
            return
        try:
            self.replies.update(zip(calls, self._call(calls, {}), strict=True))
        except Lost as lost:
            self.replies.update(zip(calls, lost.replies, strict=False))
            self.fatal[calls[len(lost.replies)]] = lost

    def _run_case(self, check: Check, case: Case) -> None:
        history, passed = self.answer.history, self.examiner.passed
        replies = [self.replies.get(call, b"") for call in case.calls]
        recorded = self.examiner.grader.replies
        if case.pure and all(
            reply == recorded[call] for call, reply in zip(case.calls, replies, strict=True)
        ):
            return
        if (key := (case, fingerprint(replies))) in passed:
            history.modification = history.modification or passed[key]
            return
        self._ahead = set(case.calls)
        self._session.spy_errors.clear()
        transcript = self.answer.start_case()
        self.examiner.play(check, case, self.answer)
        if transcript.pure and len(passed) < MOST_REMEMBERED:
            passed[key] = transcript.modification

    def run(self, check: Check) -> Verdict:
        verdict = Verdict(check.name, check.label, check.marks, "not checked")
        if self.is_over:
            return verdict
        self.answer.start_case()
        try:
            self._call_ahead(check)
            for case in check.cases:
                self.reached[check.name] = case
                self._run_case(check, case)
        except Overrun:
            self._session.discard()
            # Only the time spent serving the answer's own calls is the student's.
            if self._serving_seconds < _graders_seconds(self._session.limits.function_seconds) / 2:
                raise BrokenGrader(f"{check.name} takes too long to judge this answer") from None
            self.lost = Lost("time")
            return self._failed(verdict, self.lost)
        except (Lost, AssertionError, pytest.fail.Exception) as failure:
            self._confirm_spies(check)
            return self._failed(verdict, failure)
        except CHECK_ERRORS as crash:
            if not self.answer.history.case.calls:
                raise
            self._confirm_grader(check, case)
            self.crashes.append(f"{check.name} could not read the answer ({type(crash).__name__})")
            return self._failed(
                verdict, Failure(_("The result does not have the form that the statement describes."))
            )
        verdict.status = "passed"
        return verdict

    def _confirm_grader(self, check: Check, case: Case) -> None:
        """A check that crashes on the reference too is broken. Otherwise the answer is at fault."""
        reference = self.examiner.answer_of(self.examiner.solution)
        try:
            self.examiner.play(check, case, reference)
        except CHECK_ERRORS as error:
            raise BrokenGrader(f"{check.name} fails on the reference ({error!r:.200})") from error

    def _confirm_spies(self, check: Check) -> None:
        """A spy is broken if it crashes, without meaning to, on arguments that the reference takes."""
        for callback, error in self._session.spy_errors:
            line = traceback.extract_tb(error.__traceback__)[-1].line or ""
            if isinstance(error, AssertionError) or line.startswith("raise"):
                continue
            try:
                getattr(self.examiner.reference, callback.name)(*callback.args, **callback.kwargs)
            except Exception:
                continue
            raise BrokenGrader(
                f"{check.name} has a stand-in for {callback.name} that crashes ({error!r:.200})"
            )

    def _failed(self, verdict: Verdict, failure: BaseException) -> Verdict:
        self.failures.append(failure)
        case = self.answer.history.case
        self._failed_cases.append(case)
        explain(verdict, failure, self.examiner.name, case, self.examiner.grader.replies, len(self._ahead))
        if case.calls:
            self.causes[verdict.name] = failure, case
        return verdict
