"""Hands each marker the next piles that nobody else has."""

from collections import Counter
from dataclasses import dataclass

import msgspec

from ...records.marking.claims import Claims, Marker, next_in_line
from .piles import Pile, Piles

MOST_AT_ONCE = 10


class Wish(msgspec.Struct):
    """A pile is named by its gist's digest. The marker still has those `in_hand`, and has `passed` others.

    `answer` is the id of one that they have asked for, whatever its state.
    """

    tab: str
    count: int = 0
    in_hand: list[str] = []
    passed: list[str] = []
    after: str = ""
    answer: str = ""


@dataclass(frozen=True)
class Deal:
    """`taken` names who else holds a pile."""

    dealt: list[Pile]
    piles: list[Pile]
    taken: dict[str, str]

    def marked_twin(self, pile: Pile) -> Pile | None:
        """The same answer, if it was marked before this one came."""
        twins = (each for each in self.piles if each.gist == pile.gist and not each.first.waits)
        return max(twins, key=lambda each: len(each.answers), default=None) if pile.first.waits else None

    @property
    def progress(self) -> dict[str, object]:
        waiting, others = [pile for pile in self.piles if pile.first.waits], Counter[str]()
        for pile in waiting:
            if name := self.taken.get(pile.gist.digest):
                others[name] += len(pile.answers)
        return {
            "total": sum(len(pile.answers) for pile in self.piles),
            "waiting": sum(len(pile.answers) for pile in waiting),
            "others": others,
        }


def deal(piles: Piles, claims: Claims, name: str, wish: Wish) -> Deal:
    marker = Marker(name, wish.tab)
    with claims.lock:
        found, taken = piles.in_order(), claims.of_others(marker)
        dealt = [pile for pile in found if any(answer.id == wish.answer for answer in pile.answers)]
        passed = {*wish.in_hand, *wish.passed, *(pile.gist.digest for pile in dealt)}
        # The last pile stays in the line, even if it is marked by now, to show where the marker is.
        line = [p.gist.digest for p in found if p.first.waits or p.gist.digest == wish.after]
        line = list(dict.fromkeys(line))
        start = line.index(wish.after) if wish.after in line else None
        for digest in next_in_line(line, start, taken, passed, min(max(wish.count, 0), MOST_AT_ONCE)):
            dealt += [pile for pile in found if pile.gist.digest == digest and pile.first.waits]
        claims.hold(marker, {*wish.in_hand, *(pile.gist.digest for pile in dealt)})
    return Deal(dealt, found, taken)
