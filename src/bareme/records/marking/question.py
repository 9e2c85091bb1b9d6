"""A question that is marked by hand, and its rubric: reusable items, each with points and a comment."""

from collections.abc import Collection
from dataclasses import dataclass

from ... import language
from ...course.assignment import Assignment
from ...errors import Problem
from ...grading.result import CellKey
from .by_hand import number

MOST_ITEMS, LONGEST_ITEM = 30, 1000


@dataclass(frozen=True)
class Question:
    assignment: Assignment
    notebook: str
    cell: str
    top: float

    @property
    def key(self) -> CellKey:
        return self.notebook, self.cell

    @property
    def name(self) -> str:
        return f"{self.notebook}/{self.cell}"

    @property
    def full_name(self) -> str:
        return f"{self.assignment.name}/{self.name}"


def marked_by_hand(assignment: Assignment) -> list[Question]:
    return [
        Question(assignment, template.name, slot.grade_id, slot.points)
        for template, slot in assignment.marked
        if slot.is_manual
    ]


@dataclass(frozen=True)
class Item:
    """`place` is the key that applies it. It stays when other items go, since markers learn it by heart."""

    points: float
    comment: str
    id: int = 0
    place: int = 0

    def __str__(self) -> str:
        return f"{self.points:+g} {self.comment}"


def checked_item(points: object, comment: str, top: float) -> Item:
    value, comment = number(points), " ".join(comment.split())
    if value is None or not comment:
        raise Problem("An item needs points, which may be 0, and a comment.")
    if abs(value) > top:
        raise Problem(f"{value:g} is more than the whole question is worth, {top:g}.")
    if len(comment) > LONGEST_ITEM:
        raise Problem(f"An item's comment has {LONGEST_ITEM} characters at most.")
    return Item(round(value, 4) + 0, comment)


def _signed(points: float) -> str:
    return ("+" if points > 0 else "−" if points < 0 else "") + language.number(abs(points))


@dataclass(frozen=True)
class Rubric:
    """Items are added to 0 or, if it `starts_full`, to the question's `top`."""

    top: float
    starts_full: bool = False
    items: tuple[Item, ...] = ()

    def among(self, ids: Collection[int]) -> list[Item]:
        return [item for item in self.items if item.id in ids]

    def score(self, ids: Collection[int]) -> float | None:
        """An answer with no item is not marked."""
        if not (applied := self.among(ids)):
            return None
        total = self.top * self.starts_full + sum(item.points for item in applied)
        return round(min(max(total, 0.0), self.top), 6)

    def told(self, ids: Collection[int]) -> str:
        """What the student reads, in Markdown."""
        return "\n".join(f"- {item.comment} ({_signed(item.points)})" for item in self.among(ids))
