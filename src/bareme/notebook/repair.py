"""Puts the cells that were handed in back on the teacher's notebook, whatever an editor did to them."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from rapidfuzz import fuzz

from ..grading.result import Note
from .reading import Written
from .template import Slot, Template

ALIKE = 85
FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
SHELL_LINE = re.compile(r"^[ \t]*(![a-z]|%?(pip3?|conda|mamba) install|%%(bash|sh)\b)", re.MULTILINE)
LONG_TEXT = 120

REPAIRS = {
    "metadata": ("Des cellules sans métadonnées ont été reconnues", "cells without metadata were recognised"),
    "duplicate": (
        "Plusieurs versions d'une réponse : la dernière compte",
        "the last of several copies counts",
    ),
    "moved": ("Une réponse déplacée a été retrouvée", "an answer was found in another cell"),
    "retyped": ("Une réponse avait changé de type de cellule", "an answer's cell type was restored"),
    "deleted": ("Des cellules supprimées de l'énoncé ont été rétablies", "deleted cells were restored"),
    "edited": ("Des cellules modifiées de l'énoncé ont été rétablies", "edited cells were restored"),
    "order": ("Les cellules ont été remises dans l'ordre de l'énoncé", "cells were put back in order"),
    "shell": (
        "Les installations et les commandes shell sont ignorées",
        "installs and shell lines were skipped",
    ),
    "stray": (
        "Une réponse est vide, mais du texte figure ailleurs dans le notebook",
        "a written answer is blank, but there is text elsewhere in the notebook",
    ),
}


@dataclass
class Repaired:
    """A cell of the repaired notebook. The teacher's have no `rank`, and the student's own no `slot`."""

    type: str
    source: str
    rank: int | None
    slot: Slot | None = None
    attachments: dict[str, Any] = field(default_factory=dict)

    @property
    def is_blank(self) -> bool:
        return self.slot is not None and is_blank(self.slot, self.source)


@lru_cache(maxsize=512)
def squeezed(text: str) -> str:
    return "".join(text.split())


def is_blank(slot: Slot, source: str) -> bool:
    return squeezed(source) in ("", squeezed(slot.released), "YOURANSWERHERE")


def is_untouched(template: Template, cells: list[Written]) -> bool:
    released = {squeezed(slot.released) for slot in template.slots} | {""}
    return all(squeezed(cell.source) in released for cell in cells)


class _Repair:
    def __init__(self, template: Template, written: list[Written]) -> None:
        self.slots = template.slots
        self.members: dict[Slot, list[Written]] = defaultdict(list)
        # The student's own cells, by the position of the slot that they came after.
        self.loose: dict[int, list[Written]] = defaultdict(list)
        self.done: dict[str, list[str]] = defaultdict(list)
        self._by_grade_id = {slot.grade_id: slot for slot in self.slots if slot.grade_id}
        self._by_id = {slot.id: slot for slot in self.slots if slot.id and not slot.id.isdigit()}
        self._texts = {slot: squeezed(slot.released) for slot in self.slots if not slot.is_answer}
        self._code = [cell for cell in written if cell.type == "code"]
        self._sort(written)

    def _tell(self, repair: str, slot: Slot | None = None) -> None:
        self.done[repair].append(slot.grade_id if slot else "")

    def _is_answered(self, slot: Slot) -> bool:
        return any(slot.is_defined_by(cell.source) and not is_blank(slot, cell.source) for cell in self._code)

    def _by_content(self, cell: Written) -> Slot | None:
        text = squeezed(cell.source)
        scores = {
            slot: 101
            if known == text
            else fuzz.ratio(known, text, score_cutoff=ALIKE) * (slot.type == cell.type)
            for slot, known in self._texts.items()
            if text and slot not in self.members
        }
        return max(scores, key=scores.__getitem__) if any(scores.values()) else None

    def _answer_in(self, cell: Written) -> Slot | None:
        """The answer that a cell defines. Text only counts where no code gives that answer."""
        defined = (slot for slot in self.slots if slot.is_defined_by(cell.source))
        return next((slot for slot in defined if cell.type == "code" or not self._is_answered(slot)), None)

    def _additions(self, slot: Slot, cell: Written) -> Written | None:
        """A locked cell is restored, but what the student wrote in it is not thrown away."""
        known = {squeezed(line) for line in slot.released.split("\n")} | {""}
        added = [line for line in cell.source.split("\n") if squeezed(line) not in known]
        if squeezed(cell.source) != self._texts[slot] or cell.type != slot.type:
            self._tell("edited", slot)
        if not added:
            return None
        return replace(cell, source=cell.source if cell.type == "code" else "\n".join(added))

    def _sort(self, written: list[Written]) -> None:
        position = -1
        for cell in written:
            declared = self._by_grade_id.get(cell.grade_id)
            slot = declared or self._by_id.get(cell.id) or self._by_content(cell)
            if slot and slot.grade_id and not declared:
                self._tell("metadata")
            if slot and not slot.is_answer and slot in self.members and not slot.is_locked:
                slot = None
            if slot and slot.is_locked:
                is_first = slot not in self.members
                self.members[slot].append(cell)
                if is_first and self.slots.index(slot) < position:
                    self._tell("order")
                position = self.slots.index(slot) if is_first else position
                if not (additions := self._additions(slot, cell)):
                    continue
                # Code goes above the restored cell, so that the teacher's definitions prevail.
                before = is_first and cell.type == "code"
                cell, slot = additions, self._answer_in(additions)
                if not slot:
                    self.loose[position - before].append(cell)
                    continue
            elif not (slot and (slot.is_defined_by(cell.source) or slot.type != "code")):
                slot = self._answer_in(cell) or slot
            if slot is None:
                self.loose[position].append(cell)
                continue
            if slot.is_answer and cell.grade_id != slot.grade_id and cell.id != slot.id:
                self._tell("moved" if any(c.grade_id for c in written) else "metadata", slot)
            self.members[slot].append(cell)
            position = self.slots.index(slot)

    def _take_neighbours(self, position: int) -> list[Written]:
        """The student's cells that stand where this answer should."""
        slot = self.slots[position]
        previous = max((i for i in range(position) if self.slots[i] in self.members), default=-1)
        near = [(i, cell) for i in (previous, position) for cell in self.loose[i] if cell.source.strip()]
        taken = [(i, cell) for i, cell in near if (cell.type == "code") == (slot.type == "code")]
        if not taken and slot not in self.members:
            taken = near
        following = self.slots[position + 1 : position + 2]
        if slot.type == "code" or any(other.is_answer and other not in self.members for other in following):
            taken = taken[:1] if following and following[0].is_answer else taken[-1:]
        for index, cell in taken:
            self.loose[index].remove(cell)
        return [cell for _, cell in taken]

    def _answer(self, position: int) -> list[Repaired]:
        slot = self.slots[position]
        cells = [cell for cell in self.members.get(slot, []) if not is_blank(slot, cell.source)]
        is_elsewhere = self._is_answered(slot)
        if (
            not cells
            and not is_elsewhere
            and (slot.type != "code" or slot.is_manual or slot not in self.members)
        ):
            cells = [cell for cell in self._take_neighbours(position) if not is_blank(slot, cell.source)]
            if cells:
                self._tell("moved", slot)
        if not cells:
            # An untouched stub would undo an answer given in another cell.
            return [Repaired(slot.type, "" if is_elsewhere else slot.released, 0, slot)]
        if slot.type != "code":
            pictures = {name: data for cell in cells for name, data in cell.attachments.items()}
            text = "\n\n".join(dict.fromkeys(cell.source for cell in cells))
            return [Repaired(slot.type, text, cells[0].rank, slot, pictures)]
        repaired = [Repaired(cell.type, cell.source, cell.rank) for cell in cells]
        if not is_elsewhere and (slot.definition and any(slot.is_defined_by(c.source) for c in cells)):
            retyped = [cell for cell in repaired if cell.type != "code" and slot.is_defined_by(cell.source)]
        else:
            retyped = [] if is_elsewhere or any(cell.type == "code" for cell in cells) else repaired
        for cell in retyped:
            cell.type, cell.source = "code", FENCE.sub("", cell.source)
            self._tell("retyped", slot)
        code = [cell for cell in repaired if cell.type == "code"]
        if not code:
            return [Repaired("code", "", 0, slot), *repaired]
        definitions = [cell for cell in code if slot.is_defined_by(cell.source)]
        if len(definitions) > 1:
            self._tell("duplicate", slot)
        (definitions or code)[-1].slot = slot
        return repaired

    def _given(self, slot: Slot) -> list[Repaired]:
        cells = self.members.get(slot, [])
        if slot.is_locked and not cells:
            self._tell("deleted", slot)
        if slot.is_locked or (cells and cells[0].source == slot.released):
            return [Repaired(slot.type, slot.source, None, slot, slot.attachments)]
        return [Repaired(cell.type, cell.source, cell.rank, None, cell.attachments) for cell in cells]

    def cells(self) -> list[Repaired]:
        filled = [
            self._answer(i) if slot.is_answer else self._given(slot) for i, slot in enumerate(self.slots)
        ]
        cells = []
        for position, group in enumerate([[], *filled], -1):
            own = (cell for cell in self.loose[position] if cell.source.strip())
            cells += [*group, *(Repaired(c.type, c.source, c.rank, None, c.attachments) for c in own)]
        if any(cell.rank and cell.type == "code" and SHELL_LINE.search(cell.source) for cell in cells):
            self._tell("shell")
        if any(not cell.slot and cell.type != "code" and len(cell.source) > LONG_TEXT for cell in cells):
            for cell in cells:
                if cell.slot and cell.slot.is_answer and cell.type != "code" and cell.is_blank:
                    self._tell("stray", cell.slot)
        return cells

    def notes(self) -> list[Note]:
        notes = []
        for repair, grade_ids in self.done.items():
            names = list(dict.fromkeys(filter(None, grade_ids))) if repair != "metadata" else []
            where = f" ({', '.join(names[:4])}{'…' if names[4:] else ''})" if names else ""
            notes.append(Note(f"{REPAIRS[repair][0]}{where}.", f"{REPAIRS[repair][1]}{where}"))
        return notes


def repair(template: Template, written: list[Written]) -> tuple[list[Repaired], list[Note]]:
    """The notebook in the teacher's order, with every locked cell restored, and what that took."""
    work = _Repair(template, written)
    return work.cells(), work.notes()
