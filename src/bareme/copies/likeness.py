"""Weighs what two works share by how rare it is in the class, and finds the pairs that share most."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from .parts import Kind, Part
from .shapes import Trait
from .works import Work

# A trait counts for nothing once this share of the class has it.
COMMON = 1 / 3
# A statement has four traits, and each word of a sentence begins one.
WORTH: dict[Kind, float] = {"code": 1 / 4, "text": 1 / 4, "comments": 1 / 30}
# The lines of one idea come together, so each further line of a part says less than the one before.
DIMINISHING = 0.4
# Below this size, about three plain lines, a part leaves little room to differ.
SHORT = 20
LEAST_SCORE = 2.0
# Each work meets a bounded number of others, through its rarest traits, so time grows with the class.
MOST_MEETINGS, NEIGHBOURS, TRAITS_IN_A_MISTAKE = 2000, 8, 20
# The whole class may have copied the reference, so a long part of it is never quite common.
LONG, LEAST_WEIGHT_IF_LONG, LEAST_SHARE_OF_THE_REFERENCE = 25, 1.0, 0.9


@dataclass(frozen=True)
class Match:
    """How much of a part another work also has, from 0 to 1, and what that counts for."""

    part: Part
    share: float
    score: float


def _matches(work: Work, other: Work, weights: Mapping[Trait, float]) -> Iterator[Match]:
    for part in work.parts:
        shared = part.traits & other.traits
        if rarity := math.fsum([weights.get(each, 0) for each in shared]):
            share = len(shared) / len(part.traits)
            room = min(1, part.size / SHORT)
            yield Match(part, share, (WORTH[part.kind] * rarity) ** DIMINISHING * (share * room) ** 2)


def _is_taken_whole(match: Match) -> bool:
    return match.share >= LEAST_SHARE_OF_THE_REFERENCE


class Likeness:
    def __init__(self, works: list[Work], reference: Work) -> None:
        self.works, self.reference = works, reference
        self.holders: dict[Trait, list[int]] = defaultdict(list)
        for index, work in enumerate(works):
            for each in work.traits:
                self.holders[each].append(index)
        self._weights = {
            each: weight
            for each, holders in self.holders.items()
            if len(holders) > 1
            and each not in reference.traits
            and (weight := self._rarity(len(holders) - 1))
        }
        self._reference_weights = {
            each: max(self._rarity(len(self.holders[each])), LEAST_WEIGHT_IF_LONG * (part.size > LONG))
            for part in sorted(reference.parts, key=lambda part: part.size)
            for each in part.traits & self.holders.keys()
        }

    def _rarity(self, others: int) -> float:
        return max(0.0, math.log((1 + COMMON * len(self.works)) / others))

    def weights(self, work: Work, other: Work) -> Mapping[Trait, float]:
        """Of the traits that count between these two."""
        return self._reference_weights if self.reference in (work, other) else self._weights

    def matches(self, work: Work, other: Work) -> list[Match]:
        """The parts of `work` that count. A right answer is bound to be somewhat like the reference."""
        found = _matches(work, other, self.weights(work, other))
        return list(filter(_is_taken_whole, found) if self.reference in (work, other) else found)

    def shared_mistakes(self, work: Work, other: Work) -> list[Trait]:
        return [each for each in work.mistakes if each in other.mistakes and each in self._weights]

    def score(self, work: Work, other: Work) -> float:
        alike = sum(m.score for m in (*self.matches(work, other), *self.matches(other, work))) / 2
        mistakes = sum(self._weights[m] * work.mistakes[m].worth for m in self.shared_mistakes(work, other))
        shared = len(work.substance & other.substance)
        whole = shared / (len(work.substance) + len(other.substance) - shared or 1)
        # Chance makes two answers alike far more often than two whole works.
        return round(alike * (1 + 2 * whole**4) + mistakes, 2)

    def _neighbours(self, index: int) -> Iterable[int]:
        work = self.works[index]
        rare = sorted((len(self.holders[each]), each) for each in work.traits if each in self._weights)
        met, meetings = Counter[int](), 0
        for count, each in rare:
            if meetings > MOST_MEETINGS:
                break
            meetings += count
            weight = round(100 * self._weights[each]) * (TRAITS_IN_A_MISTAKE if each in work.mistakes else 1)
            for other in self.holders[each]:
                met[other] += weight
        del met[index]
        return (other for other, _ in met.most_common(NEIGHBOURS))

    def ranked(self) -> list[tuple[float, Work, Work]]:
        """Pairs of students, then students with the reference; in each, the likeliest first."""
        near = {(min(i, j), max(i, j)) for i in range(len(self.works)) for j in self._neighbours(i)}
        pairs = [(self.works[i], self.works[j]) for i, j in sorted(near)]
        pairs += [(work, self.reference) for work in self.works]
        scored = [(score, *pair) for pair in pairs if (score := self.score(*pair)) >= LEAST_SCORE]
        return sorted(scored, key=lambda found: (found[2] is self.reference, -found[0]))
