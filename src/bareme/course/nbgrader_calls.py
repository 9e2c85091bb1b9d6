"""Calling nbgrader's own code. Importing it takes a second, so only slow paths do."""

import contextlib
import logging
from collections.abc import Iterator
from typing import Any

from nbgrader.converters import NbGraderException
from nbgrader.coursedir import CourseDirectory
from sqlalchemy.exc import OperationalError

from ..errors import Problem
from .configuration import scripts_on_path
from .folders import Course


class _Complaints(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.last_lines: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.last_lines.append(record.getMessage().strip().splitlines()[-1])


@contextlib.contextmanager
def running(course: Course, failure: str) -> Iterator[logging.Logger]:
    """Run nbgrader's code in the course's folder. What goes wrong is told in one sentence."""
    scripts_on_path()
    log, complaints = logging.Logger("nbgrader"), _Complaints()
    log.addHandler(complaints)
    try:
        with contextlib.chdir(course.root):
            yield log
    except (Problem, OSError):
        raise
    except OperationalError as error:
        raise Problem(f"{failure}: {error.orig} ({course.gradebook.name}).") from None
    except Exception as error:
        cause = (
            complaints.last_lines[0]
            if complaints.last_lines and isinstance(error, NbGraderException)
            else error
        )
        raise Problem(f"{failure}: {' '.join(str(cause).split()).rstrip('.'):.300}.") from None


def directory(course: Course, assignment: str = "") -> Any:
    return CourseDirectory(
        config=course.config, assignment_id=assignment, db_url=f"sqlite:///{course.gradebook}"
    )


def resources_of(course: Course, assignment: str, notebook: str) -> dict[str, Any]:
    nbgrader = {"assignment": assignment, "notebook": notebook, "db_url": f"sqlite:///{course.gradebook}"}
    return {"nbgrader": nbgrader, "metadata": {"path": str(course.source / assignment)}}
