"""Searches for one or two small edits after which an answer passes every case."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..checks.recorded import Case
from .edits import edits_of
from .edits.source import EVIDENT, LIKELY, POSSIBLE, REMOTE, Edit
from .screening import PER_CHARACTER, Definitions, Picture, Screening, crashes

# In the units of `Screening.work`.
WORK_FOR_ONE_EDIT, WORK_FOR_A_SECOND = 300_000, 200_000
FIRST_EDITS_FOLLOWED = 3
FIRST_BATCH, LARGEST_BATCH = 4, 32
CASES_AT_ONCE = 12


@dataclass(frozen=True)
class Candidate:
    """Each edit comes after the rank of its definition, and applies to what the one before it left."""

    definitions: Definitions
    edits: tuple[tuple[int, Edit], ...] = ()

    def edited(self, rank: int, edit: Edit) -> "Candidate":
        texts = list(self.definitions)
        texts[rank] = edit.apply(texts[rank])
        return Candidate(tuple(texts), (*self.edits, (rank, edit)))


class Search:
    def __init__(self, screening: Screening, original: Definitions) -> None:
        self._screening, self._original = screening, Candidate(original)
        self._seen = {original}
        self._hopeful: list[tuple[tuple[int, ...], Candidate]] = []

    def finds(self, most_edits: int) -> Iterator[Candidate]:
        """The likeliest first. Each has yet to pass the checks themselves."""
        screening = self._screening
        screening.choose_probes(self._original.definitions)
        yield from self._from(self._original, REMOTE, WORK_FOR_ONE_EDIT)
        hopeful = sorted(self._hopeful, key=lambda pair: pair[0])[:FIRST_EDITS_FOLLOWED]
        end = screening.work + WORK_FOR_A_SECOND
        for _, first in hopeful if most_edits > 1 else ():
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
        screening, is_first = self._screening, len(batch[0].edits) == 1
        first = list(dict.fromkeys([start.failing[0], start.failing[-is_first]]))
        alive = {}
        for candidate, failed in zip(
            batch, screening.runs([c.definitions for c in batch], first), strict=True
        ):
            rank = candidate.edits[-1][1].rank
            ends_a_crash = rank <= LIKELY and any(
                not crashes(failed[c]) for c in start.crashing if c in failed
            )
            if len(failed) < len(first) or (is_first and (ends_a_crash or rank == EVIDENT)):
                alive[candidate] = failed
        others = [case for case in screening.probes if case not in first]
        for candidate, failed in zip(
            alive, screening.runs([c.definitions for c in alive], others), strict=True
        ):
            alive[candidate] |= failed
            if is_first and alive[candidate]:
                crashing = [case for case, run in alive[candidate].items() if crashes(run)]
                self._note(candidate, start, list(alive[candidate]), crashing)
        return [candidate for candidate, failed in alive.items() if not failed]

    def _note(self, candidate: Candidate, start: Picture, failing: list[Case], crashing: list[Case]) -> None:
        edit = candidate.edits[0][1]
        is_progress = len(failing) < len(start.failing) or len(crashing) < len(start.crashing)
        if not edit.other_line and (is_progress or edit.kind in ("name", "stub", "import", "print")):
            breaks = len(set(failing) - set(start.failing))
            self._hopeful.append(
                ((len(failing) + len(crashing) + 2 * breaks + edit.rank, edit.rank), candidate)
            )

    def _passes_the_rest(self, candidate: Candidate) -> bool:
        """The case that stops a candidate becomes a probe, since it is likely to stop the next ones."""
        screening = self._screening
        rest, size = [case for case in screening.cases if case not in screening.probes], CASES_AT_ONCE
        while rest:
            if failed := screening.runs([candidate.definitions], rest[:size])[0]:
                screening.probes.append(next(iter(failed)))
                if len(candidate.edits) == 1 and not candidate.edits[0][1].other_line:
                    self._hopeful.append(((1 + candidate.edits[0][1].rank,), candidate))
                return False
            rest, size = rest[size:], 4 * size
        return True
