"""Searches for one or two small edits after which an answer passes every case."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from ...checks.recorded import Case
from ..edits import edits_of
from ..edits.source import LIKELY, POSSIBLE, REMOTE, Edit
from .screening import PER_CHARACTER, Definitions, Failures, Picture, Screening, crashes

# In the units of `Screening.work`.
WORK_FOR_A_GLANCE, WORK_FOR_ONE_EDIT, WORK_FOR_A_SECOND = 60_000, 400_000, 200_000
FIRST_EDITS_FOLLOWED = 5
FIRST_BATCH, LARGEST_BATCH = 4, 32
CASES_AT_ONCE = 12
# The answer cannot be right without such an edit, even if that alone passes no more cases.
NEEDED_KINDS = ("name", "stub", "import", "print", "unset")

Depth = Enum("Depth", "GLANCE ONE_EDIT TWO_EDITS")


@dataclass(frozen=True)
class Candidate:
    """Each edit comes after the rank of its definition, and applies to what the one before it left."""

    definitions: Definitions
    edits: tuple[tuple[int, Edit], ...] = ()

    def edited(self, rank: int, edit: Edit) -> "Candidate":
        texts = list(self.definitions)
        texts[rank] = edit.apply(texts[rank])
        return Candidate(tuple(texts), (*self.edits, (rank, edit)))


def _ends_a_crash(candidate: Candidate, failed: Failures, start: Picture) -> bool:
    rank, edit = candidate.edits[0]
    is_aimed = edit.rank <= LIKELY or edit.line in start.clues[rank].error_lines
    return edit.kind in NEEDED_KINDS or (
        is_aimed and any(not crashes(failed[case]) for case in start.crashing if case in failed)
    )


class Search:
    def __init__(self, screening: Screening, original: Definitions) -> None:
        self._screening, self._original = screening, Candidate(original)
        self._seen = {original}
        self._hopeful: list[tuple[int, Candidate]] = []

    def finds(self, depth: Depth) -> Iterator[Candidate]:
        """The likeliest first. Each has yet to pass the checks themselves."""
        screening = self._screening
        screening.choose_probes(self._original.definitions)
        if depth == Depth.GLANCE:
            yield from self._from(self._original, POSSIBLE, WORK_FOR_A_GLANCE)
            return
        yield from self._from(self._original, REMOTE, WORK_FOR_ONE_EDIT)
        hopeful = sorted(self._hopeful, key=lambda pair: pair[0])[:FIRST_EDITS_FOLLOWED]
        end = screening.work + WORK_FOR_A_SECOND
        for _, first in hopeful if depth == Depth.TWO_EDITS else ():
            if screening.work < end:
                yield from self._from(first, POSSIBLE, min(end, screening.work + WORK_FOR_A_SECOND / 2))

    def _neighbours(self, start: Candidate, picture: Picture, last_rank: int) -> Iterator[Candidate]:
        edits = [
            (rank, edit)
            for rank, clues in enumerate(picture.clues)
            for edit in edits_of(start.definitions[rank], clues)
            if edit.rank <= last_rank and not (start.edits and edit.other_line)
        ]
        for rank, edit in sorted(edits, key=lambda pair: pair[1].rank):
            if (candidate := start.edited(rank, edit)).definitions not in self._seen:
                self._seen.add(candidate.definitions)
                self._screening.work += PER_CHARACTER * len(candidate.definitions[rank])
                yield candidate

    def _from(self, start: Candidate, last_rank: int, most_work: float) -> Iterator[Candidate]:
        picture, size = self._screening.picture(start.definitions), FIRST_BATCH
        neighbours = self._neighbours(start, picture, last_rank)
        while picture.failing and self._screening.work < most_work:
            if not (batch := [candidate for _, candidate in zip(range(size), neighbours, strict=False)]):
                return
            before = self._screening.work
            yield from filter(self._passes_the_rest, self._passing_the_probes(batch, picture))
            is_cheap = self._screening.work - before < WORK_FOR_ONE_EDIT / 10
            size = min(2 * size, LARGEST_BATCH) if is_cheap else max(size // 2, 1)

    def _passing_the_probes(self, batch: list[Candidate], start: Picture) -> list[Candidate]:
        """Most candidates end on the first case. A first edit that mends a part of the failures is noted."""
        screening = self._screening
        may_lead_on = len(batch[0].edits) == 1 and batch[0].edits[0][1].rank < REMOTE
        first = list(dict.fromkeys([start.failing[0], start.failing[-1 if may_lead_on else 0]]))
        alive = {
            candidate: failed
            for candidate, failed in self._failures(batch, first)
            if len(failed) < len(first) or (may_lead_on and _ends_a_crash(candidate, failed, start))
        }
        for candidate, failed in self._failures([*alive], [c for c in screening.probes if c not in first]):
            alive[candidate] |= failed
            if len(candidate.edits) == 1 and alive[candidate]:
                self._note(candidate, start, alive[candidate])
        return [candidate for candidate, failed in alive.items() if not failed]

    def _failures(self, batch: list[Candidate], cases: list[Case]) -> Iterator[tuple[Candidate, Failures]]:
        return zip(batch, self._screening.failures([each.definitions for each in batch], cases), strict=True)

    def _note(self, candidate: Candidate, start: Picture, failed: Failures) -> None:
        edit, crashing = candidate.edits[0][1], sum(map(crashes, failed.values()))
        is_progress = len(failed) < len(start.failing) or crashing < len(start.crashing)
        if not edit.other_line and (is_progress or edit.kind in NEEDED_KINDS):
            breaks = len(failed.keys() - start.failing)
            self._hopeful.append((len(failed) + crashing + 2 * breaks + edit.rank, candidate))

    def _passes_the_rest(self, candidate: Candidate) -> bool:
        """The case that stops a candidate becomes a probe, since it is likely to stop the next ones."""
        screening = self._screening
        rest, size = [case for case in screening.cases if case not in screening.probes], CASES_AT_ONCE
        while rest:
            if failed := screening.failures([candidate.definitions], rest[:size])[0]:
                screening.probes.append(next(iter(failed)))
                if len(candidate.edits) == 1 and not candidate.edits[0][1].other_line:
                    self._hopeful.append((1 + candidate.edits[0][1].rank, candidate))
                return False
            rest, size = rest[size:], 4 * size
        return not screening.is_lucky(self._original.definitions, candidate.definitions)
