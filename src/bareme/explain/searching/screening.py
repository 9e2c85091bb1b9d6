"""Tries candidates on a few cases, in batches, and counts the work that this takes."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...checks.failure import Modified
from ...checks.recorded import Case
from ...checks.transport import read
from ...grading.replay import Attempt
from ...sandbox.candidates import TOO_SLOW, Probe, Run, Trial
from ...sandbox.session import Session
from ..edits.source import Clues
from ..judging import bytes_of, judge_of
from ..observing import same
from .clues import clues_from

Definitions = tuple[str, ...]
Failures = dict[Case, Run | None]

FAILING_PROBES, PASSING_PROBES = 6, 4
# The probes stop once their weights add up to this.
PROBES_WEIGHT = 4_000
# The student's way may be much longer than the reference's, where it is known to end.
GENEROUS = 30
# What each thing counts for. A unit of work is about a microsecond.
PER_CHARACTER, PER_CALL, PER_STEP, PER_BYTE, PER_STAND_IN, STUCK = 0.6, 100, 0.4, 0.01, 100, 40_000
LEAST_AGREEMENT = 0.75


@dataclass(frozen=True)
class Picture:
    """How a candidate does on the probes. `clues` has one entry for each definition."""

    failing: list[Case]
    crashing: list[Case]
    clues: list[Clues]


def crashes(run: Run | None) -> bool:
    return run is None or any(reply == TOO_SLOW or read(reply).error for reply in run.replies)


def _spread(cases: list[Case], count: int) -> list[Case]:
    """The first, then others from the first half."""
    return cases[:: max(1, len(cases) // (2 * count))][:count]


class Screening:
    """`cases` are those that cost little. The others are left to the checks themselves."""

    def __init__(self, attempt: Attempt, session: Session, global_names: frozenset[str]) -> None:
        self._attempt, self._session, self._global_names = attempt, session, global_names
        self._judge = judge_of(attempt.examiner)
        self._minds_changes = any(isinstance(failure, Modified) for failure in attempt.failures)
        self._own_steps: dict[Case, int] = {}
        self.cases = self._judge.light_cases
        self.probes: list[Case] = []
        self.work = 0.0

    def _passes(self, case: Case, replies: Sequence[bytes]) -> bool:
        if len(replies) != len(case.calls) or replies[0] == TOO_SLOW:
            return False
        if self._minds_changes and any(b"modified" in reply and read(reply).modified for reply in replies):
            return False
        return self._judge.passes(case, replies) is not False

    def choose_probes(self, original: Definitions) -> None:
        """Light cases that the answer failed, or never reached, and a few that it passed."""
        attempt, failing, passing, unreached = self._attempt, [], [], []
        for case in dict.fromkeys([*self.cases, *filter(lambda case: case.calls, attempt.reached.values())]):
            if not all(call in attempt.replies for call in case.calls):
                unreached.append(case)
            elif self._passes(case, [attempt.replies[call] for call in case.calls]):
                passing.append(case)
            else:
                failing.append(case)
        fatal = [case for case in unreached if not attempt.fatal.keys().isdisjoint(case.calls)]
        first, weight = [*failing[:1], *fatal[:1]], 0
        others = _spread(failing, FAILING_PROBES) + _spread(unreached, FAILING_PROBES)
        for case in dict.fromkeys(first + others + _spread(passing, PASSING_PROBES)):
            weight += self._judge.weight(case)
            if weight < PROBES_WEIGHT or case in first:
                self.probes.append(case)
        if ended := [case for case in self.probes if case not in unreached]:
            (trial,) = self._try([original], [self._probe(case, GENEROUS) for case in ended])
            self._own_steps = {case: run.steps for case, run in zip(ended, trial.runs, strict=False)}

    def _probe(self, case: Case, times: int = 1) -> Probe:
        steps = (
            500 + bytes_of(case) + 4 * self._judge.reference_steps(case) + 3 * self._own_steps.get(case, 0)
        )
        return Probe(case.calls, times * steps)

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

    def failures(self, candidates: list[Definitions], cases: list[Case]) -> list[Failures]:
        """For each candidate, the cases that it fails."""
        if not (candidates and cases):
            return [{} for _ in candidates]
        probes = [self._probe(case, 1 if case in self.probes else GENEROUS) for case in cases]
        return [self._failures(trial, cases) for trial in self._try(candidates, probes)]

    def _failures(self, trial: Trial, cases: list[Case]) -> Failures:
        if len(trial.runs) != len(cases):
            return dict.fromkeys(cases)
        pairs = zip(cases, trial.runs, strict=True)
        return {case: run for case, run in pairs if not self._passes(case, run.replies)}

    def picture(self, candidate: Definitions) -> Picture:
        (trial,) = self._try([candidate], list(map(self._probe, self.probes)), takes_notes=True)
        failed = {case: run for case, run in self._failures(trial, self.probes).items() if run}
        clues = [
            clues_from(failed, rank, text, sorts, self._global_names, self._minds_changes)
            for rank, (text, sorts) in enumerate(zip(candidate, trial.sorts, strict=False))
        ]
        return Picture(list(failed), [case for case, run in failed.items() if crashes(run)], clues)

    def is_lucky(self, original: Definitions, candidate: Definitions) -> bool:
        """Near a short list of cases, it spoils a result that was right, or is often wrong.

        A neighbour may be outside the statement, so an exception there counts for nothing.
        """
        if not (neighbours := self._judge.neighbours):
            return False
        steps = max(self._probe(case).most_steps for case in self.cases)
        before, after = self._try([original, candidate], [Probe([call], steps) for call in neighbours])
        agreements = []
        for right, old, new in zip(neighbours.values(), before.runs, after.runs, strict=False):
            if old.replies and new.replies and not crashes(new):
                agreements.append(same(read(new.replies[0]).value, right))
                if not agreements[-1] and same(read(old.replies[0]).value, right):
                    return True
        return sum(agreements) < LEAST_AGREEMENT * len(agreements)
