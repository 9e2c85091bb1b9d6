"""Where each student stands on an assignment: marks, lateness, and what is still open."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Literal

from ..course.assignment import Assignment
from ..errors import Problem
from ..grading.result import CellKey, Mark, Result
from .deadlines.lateness import Lateness
from .gradebook import Gradebook
from .rows import GradeRow, Student, SubmissionRow
from .storing import store_lateness
from .work.choice import is_choice_due, read_choice
from .work.receipts import SetAside, handed_in, set_aside
from .work.submission import Submission, work_of
from .work.uploads import has_a_waiting_upload

NO_GRADE = GradeRow(None, None, None, False)

State = Literal["absent", "ungraded", "unreadable", "open", "review", "waiting", "final"]
PROVISIONAL: tuple[State, ...] = ("review", "waiting")
# The share of the scale below which a student needs help.
PASS = 0.5
HELD = "held for review: "


@dataclass(frozen=True)
class Line:
    """One marked cell: what Barème found, and what the gradebook now holds."""

    mark: Mark
    grade: GradeRow
    is_withheld: bool = False

    @property
    def cell(self) -> CellKey:
        return self.mark.cell_key

    @property
    def score(self) -> float | None:
        given = self.grade.auto if self.grade.manual is None else self.grade.manual
        return None if given is None else given + (self.grade.extra_credit or 0)

    @property
    def held_by(self) -> list[str]:
        """What the teacher has to decide: a refusal under an automatic mark, a change under their own."""
        if self.grade.manual is None:
            return self.mark.unaccepted
        if self.is_repointed:
            points = f"out of {self.grade.out_of:g}, and is now out of {self.mark.max_score:g}"
            return [f"{self.mark.name} was marked {points} (`bareme rescale` scales such marks)"]
        return [
            f"{self.mark.name}: the answer changed after it was marked by hand"
        ] * self.has_stale_manual_mark

    @property
    def is_repointed(self) -> bool:
        return self.grade.was_marked_out_of_other_points(self.mark.max_score)

    @property
    def has_stale_manual_mark(self) -> bool:
        """The answer changed after the teacher marked it."""
        return self.mark.changed_under_manual_mark and self.grade.needs_manual_grade


@dataclass
class Standing:
    """The state is

    - `absent`: nothing was handed in;
    - `ungraded`: the work, or what grades it, has changed since it was graded, or an upload waits;
    - `unreadable`, or `open` after a fault that is not the student's: `result.cause` says why;
    - `review`: a line is held for the teacher, and `held_by` says why;
    - `waiting`: a manual mark is missing;
    - `final`: every line has a score.

    Work that `is_outdated` had a mark, which only `bareme grade` can bring up to date.
    """

    student: Student
    state: State
    lines: list[Line]
    scale: float
    result: Result | None = None
    submission_id: str = ""
    comments: dict[CellKey, str] = field(default_factory=dict)
    handed_in: datetime | None = None
    deadline: datetime | None = None
    late: timedelta = timedelta()
    penalties: dict[str, float] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    is_outdated: bool = False
    set_aside: SetAside | None = None
    usual_deadline: datetime | None = None

    @property
    def days_late(self) -> int:
        return math.ceil(self.late / timedelta(days=1))

    @property
    def lateness(self) -> str:
        if not self.deadline:
            return ""
        late = f"{self.days_late} day(s) late" if self.days_late else "on time"
        return f"{late} for {self.deadline:%Y-%m-%d %H:%M}, penalty {self.penalty:g}"

    @property
    def max_score(self) -> float:
        return sum(line.mark.max_score for line in self.lines)

    @property
    def penalty(self) -> float:
        return sum(self.penalties.values())

    @property
    def is_provisional(self) -> bool:
        return self.state in PROVISIONAL

    @property
    def held_by(self) -> list[str]:
        return list(dict.fromkeys(cause for line in self.lines for cause in line.held_by))

    @property
    def score(self) -> float | None:
        """Points less the penalty, or None where there is not even a provisional mark."""
        if self.state not in (*PROVISIONAL, "final"):
            return None
        return round(sum(line.score or 0 for line in self.lines) - self.penalty, 6)

    @property
    def to_come(self) -> float:
        """The points that missing manual marks, and held ones, may yet add."""
        unsettled = (line for line in self.lines if line.score is None or line.held_by)
        return sum(line.mark.max_score - (line.score or 0) for line in unsettled)

    def on_scale(self, points: float, top: float | None = None) -> float:
        return round(points * (top or self.scale) / (self.max_score or 1), 2)

    def scaled(self, top: float | None = None) -> float | None:
        return None if self.score is None else self.on_scale(self.score, top)

    def attention(self) -> list[str]:
        """Why the teacher should look at this work. Repairs and missing manual marks are told apart."""
        reasons = list(self.warnings)
        if self.state == "ungraded":
            return [*reasons, "not graded since it changed: run `make grade`"]
        if self.result and self.result.cause and self.score is None:
            reasons.append(f"{self.state}: {self.result.cause.teacher}")
        else:
            reasons += [line.mark.fault for line in self.lines if line.mark.fault and line.score is None]
        reasons += [HELD + cause for cause in self.held_by]
        for line in self.lines:
            reasons += [f"{line.mark.name}: {note.teacher}" for note in line.mark.notes if note.teacher]
        if self.days_late:
            reasons.append(f"{self.days_late} day(s) late, penalty {self.penalty:g}")
        return reasons


def state_of(lines: list[Line], result: Result | None) -> State:
    is_whole = all(line.score is not None for line in lines)
    if not is_whole and result and result.status != "graded":
        return "unreadable" if result.status == "unreadable" else "open"
    if any(line.held_by for line in lines):
        return "review"
    return "final" if is_whole else "waiting"


def _is_outdated(submission: Submission, row: SubmissionRow, deadline: datetime | None) -> bool:
    if is_choice_due(submission, deadline):
        return True
    return not (row.result and row.result.status == "error") and submission.read()[1] != row.fingerprint


def _had_a_mark(row: SubmissionRow, gradebook: Gradebook) -> bool:
    """Whether this very attempt was graded whole, before a fault left it open."""
    return any(event.work == work_of(row.fingerprint) for event in gradebook.history.of(row.id))


lateness_of = lru_cache(maxsize=16)(Lateness)


def apply_lateness(standing: Standing, row: SubmissionRow | None, lateness: Lateness) -> None:
    delay = lateness.delay(standing.student, row, standing.handed_in)
    if delay is None:
        standing.warnings.append("the time of submission is unknown, so no late penalty applies")
    standing.late, standing.usual_deadline = delay or timedelta(), lateness.common
    earned = dict.fromkeys((line.mark.notebook for line in standing.lines), 0.0)
    for line in standing.lines:
        earned[line.mark.notebook] += line.score or 0
    standing.penalties = lateness.penalties(standing.student, standing.late, earned, standing.max_score)
    standing.deadline = lateness.deadline(standing.student, row)


def _save_lateness(standing: Standing, row: SubmissionRow, lateness: Lateness, gradebook: Gradebook) -> None:
    """The gradebook is given the penalty too, so that it agrees with whatever is shown."""
    owed = lateness.owed(standing.late, standing.max_score)
    store_lateness(
        gradebook, row, standing.handed_in, owed, standing.penalties, standing.lateness or "no deadline"
    )


def everyone(assignment: Assignment, gradebook: Gradebook) -> list[str]:
    return sorted(gradebook.students().keys() | set(assignment.course.students_of(assignment.name)))


def standings(
    assignment: Assignment,
    gradebook: Gradebook,
    students: Iterable[str] | None = None,
    just_graded: bool = False,
) -> Iterator[Standing]:
    """One standing per student: by default, all who are in the gradebook or in `submitted/`."""
    lateness, blanks = lateness_of(assignment, gradebook), assignment.open_marks
    scale = assignment.settings.scale
    for name in everyone(assignment, gradebook) if students is None else students:
        student, row = gradebook.student(name), gradebook.submission(assignment.name, name)
        submission = Submission(assignment, name)
        is_present = assignment.course.has_work(assignment.name, name)
        lines = [Line(mark, NO_GRADE) for mark in blanks]
        if not just_graded and has_a_waiting_upload(submission):
            yield Standing(student, "ungraded", lines, scale)
            continue
        if row is None or (
            is_present and not just_graded and _is_outdated(submission, row, lateness.deadline(student, row))
        ):
            yield Standing(
                student, "ungraded" if is_present else "absent", lines, scale, is_outdated=row is not None
            )
            continue
        grades, found = gradebook.grades(row.id), row.result.marks if row.result else blanks
        lines = [Line(mark, grades.get(mark.cell_key, NO_GRADE)) for mark in found]
        standing = Standing(
            student, state_of(lines, row.result), lines, scale, row.result, row.id, gradebook.comments(row.id)
        )
        standing.is_outdated = standing.state == "open" and _had_a_mark(row, gradebook)
        try:
            standing.handed_in = handed_in(submission) if is_present else row.handed_in
        except ValueError:
            standing.warnings.append("timestamp.txt holds no date such as 2027-01-31 23:59:00 UTC")
        if aside := set_aside(submission):
            standing.set_aside = aside
            standing.warnings.append(aside.warning)
        if not is_present:
            standing.warnings.append("the work is no longer in submitted/; its marks are kept as they were")
        if choice := read_choice(submission):
            standing.warnings += choice.doubts
        apply_lateness(standing, row, lateness)
        _save_lateness(standing, row, lateness, gradebook)
        yield standing


def require_current(assignment: str, found: Iterable[Standing], consequence: str) -> None:
    if outdated := [standing.student.id for standing in found if standing.is_outdated]:
        names = ", ".join(outdated[:5]) + (f" and {len(outdated) - 5} more" if outdated[5:] else "")
        raise Problem(
            f"The marks of {assignment} are out of date for {names}: run `make grade`. {consequence}"
        )
