"""The likeliest copies of an assignment, for the terminal and for a page."""

from dataclasses import dataclass

from ..course.assignment import Assignment
from ..errors import Problem
from .evidence import Shown, evidence, side_by_side
from .gathering import gather
from .likeness import Likeness
from .works import REFERENCE, Work

NOT_PROOF = (
    "Likeness is not proof: students may have followed the same source, or worked together as allowed. "
    "Read both works, and hear both students. No mark was changed."
)
MOST_PAIRS_AT_LEAST = 100


@dataclass(frozen=True)
class Pair:
    """With the `reference`, the second student is `REFERENCE`. A score only ranks the pairs of one class."""

    students: tuple[str, str]
    score: float
    reference: bool
    evidence: list[str]


@dataclass(frozen=True)
class Comparison:
    pair: Pair
    works: tuple[list[Shown], list[Shown]]


class Copies:
    """Reads the class once. `unread` names the files that could not be compared."""

    def __init__(self, assignment: Assignment) -> None:
        found = gather(assignment)
        self.unread, self.compared = found.unread, len(found.works)
        self._likeness = Likeness(found.works, found.reference)
        self._works = {work.student: work for work in (*found.works, found.reference)}
        self._works |= {name: self._works[lead] for name, lead in found.teammates.items()}

    def _pair(self, score: float, work: Work, other: Work) -> Pair:
        said = list(evidence(self._likeness, work, other))
        return Pair((work.student, other.student), score, REFERENCE in (work.student, other.student), said)

    def pairs(self) -> list[Pair]:
        """The likeliest first, and no more than a large class has works; then those with the reference."""
        most = max(MOST_PAIRS_AT_LEAST, self.compared)
        return [
            self._pair(score, work, other)
            for rank, (score, work, other) in enumerate(self._likeness.ranked())
            if rank < most or other is self._likeness.reference
        ]

    def compare(self, first: str, second: str) -> Comparison:
        """Any two students, or one and `REFERENCE`."""
        for name in (first, second):
            if name not in self._works:
                raise Problem(f"There is no work by {name!r} to compare.")
        work, other = self._works[first], self._works[second]
        if work is other:
            raise Problem(f"{first!r} and {second!r} handed in one and the same work.")
        pair = self._pair(self._likeness.score(work, other), work, other)
        return Comparison(pair, side_by_side(self._likeness, work, other))
