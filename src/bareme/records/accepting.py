"""Finds the marks that are held for review, and lets the teacher accept them."""

import fnmatch
from dataclasses import dataclass

from ..course.assignment import Assignment
from ..course.folders import Course
from .gradebook import Gradebook
from .standing import standings


@dataclass(frozen=True, order=True)
class Hold:
    assignment: str
    cause: str
    student: str


def one_line(cause: str) -> str:
    """A cause as it is shown and searched: a student may have chosen part of it."""
    return " ".join("".join(c if c.isprintable() else " " for c in cause).split())


def holds(course: Course, names: list[str]) -> list[Hold]:
    """Work that has changed since it was graded has no mark to accept, and is left out."""
    if not course.gradebook.exists():
        return []
    with Gradebook(course) as gradebook:
        return sorted(
            Hold(name, cause, standing.student.id)
            for name in names
            if (students := gradebook.held(name))
            for standing in standings(Assignment(course, name), gradebook, students)
            for cause in standing.held_by
        )


def matching(held: list[Hold], student: str | None, cause: str | None) -> list[Hold]:
    """`student` may be a pattern, and `cause` part of one, in any case. Given whole, each means no other."""
    if cause is not None:
        words = one_line(cause)
        named = [hold for hold in held if one_line(hold.cause) == words]
        held = named or [hold for hold in held if words.casefold() in one_line(hold.cause).casefold()]
    if student is not None:
        named = [hold for hold in held if hold.student == student]
        held = named or [hold for hold in held if fnmatch.fnmatch(hold.student, student)]
    return held


def accept(course: Course, chosen: list[Hold]) -> None:
    """Hold the course's lock."""
    with Gradebook(course) as gradebook, gradebook.transaction():
        for hold in chosen:
            gradebook.accept(hold.assignment, hold.student, [hold.cause])
