"""What is read from the gradebook: a student, a submission, and the grade of one cell."""

from dataclasses import dataclass
from datetime import datetime

from ..grading.result import Result


@dataclass(frozen=True)
class Student:
    id: str
    first_name: str | None = None
    last_name: str | None = None
    email: str | None = None

    @property
    def name(self) -> str:
        return " ".join(filter(None, (self.first_name, self.last_name))) or self.id


@dataclass(frozen=True)
class GradeRow:
    """`out_of` is what the cell was worth when it was last marked by hand."""

    auto: float | None
    manual: float | None
    extra_credit: float | None
    needs_manual_grade: bool
    out_of: float | None = None

    def was_marked_out_of_other_points(self, max_score: float) -> bool:
        return bool(self.manual) and self.out_of not in (None, max_score)


@dataclass(frozen=True)
class SubmissionRow:
    """`fingerprint` and `result` are missing from work that stock nbgrader graded."""

    id: str
    handed_in: datetime | None
    extension_days: float
    fingerprint: str | None
    result: Result | None
    owed: float | None
