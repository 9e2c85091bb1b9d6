"""One student's marks over the term, and what they add up to."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from .rows import Student
from .standing import PASS, PROVISIONAL, State

EntryState = State | Literal["excused", "not due", "not collected"]
TotalState = Literal["final", "so far", "provisional", "incomplete", "none"]


@dataclass(frozen=True)
class Entry:
    """One student on one assignment. Marks are on the course's scale, and `at_best` is what one may become.

    `absent` work is due, and has a mark of 0. Work that is `excused` or `not due` does not count.
    """

    state: EntryState
    weight: float
    mark: float | None = None
    at_best: float | None = None
    droppable: bool = True

    @property
    def counts(self) -> bool:
        return self.weight > 0 and self.state not in ("excused", "not due")

    @property
    def is_provisional(self) -> bool:
        return self.counts and self.state in PROVISIONAL


def _mean(entries: dict[str, Entry]) -> float:
    return sum((e.mark or 0) * e.weight for e in entries.values()) / sum(e.weight for e in entries.values())


def _kept(entries: dict[str, Entry], drop_lowest: int) -> dict[str, Entry]:
    """All but the lowest marks, and the heaviest of equal ones. One mark always stays."""
    kept, candidates = dict(entries), [name for name, entry in entries.items() if entry.droppable]
    for name in sorted(candidates, key=lambda name: (entries[name].mark, -entries[name].weight))[
        :drop_lowest
    ]:
        # Beside a low mark that must stay, the lowest of the others may be a help.
        if len(kept) > 1 and (entries[name].mark or 0) <= round(_mean(kept), 6):
            del kept[name]
    return kept


@dataclass(frozen=True)
class TermRow:
    """`entries` are by assignment. The state of the total is

    - `none`: no assignment counts, so there is no total;
    - `incomplete`: work that counts has no mark, so there is no total;
    - `provisional`: a mark in it waits for the teacher;
    - `so far`: an assignment is not yet due, and is left out;
    - `final`: none of these.
    """

    student: Student
    entries: dict[str, Entry]
    scale: float
    drop_lowest: int

    @cached_property
    def _counted(self) -> dict[str, Entry]:
        return {name: entry for name, entry in self.entries.items() if entry.counts}

    @cached_property
    def state(self) -> TotalState:
        if not self._counted:
            return "none"
        if any(entry.mark is None for entry in self._counted.values()):
            return "incomplete"
        if any(entry.is_provisional for entry in self._counted.values()):
            return "provisional"
        return "so far" if any(e.weight and e.state == "not due" for e in self.entries.values()) else "final"

    @property
    def total(self) -> float | None:
        """The weighted mean, less the lowest marks."""
        if self.state in ("none", "incomplete"):
            return None
        return round(_mean(_kept(self._counted, self.drop_lowest)), 2)

    @property
    def dropped(self) -> list[str]:
        kept = self._counted if self.total is None else _kept(self._counted, self.drop_lowest)
        return [name for name in self._counted if name not in kept]

    @property
    def kept(self) -> list[str]:
        return [name for name in self._counted if name not in self.dropped]

    @property
    def remarks(self) -> list[str]:
        """All that makes the total other than the weighted mean of final marks."""
        dropped, said = self.dropped, []
        for name, entry in self.entries.items():
            words = [entry.state] * (entry.state != "final") + ["dropped"] * (name in dropped)
            words += ["counted as 0"] * (words == ["absent"])
            if words and entry.weight:
                said.append(f"{name}: {', '.join(words)}")
        return said

    @property
    def behind(self) -> list[str]:
        """Why the student is falling behind, if so. The teacher's own delay in marking is never a reason."""
        if not self._counted:
            return []
        hoped = {
            name: replace(entry, mark=self.scale if entry.at_best is None else entry.at_best)
            for name, entry in self._counted.items()
        }
        missed = [name for name, entry in hoped.items() if entry.state == "absent"]
        kept, reasons = _kept(hoped, self.drop_lowest), []
        if kept.keys() & missed:
            reasons.append(f"nothing handed in for {', '.join(missed)}")
        if round(_mean(kept), 2) < PASS * self.scale:
            reasons.append(f"below {PASS * self.scale:g} / {self.scale:g} on the work due so far")
        return reasons
