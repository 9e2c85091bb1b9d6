"""What a run of grading did to one assignment, for its summary."""

from collections import Counter
from dataclasses import dataclass, field

from ..course.assignment import Assignment
from ..records.gradebook import Gradebook
from ..records.standing import Standing, lateness_of, standings
from ..records.work.submission import work_of

Totals = dict[str, tuple[str, float]]


@dataclass
class Tally:
    """One assignment after a run. `attention` and `repairs` are by student.

    `moves` gives the total before and after, where it has changed for the same attempt.
    `refusals` say why some work was not graded at all; its authors are not among `students`.
    """

    assignment: str
    students: list[str]
    graded: list[str] = field(default_factory=list)
    waiting: int = 0
    open: int = 0
    faults: list[str] = field(default_factory=list)
    failed_by_solution: list[str] = field(default_factory=list)
    moves: dict[str, tuple[float, float]] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    attention: dict[str, list[str]] = field(default_factory=dict)
    repairs: dict[str, list[str]] = field(default_factory=dict)

    def count(self, standing: Standing, is_new: bool) -> None:
        name, result = standing.student.id, standing.result
        self.waiting += standing.state == "waiting"
        self.open += bool(result and result.status == "error")
        # A broken grader is named once, not once per student.
        told = ["open: " + "; ".join(self.faults), *self.failed_by_solution]
        if reasons := [reason for reason in standing.attention() if reason not in told]:
            self.attention.setdefault(name, []).extend(reasons)
        if is_new and result and result.repairs:
            self.repairs[name] = [note.teacher for note in result.repairs]


def totals(name: str, students: list[str], gradebook: Gradebook) -> Totals:
    """For each student who has had a mark: the attempt, and its last total."""
    found = {}
    for student in students:
        if row := gradebook.submission(name, student):
            events = gradebook.history.of(row.id)
            if row.result and row.result.status == "error":
                events = [event for event in events if event.work]
            if events and events[-1].total is not None:
                found[student] = work_of(row.fingerprint), events[-1].total
    return found


def close(assignment: Assignment, tally: Tally, before: Totals, gradebook: Gradebook) -> None:
    new, versions = set(tally.graded), Counter[str]()
    with gradebook.transaction():
        for standing in standings(assignment, gradebook, tally.students, just_graded=True):
            tally.count(standing, standing.student.id in new)
            versions.update([standing.result.version] if standing.result else [])
    for student, (work, total) in totals(assignment.name, tally.students, gradebook).items():
        old_work, old = before.get(student, (work, total))
        if old != total and old_work in ("", work):
            tally.moves[student] = old, total
    if len(versions) > 1:
        counts = " and ".join(f"{count} by {version}" for version, count in sorted(versions.items()))
        tally.notices.append(f"marks are from several versions of Barème, {counts}; --force grades all alike")
    for name in lateness_of(assignment, gradebook).unused_extensions:
        tally.notices.append(f"the extension for {name!r} applies to no one yet: check its spelling")
