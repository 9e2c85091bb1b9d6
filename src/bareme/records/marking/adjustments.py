"""One comment and one adjustment of the mark, for all the answers to a function that fail alike.

A member's manual mark is their automatic one plus the adjustment. When anything else writes that mark, a
trigger makes it the student's own, which the group then leaves alone.
"""

from dataclasses import dataclass

from ... import files
from ...course.assignment import Assignment
from ...errors import Problem
from ...grading.result import Mark
from ..gradebook import GRADE_OF_A_CELL, Gradebook
from ..rows import GradeRow, SubmissionRow
from ..schema import has_table
from ..work.submission import work_of
from .by_hand import ByHand, checked_comment, refresh_penalties

SCHEMA = (
    """CREATE TABLE IF NOT EXISTS bareme_adjustment (assignment TEXT NOT NULL, id TEXT NOT NULL,
        name TEXT NOT NULL, points REAL NOT NULL, out_of REAL NOT NULL, comment TEXT NOT NULL,
        author TEXT NOT NULL, has_lapsed INTEGER NOT NULL, PRIMARY KEY (assignment, id))""",
    """CREATE TABLE IF NOT EXISTS bareme_member (grade_id VARCHAR(32) PRIMARY KEY,
        adjustment TEXT NOT NULL, work TEXT NOT NULL, comment TEXT NOT NULL, is_marked INTEGER NOT NULL)""",
    """CREATE TRIGGER IF NOT EXISTS bareme_own_mark AFTER UPDATE OF manual_score ON grade
    BEGIN UPDATE bareme_member SET is_marked = 0 WHERE grade_id = NEW.id; END""",
)


@dataclass(frozen=True)
class Adjustment:
    """It `has_lapsed` if a change to the grader took someone out of the group, with the same work."""

    id: str
    name: str
    points: float
    out_of: float
    comment: str
    author: str
    has_lapsed: bool = False

    def points_on(self, mark: Mark) -> float:
        return round(self.points * mark.max_score / (self.out_of or 1), 4)

    def score(self, mark: Mark) -> float | None:
        """None leaves the automatic mark. One that is held waits for the teacher's own decision."""
        if mark.score is None or mark.unaccepted or not self.points:
            return None
        return round(min(max(mark.score + self.points_on(mark), 0), mark.max_score), 4)


@dataclass(frozen=True)
class Member:
    """`is_marked` while the manual mark is the group's."""

    adjustment: str = ""
    work: str = ""
    comment: str = ""
    is_marked: bool = False


def group_id(mark: Mark) -> str:
    return files.digest(mark.key, mark.behaviour)[:6]


def adjustments_of(gradebook: Gradebook, assignment: str) -> dict[str, Adjustment]:
    if not has_table(gradebook.db, "bareme_adjustment"):
        return {}
    rows = gradebook.db.execute("SELECT * FROM bareme_adjustment WHERE assignment = ?", [assignment])
    return {row[1]: Adjustment(*row[1:]) for row in rows}


def _member(gradebook: Gradebook, submission: str, mark: Mark) -> Member:
    query = f"""SELECT adjustment, work, comment, is_marked FROM bareme_member
        WHERE grade_id = ({GRADE_OF_A_CELL})"""
    return Member(*gradebook.db.execute(query, [submission, mark.notebook, mark.cell]).fetchone() or ())


def has_own_mark(gradebook: Gradebook, submission: str, mark: Mark, grade: GradeRow) -> bool:
    if grade.manual is None:
        return False
    return not (has_table(gradebook.db, "bareme_member") and _member(gradebook, submission, mark).is_marked)


def _bring_in_line(
    gradebook: Gradebook, row: SubmissionRow, by_hand: ByHand, mark: Mark, adjustment: Adjustment | None
) -> None:
    cell, before = mark.cell_key, _member(gradebook, row.id, mark)
    grade, score = gradebook.grades(row.id)[cell], adjustment.score(mark) if adjustment else None
    is_ours = before.is_marked or grade.manual is None
    is_flagged = grade.manual is not None and grade.needs_manual_grade
    if is_ours and (score != grade.manual or is_flagged):
        if adjustment and score is not None:
            by_hand.mark(cell, score, f"with its group, at {adjustment.points_on(mark):+g}")
        else:
            by_hand.mark(cell, None, "from a group any more")
    if (comment := adjustment.comment if adjustment else "") != before.comment:
        by_hand.tell(cell, f"commented with its group: {comment}" if comment else "has no group's comment")
    (grade_id,) = gradebook.db.execute(GRADE_OF_A_CELL, [row.id, *cell]).fetchone()
    gradebook.db.execute("DELETE FROM bareme_member WHERE grade_id = ?", [grade_id])
    if adjustment:
        member = [grade_id, adjustment.id, work_of(row.fingerprint), comment, is_ours and score is not None]
        gradebook.db.execute("INSERT INTO bareme_member VALUES (?, ?, ?, ?, ?)", member)


def follow_groups(gradebook: Gradebook, assignment: str, student: str, author: str = "") -> None:
    """Gives a student what their answers' groups have, and takes back the rest. Within a `transaction`."""
    if not has_table(gradebook.db, "bareme_member"):
        return
    decided, row = adjustments_of(gradebook, assignment), gradebook.submission(assignment, student)
    if not (row and row.result):
        return
    grades = gradebook.grades(row.id)
    for mark in (each for each in row.result.marks if each.cell_key in grades):
        adjustment = decided.get(group_id(mark)) if mark.behaviour else None
        before = _member(gradebook, row.id, mark)
        former = decided.get(before.adjustment)
        # After a fault there is no score, and the answer finds its group again at the next grading.
        is_regraded = before.work == work_of(row.fingerprint) and mark.score is not None
        if former and former != adjustment and is_regraded:
            query = "UPDATE bareme_adjustment SET has_lapsed = 1 WHERE assignment = ? AND id = ?"
            gradebook.db.execute(query, [assignment, former.id])
        if adjustment or before.adjustment:
            signer = adjustment or former
            by_hand = ByHand(gradebook, assignment, student, author or (signer.author if signer else ""))
            _bring_in_line(gradebook, row, by_hand, mark, adjustment)


def _answers_in(gradebook: Gradebook, assignment: str, group: str) -> dict[str, Mark]:
    rows = {
        student: gradebook.submission(assignment, student) for student in gradebook.fingerprints(assignment)
    }
    return {
        student: mark
        for student, row in rows.items()
        for mark in (row.result.marks if row and row.result else [])
        if mark.behaviour and group_id(mark) == group
    }


def adjust(
    assignment: Assignment, gradebook: Gradebook, group: str, points: float, comment: str, author: str
) -> None:
    """With no points and no comment, the group has nothing any more."""
    name, comment = assignment.name, checked_comment(comment)
    with gradebook.transaction():
        for statement in SCHEMA:
            gradebook.db.execute(statement)
        answers = _answers_in(gradebook, name, group)
        gradebook.db.execute("DELETE FROM bareme_adjustment WHERE assignment = ? AND id = ?", [name, group])
        if points or comment:
            if not (mark := next(iter(answers.values()), None)):
                raise Problem("No answer is in this group any more.")
            if abs(points) > mark.max_score:
                raise Problem(f"{mark.name} is out of {mark.max_score:g}, so {points:+g} is too much.")
            decision = [name, group, mark.name, points, mark.max_score, comment, author]
            gradebook.db.execute("INSERT INTO bareme_adjustment VALUES (?, ?, ?, ?, ?, ?, ?, 0)", decision)
        for student in answers:
            follow_groups(gradebook, name, student, author)
    refresh_penalties(assignment, gradebook, list(answers))
