"""Which marker has which answers in hand, so that no two meet on one.

Claims live in memory and lapse unless they are renewed. They only save work: a save has its own check.
"""

import itertools
import threading
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

CLAIM_LASTS = 120.0


@dataclass(frozen=True)
class Marker:
    """One person may mark in several tabs."""

    name: str
    tab: str


class Claims:
    """Those on one question. Hold the `lock` from reading the marks until the claims are made."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.lock, self._clock = threading.Lock(), clock
        self._held: dict[Marker, tuple[frozenset[str], float]] = {}

    def of_others(self, marker: Marker) -> dict[str, str]:
        """The name of whoever holds each."""
        self._held = {who: claim for who, claim in self._held.items() if claim[1] > self._clock()}
        return {key: who.name for who, (keys, _) in self._held.items() if who != marker for key in keys}

    def hold(self, marker: Marker, keys: Collection[str]) -> None:
        """In place of what the marker held."""
        self._held[marker] = frozenset(keys), self._clock() + CLAIM_LASTS


def next_in_line(
    waiting: Sequence[str], start: int | None, taken: Collection[str], passed: Collection[str], count: int
) -> list[str]:
    """A marker goes on from `start`. One who meets another's claim moves to the longest free stretch.

    So each keeps a run of like answers, instead of taking turns along one.
    """
    line, chosen = [key for key in waiting if key not in passed], list[str]()
    onward = [] if start is None else [key for key in waiting[start:] if key not in passed]
    while True:
        chosen += itertools.islice(itertools.takewhile(lambda k: k not in taken, onward), count - len(chosen))
        line = [key for key in line if key not in chosen]
        stretches = [
            list(keys) for is_taken, keys in itertools.groupby(line, taken.__contains__) if not is_taken
        ]
        if len(chosen) >= count or not stretches:
            return chosen
        longest = max(stretches, key=len)
        # Unless it opens the line, another marker is coming up it.
        onward = longest if longest[0] == line[0] else longest[len(longest) // 2 :]
