"""Where each student stands on an assignment: marks, lateness, and what is still open."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, Literal

from ..course.assignment import Assignment
from ..grading.result import Mark, Result
from .gradebook import CellKey, Gradebook, GradeRow, Student, SubmissionRow
from .moodle_dates import granted_extensions
from .receipts import SetAside, handed_in, set_aside
from .submission import Submission

SCALE = 20
NO_GRADE = GradeRow(None, None, None, False)

State = Literal["absent", "ungraded", "unreadable", "open", "review", "waiting", "final"]
PROVISIONAL: tuple[State, ...] = ("review", "waiting")
HELD = "held for review: "


@dataclass(frozen=True)
class Line:
    """One marked cell: what Barème found, and what the gradebook now holds."""

    mark: Mark
    grade: GradeRow

    @property
    def score(self) -> float | None:
        given = self.grade.auto if self.grade.manual is None else self.grade.manual
        return None if given is None else given + (self.grade.extra_credit or 0)

    @property
    def held_by(self) -> list[str]:
        """The causes that the teacher has neither accepted nor settled with a manual mark."""
        return self.mark.unaccepted if self.grade.manual is None else []

    @property
    def has_stale_manual_mark(self) -> bool:
        """The answer changed after the teacher marked it."""
        return self.mark.changed_under_manual_mark and self.grade.needs_manual_grade


@dataclass
class Standing:
    """The state is

    - `absent`: nothing was handed in;
    - `ungraded`: the work, or what grades it, has changed since `bareme grade` last ran;
    - `unreadable`, or `open` after a fault that is not the student's: `result.cause` says why;
    - `review`: a line is held, since it lost points after something that this machine refused or lacked;
    - `waiting`: a manual mark is missing;
    - `final`: every line has a score.
    """

    student: Student
    state: State
    lines: list[Line]
    result: Result | None = None
    submission_id: str = ""
    comments: dict[CellKey, str] = field(default_factory=dict)
    handed_in: datetime | None = None
    late: timedelta = timedelta()
    penalties: dict[str, float] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    set_aside: SetAside | None = None

    @property
    def days_late(self) -> int:
        return math.ceil(self.late / timedelta(days=1))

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

    def scaled(self, top: float = SCALE) -> float | None:
        return None if self.score is None else round(self.score * top / (self.max_score or 1), 2)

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
            if line.has_stale_manual_mark:
                reasons.append(f"{line.mark.name}: the answer changed after it was marked by hand")
        if self.days_late:
            reasons.append(f"{self.days_late} day(s) late, penalty {self.penalty:g}")
        return reasons


class _Lateness:
    def __init__(self, assignment: Assignment, gradebook: Gradebook) -> None:
        self._settings = settings = assignment.settings
        self._due = (
            settings.moment(settings.deadline) if settings.deadline else gradebook.due_date(assignment.name)
        )
        self._granted = granted_extensions(assignment)
        self._plugin: Any = None
        if assignment.course.config.LateSubmissionPlugin or assignment.course.config.AssignLatePenalties:
            from .registering import late_plugin

            self._plugin = late_plugin(assignment.course)

    def _deadline(self, student: Student, row: SubmissionRow) -> datetime | None:
        extensions = self._settings.extensions
        extension = extensions.get(student.id, extensions.get(student.email or "", row.extension_days))
        if isinstance(extension, str):
            return self._settings.moment(extension)
        # Days are counted on the course's clock, whatever summer time does to their length.
        return self._due and self._due.astimezone(self._settings.zone) + timedelta(days=extension)

    def apply(self, standing: Standing, row: SubmissionRow) -> None:
        deadline = self._deadline(standing.student, row)
        deadline = deadline and max(deadline, self._granted.get(standing.student.id, deadline))
        if deadline and standing.handed_in:
            standing.late = max(standing.handed_in - deadline, timedelta())
        elif deadline:
            standing.warnings.append("the time of submission is unknown, so no late penalty applies")
        owed = standing.days_late * self._settings.late_penalty_per_day * standing.max_score / SCALE
        for notebook in dict.fromkeys(line.mark.notebook for line in standing.lines):
            earned = sum(line.score or 0 for line in standing.lines if line.mark.notebook == notebook)
            if self._plugin and standing.late:
                seconds = standing.late.total_seconds()
                owed = self._plugin.late_submission_penalty(standing.student.id, earned, seconds) or 0
            standing.penalties[notebook] = max(0.0, min(owed, earned))
            owed -= standing.penalties[notebook]


def _state(lines: list[Line], result: Result | None) -> State:
    is_whole = all(line.score is not None for line in lines)
    if not is_whole and result and result.status != "graded":
        return "unreadable" if result.status == "unreadable" else "open"
    if any(line.held_by for line in lines):
        return "review"
    return "final" if is_whole else "waiting"


def _is_outdated(submission: Submission, row: SubmissionRow) -> bool:
    return not (row.result and row.result.status == "error") and submission.read()[1] != row.fingerprint


def standings(
    assignment: Assignment,
    gradebook: Gradebook,
    students: Iterable[str] | None = None,
    just_graded: bool = False,
) -> Iterator[Standing]:
    """One standing per student: by default, all who are in the gradebook or in `submitted/`."""
    enrolled, present = gradebook.students(), set(assignment.course.students_of(assignment.name))
    lateness, blanks = _Lateness(assignment, gradebook), assignment.open_marks
    for name in sorted(enrolled.keys() | present) if students is None else students:
        student, row = enrolled.get(name, Student(name)), gradebook.submission(assignment.name, name)
        submission = Submission(assignment, name)
        if row is None or (name in present and not just_graded and _is_outdated(submission, row)):
            yield Standing(
                student, "ungraded" if name in present else "absent", [Line(m, NO_GRADE) for m in blanks]
            )
            continue
        grades, found = gradebook.grades(row.id), row.result.marks if row.result else blanks
        lines = [Line(mark, grades.get((mark.notebook, mark.cell), NO_GRADE)) for mark in found]
        standing = Standing(
            student, _state(lines, row.result), lines, row.result, row.id, gradebook.comments(row.id)
        )
        try:
            standing.handed_in = handed_in(submission) if name in present else row.handed_in
        except ValueError:
            standing.warnings.append("timestamp.txt holds no date such as 2027-01-31 23:59:00 UTC")
        if aside := set_aside(submission):
            standing.set_aside = aside
            standing.warnings.append(aside.warning)
        if name not in present:
            standing.warnings.append("the work is no longer in submitted/; its marks are kept as they were")
        lateness.apply(standing, row)
        yield standing
