"""The mark that a platform should hold for a student: the final one, once the student may see it."""

import time
from dataclasses import dataclass

from ...course.assignment import Assignment
from ...records.access import policy
from ...records.gradebook import Gradebook
from ...records.standing import lateness_of, standings
from ...records.work.shelf import held_still
from ...records.work.submission import Submission

# What the gradebook does not log, such as a file changed by hand, is noticed within this time.
LOOK_AFRESH_EVERY = 3600


@dataclass(frozen=True)
class Due:
    """With a `doubt`, no mark can be worked out for now, and the platform keeps what it has."""

    score: float | None = None
    out_of: float | None = None
    doubt: str = ""


def _from_the_gradebook(assignment: Assignment, gradebook: Gradebook, student: str) -> Due:
    with held_still(Submission(assignment, student)):
        (standing,) = standings(assignment, gradebook, [student])
    if standing.state == "ungraded" or standing.is_outdated:
        return Due(doubt="the work or its tests changed since: run `make grade`")
    if standing.state != "final" or standing.score is None or not standing.max_score:
        return Due()
    return Due(max(0.0, standing.score), standing.max_score)


class DueMarks:
    """Working out a standing reads a student's files, so it is done again only after a sign of change."""

    def __init__(self) -> None:
        self._kept: dict[tuple[str, str], tuple[object, float, Due]] = {}

    def of(self, assignment: Assignment, gradebook: Gradebook, student: str) -> Due:
        if not (row := gradebook.submission(assignment.name, student)):
            return Due()
        deadline = lateness_of(assignment, gradebook).deadline(gradebook.student(student), row)
        if policy.sight(assignment, deadline) != "all":
            return Due()
        signs = (assignment.key, assignment.settings, deadline, row.fingerprint, gradebook.history.of(row.id))
        before, at, due = self._kept.get((assignment.name, student), (None, 0.0, Due()))
        if signs != before or due.doubt or time.monotonic() - at > LOOK_AFRESH_EVERY:
            due = _from_the_gradebook(assignment, gradebook, student)
            self._kept[assignment.name, student] = signs, time.monotonic(), due
        return due
