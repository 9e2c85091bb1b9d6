"""Puts the cells that were handed in back on the teacher's notebook, whatever an editor did to them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from rapidfuzz import fuzz

from ..grading.result import Note
from ..language import N_, _
from .additions import PROSE, added_code, added_lines, maybe_written_elsewhere
from .cells import Repaired, is_blank, squeezed
from .reading import Written
from .template import Slot, Template

ALIKE = 85
FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
INSTALL = re.compile(r"^[ \t]*[!%]?[^#\n]{0,30}?\b(pip3?|conda|mamba|apt-get) install", re.MULTILINE)

REPAIRS = {
    "metadata": (N_("Cells without metadata were recognised"), "cells without metadata were recognised"),
    "duplicate": (
        N_("Of several versions of an answer, the last counts"),
        "the last of several copies counts",
    ),
    "moved": (N_("An answer was found in another cell"), "an answer was found in another cell"),
    "retyped": (N_("An answer's cell had changed type"), "an answer's cell type was restored"),
    "deleted": (N_("Given cells that had been deleted were restored"), "deleted cells were restored"),
    "edited": (N_("Given cells that had been edited were restored"), "edited cells were restored"),
    "order": (N_("The cells were put back in the order given"), "cells were put back in order"),
    "install": (N_("Installs are skipped"), "installs were skipped"),
    "stray": (
        N_("An answer is blank, but there is text elsewhere in the notebook"),
        "a written answer is blank, but there is text elsewhere in the notebook",
    ),
}


class _Repair:
    def __init__(self, template: Template, written: list[Written]) -> None:
        self.slots = template.slots
        self.members: dict[Slot, list[Written]] = defaultdict(list)
        # The student's own cells, by the position of the slot that they came after.
        self.loose: dict[int, list[Written]] = defaultdict(list)
        self.done: dict[str, list[str]] = defaultdict(list)
        self._places = {slot: place for place, slot in enumerate(self.slots)}
        self._texts = {slot: squeezed(slot.released) for slot in self.slots if not slot.is_answer}
        by_grade_id = {slot.grade_id: slot for slot in self.slots if slot.grade_id}
        by_id = {slot.id: slot for slot in self.slots if slot.id and not slot.id.isdigit()}
        self._borne = {c: slot for c in written if (slot := by_grade_id.get(c.grade_id) or by_id.get(c.id))}
        self._claimed = dict.fromkeys(self._borne.values())
        self._frame = [self._places[slot] for slot in self._claimed if slot.grade_id]
        self._is_in_order = self._frame == sorted(self._frame)
        self._filled = {slot for cell, slot in self._borne.items() if not is_blank(slot, cell.source)}
        self._code = [cell for cell in written if cell.type == "code"]
        self._elsewhere: set[Slot] = set()
        self._has_stray_prose = False
        self._former = set(map(squeezed, template.former))
        self._sort(written)

    def _tell(self, repair: str, slot: Slot | None = None) -> None:
        self.done[repair].append(slot.grade_id if slot else "")

    def _by_content(self, cell: Written, position: int) -> Slot | None:
        """Where the order is sound, a cell without metadata can only be one that is due at its place."""
        text, first, last = squeezed(cell.source), 0, len(self.slots)
        if self._claimed and self._is_in_order:
            first = position + 1
            last = min(
                (self._places[slot] for slot in self._claimed if self._places[slot] >= first), default=last
            )
        scores = {
            slot: 101
            if text in map(squeezed, slot.versions)
            else fuzz.ratio(known, text, score_cutoff=ALIKE) * (slot.type == cell.type)
            for slot, known in self._texts.items()
            if text and slot not in self.members and slot not in self._claimed
            if first <= self._places[slot] < last or known == text
        }
        if not any(scores.values()):
            return None
        best, answer = max(scores, key=scores.__getitem__), self._answer_in(cell, position)
        # An answer that lost its id may well look like the teacher's example.
        is_answer = answer and answer not in self._claimed and scores[best] <= 100 and not best.is_locked
        return None if is_answer else best

    def _answer_in(self, cell: Written, position: int) -> Slot | None:
        """The vacant answer that a cell defines. Of two that ask for one name, it is the nearest.

        Text only counts where no code gives that answer.
        """
        asking = [slot for slot in self.slots if slot.is_defined_by(cell.source)]
        begun = [slot for slot in asking if self._places[slot] <= position + 1]
        for slot in begun[::-1] + asking[len(begun) :]:
            if slot not in self._filled:
                is_coded = any(
                    slot.is_defined_by(c.source) and not is_blank(slot, c.source) for c in self._code
                )
                return slot if cell.type == "code" or not is_coded else None
            asking_alike = (
                other for other in asking if other is not slot and other.definition == slot.definition
            )
            if any(asking_alike):
                return None
        return None

    def _identify(self, cell: Written, position: int) -> Slot | None:
        """A cell that bears an id is that cell, unless it is a copy that has been put to another use."""
        slot = self._borne.get(cell) or self._by_content(cell, position)
        if slot and slot.grade_id and cell.grade_id != slot.grade_id:
            self._tell("metadata")
        if slot is None or slot not in self.members or slot.is_locked:
            return slot
        is_reused = not slot.is_defined_by(cell.source) and any(
            s.is_defined_by(cell.source) for s in self.slots
        )
        return slot if slot.is_answer and not is_reused else None

    def _restore(self, slot: Slot, cell: Written, position: int) -> int:
        """A locked cell is restored, but what the student wrote in it is not thrown away."""
        is_first = slot not in self.members
        self.members[slot].append(cell)
        if is_first and self._places[slot] < position:
            self._tell("order")
        position = self._places[slot] if is_first else position
        if squeezed(cell.source) not in map(squeezed, slot.versions) or cell.type != slot.type:
            self._tell("edited", slot)
        added, is_code = added_lines(slot, cell.source), cell.type == "code"
        if added and is_code:
            self._has_stray_prose |= bool(PROSE.search(added))
            added = added_code(slot, cell.source, self._others(cell))
        if added:
            self._place_own(replace(cell, source=added), position - (is_first and is_code and slot.is_marked))
        return position

    def _others(self, cell: Written) -> Iterator[str]:
        """The code of the other cells, less untouched stubs."""
        for other in self._code:
            slot = self._borne.get(other)
            if other is not cell and not (slot and slot.is_answer and is_blank(slot, other.source)):
                yield other.source

    def _place_own(self, cell: Written, position: int) -> int:
        """A cell of the student's stays where it is, unless it is an answer that would be lost there."""
        slot = self._answer_in(cell, position)
        if slot is None:
            self.loose[position].append(cell)
            return position
        self._tell("moved" if self._claimed else "metadata", slot)
        place = self._places[slot]
        is_tested_later = not any(other.is_marked for other in self.slots[place : position + 1])
        if slot in self._claimed and cell.type == "code" and is_tested_later and not slot.is_marked:
            self._elsewhere.add(slot)
            self.loose[position].append(cell)
            return position
        self.members[slot].append(cell)
        if slot in self._claimed:
            return position
        if not is_blank(slot, cell.source):
            self._filled.add(slot)
        return place

    def _is_displaced(self, slot: Slot, position: int) -> bool:
        place = self._places[slot]
        return self._is_in_order and (
            place < position or any(position < other < place for other in self._frame)
        )

    def _leave_or_return(self, slot: Slot, cell: Written, position: int) -> None:
        """An unlocked cell is the student's to move. It goes back only if it is still as it was given."""
        if cell.source != slot.released:
            self.loose[position].append(cell)
            return
        self.members[slot].append(cell)
        if cell.type == "code":
            self._tell("order")

    def _sort(self, written: list[Written]) -> None:
        position = -1
        for cell in written:
            slot = self._identify(cell, position)
            if slot is None and squeezed(cell.source) in self._former:
                self.loose[position] += [cell] * (cell.type == "code")
            elif slot is None:
                position = self._place_own(cell, position)
            elif slot.is_locked:
                position = self._restore(slot, cell, position)
            elif not slot.grade_id and self._is_displaced(slot, position):
                self._leave_or_return(slot, cell, position)
            else:
                position = position if slot in self.members else self._places[slot]
                self.members[slot].append(cell)

    def _defined_by_another_answer(self, slot: Slot) -> Written | None:
        """As when two cells were merged."""
        answers = (
            cell
            for other, cells in self.members.items()
            if other.is_answer
            for cell in cells
            if other.definition != slot.definition
        )
        return next((c for c in answers if c.type == "code" and slot.is_defined_by(c.source)), None)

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
        return [cell for index, cell in taken]

    def _answer(self, position: int) -> list[Repaired]:
        slot = self.slots[position]
        cells = [cell for cell in self.members.get(slot, []) if not is_blank(slot, cell.source)]
        is_elsewhere = slot in self._elsewhere
        if slot not in self.members and (merged := self._defined_by_another_answer(slot)):
            self._tell("moved", slot)
            is_elsewhere = any(merged in self.members.get(other, []) for other in self.slots[:position])
            cells = [] if is_elsewhere else [merged]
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
        defining = [cell for cell in repaired if slot.is_defined_by(cell.source)] or repaired
        retyped = [] if is_elsewhere or any(cell.type == "code" for cell in defining) else defining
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
        is_former = cells and slot.type != "code" and squeezed(cells[0].source) in self._former
        if slot.is_locked or is_former or (cells and cells[0].source == slot.released):
            return [Repaired(slot.type, slot.source, None, slot, slot.attachments)]
        return [Repaired(cell.type, cell.source, cell.rank, None, cell.attachments, slot) for cell in cells]

    def cells(self) -> list[Repaired]:
        filled = [
            self._answer(i) if slot.is_answer else self._given(slot) for i, slot in enumerate(self.slots)
        ]
        cells = []
        for position, group in enumerate([[], *filled], -1):
            own = (cell for cell in self.loose[position] if cell.source.strip())
            cells += [*group, *(Repaired(c.type, c.source, c.rank, None, c.attachments) for c in own)]
        if any(cell.rank and cell.type == "code" and INSTALL.search(cell.source) for cell in cells):
            self._tell("install")
        for cell in maybe_written_elsewhere(cells, self._has_stray_prose):
            cell.may_be_elsewhere = True
            self._tell("stray", cell.slot)
        return cells

    def notes(self) -> list[Note]:
        notes = []
        for repair, grade_ids in self.done.items():
            names = list(dict.fromkeys(filter(None, grade_ids))) if repair != "metadata" else []
            where = f" ({', '.join(names[:4])}{'…' if names[4:] else ''})" if names else ""
            student, teacher = REPAIRS[repair]
            notes.append(Note(_(student) + f"{where}.", f"{teacher}{where}"))
        return notes


def repair(template: Template, written: list[Written]) -> tuple[list[Repaired], list[Note]]:
    """The notebook in the teacher's order, with every locked cell restored, and what that took."""
    work = _Repair(template, written)
    return work.cells(), work.notes()
