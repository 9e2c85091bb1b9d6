"""The records in `collected/`, and whether a roster is among them."""

from pathlib import Path
from typing import TypeVar

import msgspec

from .. import files
from ..course.folders import Course
from ..errors import Problem

Record = TypeVar("Record")


def read_record(path: Path, kind: type[Record]) -> Record:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind) if path.exists() else kind()
    except msgspec.DecodeError as error:
        raise Problem(f"{path} is damaged ({error}): restore it, or remove it and collect again.") from None


def _roster(course: Course) -> Path:
    return course.root / "collected" / "roster.json"


def has_roster(course: Course) -> bool:
    """Whether `bareme roster` has listed the class, so that a name which is not enrolled is no student's."""
    return _roster(course).exists()


def on_roster(course: Course) -> set[str]:
    return set(read_record(_roster(course), list[str]))


def add_to_roster(course: Course, students: set[str]) -> None:
    listed = sorted(on_roster(course) | students)
    files.write(_roster(course), msgspec.json.format(msgspec.json.encode(listed)))
