"""Grants and withdraws an extension, and lists those that are in force."""

from dataclasses import dataclass
from datetime import UTC, datetime

from ...course.assignment import Assignment
from ...course.configuration import CONFIG
from ...errors import Problem
from ..gradebook import Gradebook
from ..marking.by_hand import refresh_penalties
from ..rows import Student
from .extensions import extension_of, store_extension
from .lateness import Deadlines


@dataclass(frozen=True)
class Extension:
    """One that is not `from_the_site` is in the settings, in Formgrader or in Moodle."""

    assignment: str
    student: Student
    until: datetime
    from_the_site: bool

    @property
    def is_running(self) -> bool:
        return self.until > datetime.now(UTC)


def extensions_in_force(assignment: Assignment, gradebook: Gradebook) -> list[Extension]:
    deadlines, found = Deadlines(assignment, gradebook), []
    for student in gradebook.students().values():
        if (until := deadlines.of(student.id)) and until != deadlines.common:
            granted = extension_of(gradebook, assignment.name, student.id)
            found.append(Extension(assignment.name, student, until, granted == until))
    return found


def _checked(assignment: Assignment, deadlines: Deadlines, student: Student, typed: str) -> datetime:
    if deadlines.is_in_the_settings(student):
        raise Problem(f"{CONFIG} gives {student.name} an extension, which prevails: change it there.")
    if not deadlines.common:
        raise Problem(f"{assignment.name} has no deadline to extend.")
    try:
        until = assignment.settings.moment(typed).astimezone(assignment.settings.zone)
    except (Problem, OverflowError):
        raise Problem(f"“{typed}” is not a date such as 2027-01-31 23:59.") from None
    if until <= deadlines.common:
        raise Problem(f"An extension must end after the class's deadline, {deadlines.common:%Y-%m-%d %H:%M}.")
    return until


def grant(assignment: Assignment, gradebook: Gradebook, student: str, typed: str | None, author: str) -> None:
    """`typed` is a date on the course's clock. None withdraws what was granted here."""
    if not gradebook.is_enrolled(student):
        raise Problem(f"No student has the id “{student}”.")
    deadlines = Deadlines(assignment, gradebook)
    until = None if typed is None else _checked(assignment, deadlines, gradebook.student(student), typed)
    with gradebook.transaction():
        store_extension(gradebook, assignment.name, student, until)
        if until and (own := deadlines.of(student)) and own > until:
            raise Problem(f"Formgrader or Moodle already gives {student} until {own:%Y-%m-%d %H:%M}.")
        if row := gradebook.submission(assignment.name, student):
            said = f"extension until {until:%Y-%m-%d %H:%M}" if until else "extension withdrawn"
            gradebook.history.record(row.id, said, author=author)
    refresh_penalties(assignment, gradebook, [student])
