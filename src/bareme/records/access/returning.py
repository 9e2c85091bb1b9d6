"""Which assignments the teacher has returned, which lets students see all that waited for it."""

from datetime import UTC, datetime
from pathlib import Path

from ... import files
from ...course.folders import Course
from ...errors import Problem


def _record(course: Course, assignment_name: str) -> Path:
    return course.root / "collected" / assignment_name / "returned.txt"


def return_assignment(course: Course, assignment_name: str) -> None:
    """The site shows it at once. `watch` or `bareme feedback` takes it to the exchange."""
    if not is_returned(course, assignment_name):
        files.write(_record(course, assignment_name), f"{datetime.now(UTC)}\n")


def take_back(course: Course, assignment_name: str) -> None:
    _record(course, assignment_name).unlink(missing_ok=True)


def is_returned(course: Course, assignment_name: str) -> bool:
    return _record(course, assignment_name).exists()


def returned_at(course: Course, assignment_name: str) -> datetime | None:
    path = _record(course, assignment_name)
    try:
        return datetime.fromisoformat(path.read_text().strip()).astimezone(UTC)
    except FileNotFoundError:
        return None
    except ValueError:
        raise Problem(f"{path} is damaged: remove it, and run `bareme return` again.") from None
