"""Which assignments the teacher has returned, which lets students see all that waited for it."""

from datetime import UTC, datetime
from pathlib import Path

from .. import files
from ..course.folders import Course


def _record(course: Course, assignment_name: str) -> Path:
    return course.root / "collected" / assignment_name / "returned.txt"


def return_assignment(course: Course, assignment_name: str) -> None:
    """The site shows it at once. `watch` or `bareme feedback` takes it to the exchange."""
    files.write(_record(course, assignment_name), f"{datetime.now(UTC):%Y-%m-%d %H:%M:%S} UTC\n")


def take_back(course: Course, assignment_name: str) -> None:
    _record(course, assignment_name).unlink(missing_ok=True)


def is_returned(course: Course, assignment_name: str) -> bool:
    return _record(course, assignment_name).exists()
