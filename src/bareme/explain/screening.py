"""Tries candidates on a few cases, in batches, and counts the work that this takes."""

import re
from collections.abc import Sequence, Sized
from dataclasses import dataclass

from ..checks.failure import Modified
from ..checks.recorded import Case
from ..checks.transport import read
from ..grading.replay import Attempt
from ..sandbox.candidates import TOO_SLOW, Probe, Run, Trial
from ..sandbox.messages import thaw
from ..sandbox.session import Session
from .edits.source import Clues
from .judging import MOST_STEPS_COUNTED, bytes_of, judge_of

Definitions = tuple[str, ...]

FAILING_PROBES, PASSING_PROBES = 6, 4
LARGEST_CASE = 100_000
# What each thing counts for. A unit of work is about a microsecond.
PER_CHARACTER, PER_CALL, PER_STEP, PER_BYTE, PER_STAND_IN, STUCK = 0.6, 100, 0.4, 0.01, 100, 40_000
# The probes stop at this many steps of the reference.
PROBES_STEPS = 5_000
UNKNOWN_NAME = re.compile(r"(?:name|variable) '(\w+)'")


@dataclass(frozen=True)
class Picture:
    """How a candidate does on the probes. `clues` has one entry for each definition."""

    failing: list[Case]
    crashing: list[Case]
    clues: list[Clues]


def _spread(cases: list[Case], count: int) -> list[Case]:
    """The smallest, then others from the smaller half."""
    return cases[:: max(1, len(cases) // (2 * count))][:count]


def _has_empty_argument(case: Case) -> bool:
    arguments = (value for call in case.calls if call.arguments for value in thaw(call.arguments)[0])
    return any(
        isinstance(value, Sized) and getattr(value, "ndim", 1) and not len(value) for value in arguments
    )


class Screening:
    def __init__(self, attempt: Attempt, session: Session, global_names: frozenset[str]) -> None:
        self._attempt, self._session, self._global_names = attempt, session, global_names
        self._judge = judge_of(attempt.examiner)
        self._minds_changes = any(isinstance(failure, Modified) for failure in attempt.failures)
        self._own_steps: dict[Case, int] = {}
        self.cases = [case for case in self._judge.cases if bytes_of(case) < LARGEST_CASE]
        self.probes: list[Case] = []
        self.work = 0.0

    def _passes(self, case: Case, replies: Sequence[bytes]) -> bool:
        if len(replies) != len(case.calls) or replies[0] == TOO_SLOW:
            return False
        if self._minds_changes and any(b"modified" in reply and read(reply).modified for reply in replies):
            return False
        return self._judge.passes(case, replies) is not False

    def choose_probes(self, original: Definitions) -> None:
        """Small cases that the answer failed, or never reached, and a few that it passed."""
        replies, failing, passing, unreached = self._attempt.replies, [], [], []
        for case in self.cases:
            if not all(call in replies for call in case.calls):
                unreached.append(case)
            elif self._passes(case, [replies[call] for call in case.calls]):
                passing.append(case)
            else:
                failing.append(case)
        fatal = [case for case in unreached if not self._attempt.fatal.keys().isdisjoint(case.calls)]
        failing = _spread(failing, FAILING_PROBES) + fatal[:1] + _spread(unreached, FAILING_PROBES)
        steps = 0
        for case in dict.fromkeys([*failing[:1], *fatal[:1], *failing, *_spread(passing, PASSING_PROBES)]):
            steps += self._judge.reference_steps(case)
            if steps < PROBES_STEPS or not self.probes:
                self.probes.append(case)
        # The student's way may be much longer than the reference's.
        if ended := [case for case in self.probes if case not in unreached]:
            generous = [Probe(case.calls, MOST_STEPS_COUNTED) for case in ended]
            (trial,) = self._try([original], generous)
            self._own_steps = {case: run.steps for case, run in zip(ended, trial.runs, strict=False)}

    def _probe(self, case: Case) -> Probe:
        if case not in self.probes:
            return Probe(case.calls, MOST_STEPS_COUNTED + 20 * bytes_of(case))
        steps = 10 * self._judge.reference_steps(case) + 4 * self._own_steps.get(case, 0)
        return Probe(case.calls, 500 + bytes_of(case) + steps)

    def _try(
        self, candidates: list[Definitions], probes: list[Probe], takes_notes: bool = False
    ) -> list[Trial]:
        session, before = self._session, self._session.callbacks
        trials = session.try_candidates(self._attempt.examiner.name, candidates, probes, takes_notes)
        calls = [call for probe in probes for call in probe.calls]
        self.work += len(candidates) * sum(PER_CALL + PER_BYTE * len(call.arguments or b"") for call in calls)
        self.work += PER_STAND_IN * (session.callbacks - before)
        for run in (run for trial in trials for run in trial.runs):
            self.work += STUCK if run.is_stuck else PER_STEP * max(0, run.steps + run.calls)
        return trials

    def runs(self, candidates: list[Definitions], cases: list[Case]) -> list[dict[Case, Run | None]]:
        """For each candidate, the cases that it fails."""
        trials = self._try(candidates, list(map(self._probe, cases))) if candidates and cases else []
        return [self._failures(trial, cases) for trial in trials] or [{} for _ in candidates]

    def _failures(self, trial: Trial, cases: list[Case]) -> dict[Case, Run | None]:
        if len(trial.runs) != len(cases):
            return dict.fromkeys(cases)
        pairs = zip(cases, trial.runs, strict=True)
        return {case: run for case, run in pairs if not self._passes(case, run.replies)}

    def picture(self, candidate: Definitions) -> Picture:
        (trial,) = self._try([candidate], list(map(self._probe, self.probes)), takes_notes=True)
        failed = {case: run for case, run in self._failures(trial, self.probes).items() if run}
        outcomes = [read(reply) for run in failed.values() for reply in run.replies]
        errors = [outcome.error for outcome in outcomes if outcome.error]
        messages = " ".join(error.message for error in errors if error.builtin == "NameError")
        ran = {line for run in failed.values() for line in run.lines}
        clues = [
            Clues(
                lines_run=frozenset(line for owner, line in ran if owner == rank),
                sorts=sorts,
                errors=frozenset(error.builtin for error in errors),
                unknown_names=frozenset(UNKNOWN_NAME.findall(messages)),
                global_names=self._global_names,
                gives_none=any(o.value is None and not (o.error or o.too_slow) for o in outcomes)
                or any("NoneType" in error.message for error in errors),
                has_empty_argument=any(map(_has_empty_argument, failed)),
                modifies=self._minds_changes,
            )
            for rank, sorts in enumerate(trial.sorts[: len(candidate)])
        ]
        return Picture(list(failed), [case for case, run in failed.items() if crashes(run)], clues)


def crashes(run: Run | None) -> bool:
    return run is None or any(reply == TOO_SLOW or read(reply).error for reply in run.replies)
