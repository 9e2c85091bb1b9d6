"""Runs edited versions of a student's definitions. It is never told what they should return."""

import __future__

import signal
import warnings
from collections.abc import Callable
from functools import lru_cache
from types import CodeType, FrameType
from typing import Any, NamedTuple

import msgspec

from .codec import encode
from .forbidden import is_students
from .messages import Call, Outcome
from .steps import TooManySteps
from .tracing import Tracer

# One step can take for ever, as when a list doubles at each turn. No other candidate comes near this time.
LEAST_SECONDS, SECONDS_PER_STEP = 0.04, 1e-5
TOO_SLOW = encode(Outcome(too_slow=True))


class Probe(NamedTuple):
    """The calls of one case, and the steps that they may take in all."""

    calls: list[Call]
    most_steps: int


class Run(msgspec.Struct, omit_defaults=True):
    """A candidate on one probe. `lines` are those that ran, each after the rank of its definition."""

    replies: list[bytes]
    steps: int = 0
    calls: int = 0
    is_stuck: bool = False
    lines: list[tuple[int, int]] = []


class Trial(msgspec.Struct, omit_defaults=True):
    """A candidate that cannot be defined has no `runs`. `sorts` has one entry for each definition."""

    runs: list[Run] = []
    sorts: list[dict[str, str]] = []


def _filename(rank: int) -> str:
    return f"<candidate {rank}>"


@lru_cache(maxsize=512)
def _compiled(text: str, rank: int) -> CodeType:
    code: CodeType = compile(text, _filename(rank), "exec", __future__.annotations.compiler_flag, True)
    return code


class Trier:
    """`reply_to` makes one call of the graded name, as it stands in `namespace`."""

    def __init__(
        self, namespace: dict[str, Any], reply_to: Callable[[Call], bytes], takes_notes: bool
    ) -> None:
        self._namespace, self._reply_to, self._takes_notes = namespace, reply_to, takes_notes
        self._is_stuck = False
        signal.signal(signal.SIGPROF, self._interrupt)
        warnings.simplefilter("ignore", SyntaxWarning)

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        """Anywhere but in the student's own code, an exception could cut a message in two."""
        self._is_stuck = True
        if frame and is_students(frame):
            raise TooManySteps

    def trial(self, definitions: tuple[str, ...], probes: list[Probe]) -> Trial:
        try:
            for rank, text in enumerate(definitions):
                exec(_compiled(text, rank), self._namespace)
        except Exception:
            return Trial()
        tracer = Tracer(self._namespace, self._takes_notes)
        ranks = {_filename(rank): rank for rank in range(len(definitions))}
        runs = [self._run(probe, tracer, ranks) for probe in probes]
        return Trial(runs, [tracer.sorts.get(name, {}) for name in ranks if self._takes_notes])

    def _run(self, probe: Probe, tracer: Tracer, ranks: dict[str, int]) -> Run:
        self._is_stuck, replies = False, []
        signal.setitimer(signal.ITIMER_PROF, LEAST_SECONDS + SECONDS_PER_STEP * probe.most_steps, 0.005)
        try:
            with tracer.following(probe.most_steps):
                for call in probe.calls:
                    replies.append(self._reply_to(call))
                    if tracer.steps > probe.most_steps or self._is_stuck:
                        raise TooManySteps
        except (TooManySteps, MemoryError):
            replies = [TOO_SLOW] * len(probe.calls)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        lines = [(ranks[name], line) for name, line in tracer.lines if name in ranks]
        return Run(replies, tracer.steps, tracer.calls, self._is_stuck, lines)
