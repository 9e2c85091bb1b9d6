"""A cell of the repaired notebook, and what counts as untouched."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ..grading.result import Mark
from .reading import Written
from .template import Slot, Template


@dataclass
class Repaired:
    """The teacher's cells have no `rank`, and the student's own no `slot`.

    `origin` is the teacher's unlocked cell of which this one is an edited version.
    """

    type: str
    source: str
    rank: int | None
    slot: Slot | None = None
    attachments: dict[str, Any] = field(default_factory=dict)
    origin: Slot | None = None
    may_be_elsewhere: bool = False

    @property
    def is_blank(self) -> bool:
        return self.slot is not None and self.slot.is_answer and is_blank(self.slot, self.source)

    @property
    def is_unanswered(self) -> bool:
        return self.is_blank and not (self.attachments or self.may_be_elsewhere)

    @property
    def is_run(self) -> bool:
        return self.type == "code" and not (self.slot and self.slot.is_skipped)

    @property
    def released(self) -> str:
        """Its text without hidden tests."""
        return self.slot.released if self.slot and self.rank is None else self.source


@lru_cache(maxsize=512)
def squeezed(text: str) -> str:
    return "".join(text.split())


def is_blank(slot: Slot, source: str) -> bool:
    return squeezed(source) in ("", "YOURANSWERHERE", *map(squeezed, slot.versions))


def is_untouched(template: Template, cells: list[Written]) -> bool:
    released = {*map(squeezed, template.former), *(squeezed(slot.released) for slot in template.slots), ""}
    return all(squeezed(cell.source) in released for cell in cells)


def place_of(mark: Mark, cells: list[Repaired]) -> int:
    return next(i for i, cell in enumerate(cells) if cell.slot and cell.slot.grade_id == mark.cell)
