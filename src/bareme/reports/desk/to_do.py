"""What needs the teacher on one assignment."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from ...course.assignment import Assignment
from ...grading.result import CellKey, Result
from ...records.gradebook import Gradebook
from ...records.marking.adjustments import adjustments_of
from ...records.marking.question import marked_by_hand
from ...records.marking.requests import Request, requests_on
from ...records.rows import GradeRow
from ...records.standing import Line, Standing
from ...records.steady import steady_standings
from ...records.work.submission import work_of


@dataclass(frozen=True)
class Case:
    """One student's work. `work` names the attempt, so that a decision never falls on a later one."""

    standing: Standing
    work: str
    lines: list[Line]


def case_of(gradebook: Gradebook, assignment: str, standing: Standing) -> Case:
    row = gradebook.submission(assignment, standing.student.id)
    return Case(standing, work_of(row.fingerprint if row else None), standing.lines)


def _may_need_the_teacher(result: Result | None, grades: Iterable[GradeRow]) -> bool:
    """A standing reads the student's files, which is too slow for a whole term's."""
    if result and (result.status != "graded" or any(m.unaccepted or m.fault for m in result.marks)):
        return True
    return any(each.manual is not None and each.needs_manual_grade for each in grades)


class ToDo:
    """`held` is by cause. `unmarked` work was unreadable, or met a fault that is not the student's."""

    def __init__(self, assignment: Assignment, gradebook: Gradebook) -> None:
        self.assignment, self.name = assignment, assignment.name
        self.held = defaultdict[str, list[Case]](list)
        self.changed: list[Case] = []
        self.unmarked: list[Case] = []
        self.lapsed = [each for each in adjustments_of(gradebook, self.name).values() if each.has_lapsed]
        asked = [request for request in requests_on(gradebook, self.name) if request.reply is None]
        flagged, unmarked = set(), Counter[CellKey]()
        for student in gradebook.fingerprints(self.name):
            if row := gradebook.submission(self.name, student):
                grades = gradebook.grades(row.id)
                if _may_need_the_teacher(row.result, grades.values()):
                    flagged.add(student)
                if row.result and row.result.status == "graded":
                    unmarked.update(cell for cell, g in grades.items() if g.auto is None and g.manual is None)
        self.to_mark = [(q, unmarked[q.key]) for q in marked_by_hand(assignment) if unmarked[q.key]]
        found = steady_standings(assignment, gradebook, sorted(flagged | {each.student for each in asked}))
        cases = {standing.student.id: case_of(gradebook, self.name, standing) for standing in found}
        self.ungraded = [each.student for each in found if each.state == "ungraded"]
        self.requests: list[tuple[Request, Case]] = [(each, cases[each.student]) for each in asked]
        for case in cases.values():
            self._sort(case)

    def _sort(self, case: Case) -> None:
        standing = case.standing
        if standing.state in ("unreadable", "open"):
            self.unmarked.append(case)
        elif faulty := [line for line in standing.lines if line.mark.fault and line.score is None]:
            self.unmarked.append(Case(standing, case.work, faulty))
        for cause in standing.held_by:
            lines = [line for line in standing.lines if cause in line.held_by]
            is_changed = lines[0].grade.manual is not None and not lines[0].is_repointed
            (self.changed if is_changed else self.held[cause]).append(Case(standing, case.work, lines))

    def __len__(self) -> int:
        cases = (self.changed, self.unmarked, *self.held.values())
        return len(self.requests) + len(self.lapsed) + sum(map(len, cases))
