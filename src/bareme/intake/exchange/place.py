"""The course's folder on the exchange, and who may do what in it."""

import os
import shlex
import sys
from pathlib import Path

from ...course.configuration import CONFIG, DEFAULT_COURSE_ID, PRIVATE_EXCHANGE
from ...course.folders import Course
from ...errors import Problem

# Students list the assignments, drop work without seeing anyone else's, and open feedback by its secret name.
MODES = {"": 0o755, "outbound": 0o755, "inbound": 0o3733, "feedback": 0o711}


def place_of(course: Course) -> Path:
    """The course's folder on the exchange."""
    root = course.folder / str(course.config.Exchange.get("root", PRIVATE_EXCHANGE))
    return root / (course.course_id or DEFAULT_COURSE_ID)


def permit(course: Course, path: Path, mode: int) -> None:
    if course.config.CourseDirectory.get("groupshared"):
        mode |= 0o2070 if path.is_dir() else 0o060
    path.chmod(mode)


def open_exchange(course: Course) -> Path:
    place, private = place_of(course), course.folder / PRIVATE_EXCHANGE
    if place.parent == private:
        private.parent.mkdir(mode=0o700, exist_ok=True)
    try:
        if not place.parent.exists():
            place.parent.mkdir(parents=True)
            # nbgrader's commands refuse a root that they cannot write to, even to fetch.
            place.parent.chmod(0o1777)
        for name, mode in MODES.items():
            if not (place / name).exists():
                (place / name).mkdir()
                permit(course, place / name, mode)
    except OSError as error:
        raise Problem(
            f"The exchange {place} cannot be written ({error.strerror}): check c.Exchange.root in {CONFIG}."
        ) from None
    if place.lstat().st_uid not in (0, os.getuid()) and not course.config.CourseDirectory.get("groupshared"):
        raise Problem(f"{place} belongs to another user: choose another course_id in {CONFIG}.")
    return place


def warn(line: str) -> None:
    print(line, file=sys.stderr)


def elsewhere(action: str, assignment_name: str) -> str:
    command = shlex.join(["nbgrader", action, assignment_name])
    return f"ExchangeFactory.{action} names another exchange, which Barème does not drive: run `{command}`."
