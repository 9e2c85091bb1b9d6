"""Standings for a page, which is made without the course's lock, while work comes in and is graded."""

from collections.abc import Iterable

from ..course.assignment import Assignment
from .gradebook import Gradebook
from .standing import Standing, everyone, standings
from .work.shelf import held_still
from .work.submission import Submission


def steady_standings(
    assignment: Assignment, gradebook: Gradebook, students: Iterable[str] | None = None
) -> list[Standing]:
    """The caller must not have any attempts `held_still`."""
    found: list[Standing] = []
    for student in everyone(assignment, gradebook) if students is None else students:
        with held_still(Submission(assignment, student)):
            found += standings(assignment, gradebook, [student])
    return found
