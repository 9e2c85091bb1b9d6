"""Finds the marks that are held for review, and lets the teacher accept or rescale them."""

import fnmatch
from collections import Counter
from dataclasses import dataclass

from ...course.assignment import Assignment
from ...course.folders import Course
from ..gradebook import Gradebook
from ..standing import Line, Standing, require_current, standings
from .adjustments import follow_groups
from .rubrics import scaling_rubrics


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
            if (students := gradebook.fingerprints(name))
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


def _settle(gradebook: Gradebook, submission: str, line: Line, scale: bool) -> None:
    """A manual mark that stands is kept within its cell's points."""
    old, points = line.grade.manual or 0, line.mark.max_score
    new = round(old * points / line.grade.out_of, 4) if scale and line.grade.out_of else min(old, points)
    before = f"{old:g}/{line.grade.out_of or points:g}"
    why = f"{'rescaled to' if scale else 'kept at'} {new:g}/{points:g}, from {before}"
    # A new number of points and a new answer are two decisions.
    waits = line.is_repointed and line.has_stale_manual_mark
    gradebook.mark_by_hand(submission, line.cell, new, f"{line.mark.name} {why}", waits)


def accept_cause(gradebook: Gradebook, assignment: str, standing: Standing, cause: str) -> None:
    """Within a `transaction`, in which the standing was read."""
    for line in [line for line in standing.lines if cause in line.held_by]:
        if line.grade.manual is not None:
            _settle(gradebook, standing.submission_id, line, scale=False)
        elif standing.result:
            gradebook.accept(standing.submission_id, standing.result, line.mark, cause)
    follow_groups(gradebook, assignment, standing.student.id)


def accept(course: Course, chosen: list[Hold]) -> None:
    """Hold the course's lock."""
    assignments = {name: Assignment(course, name) for name in {hold.assignment for hold in chosen}}
    with Gradebook(course) as gradebook, gradebook.transaction():
        for hold in chosen:
            (standing,) = standings(assignments[hold.assignment], gradebook, [hold.student])
            accept_cause(gradebook, hold.assignment, standing, hold.cause)


def rescale(course: Course, names: list[str]) -> list[str]:
    """Scale each manual mark to the points that its cell now has, and say what was done. Hold the lock."""
    done = []
    with Gradebook(course) as gradebook, gradebook.transaction():
        for name in filter(gradebook.fingerprints, names):
            found = list(standings(Assignment(course, name), gradebook))
            require_current(name, found, "Nothing was rescaled.")
            cells: Counter[str] = Counter()
            repointed = [(each, line) for each in found for line in each.lines if line.is_repointed]
            with scaling_rubrics(Assignment(course, name), gradebook):
                for standing, line in repointed:
                    _settle(gradebook, standing.submission_id, line, scale=True)
                    cells[
                        f"{line.mark.name} from {line.grade.out_of:g} to {line.mark.max_score:g} points"
                    ] += 1
            done += [f"{name}: {count} mark(s) of {what}" for what, count in cells.items()]
    return done
