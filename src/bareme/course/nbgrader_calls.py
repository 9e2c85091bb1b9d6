"""Calling nbgrader's own code. Importing it takes a second, so only slow paths do."""

import contextlib
import logging
from collections.abc import Iterator
from typing import Any

from nbformat.reader import NotJSONError
from nbgrader.converters import NbGraderException
from nbgrader.coursedir import CourseDirectory
from nbgrader.nbgraderformat import SchemaTooNewError, SchemaTooOldError, ValidationError
from sqlalchemy.exc import OperationalError

from ..errors import Problem
from .configuration import inside
from .folders import Course

RESTORE = "mend it, or restore an earlier copy"
# nbgrader tells most slips by their wording alone.
CURES = {
    "duplicate grade id": "give each cell an id of its own",
    "no end ": "add the missing END line",
    "nested begin": "add the missing END line",
    "non-solution cell": "make that cell an answer",
    "non-grade cell": "make that cell a test",
    "language": "choose a Python kernel, or move it to a course that does not use Barème",
}


class _Complaints(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.last_lines: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.last_lines.append(record.getMessage().strip().splitlines()[-1])


def _explained(error: BaseException, cure: str) -> str:
    if isinstance(error, SchemaTooOldError):
        return "its nbgrader metadata is of an old version; back it up, then run `nbgrader update` on it"
    if isinstance(error, SchemaTooNewError):
        return "its nbgrader metadata is of a later version; upgrade nbgrader"
    if isinstance(error, (NotJSONError, UnicodeDecodeError)):
        return f"it is not valid JSON ({error.__cause__ or error}); {cure}"
    if isinstance(error, (AttributeError, KeyError, TypeError)):
        return f"it is not well formed ({type(error).__name__}: {error}); {cure}"
    # nbgrader's "may be corrupted" hides the error that names the slip.
    if isinstance(error, ValidationError) and isinstance(error.__context__, ValidationError):
        error = error.__context__
    said = " ".join(str(getattr(error, "message", error)).split()).rstrip(".")[:300]
    cure = next((known for words, known in CURES.items() if words in said.lower()), cure)
    return f"{said}; {cure}"


@contextlib.contextmanager
def running(course: Course, failure: str, cure: str = RESTORE) -> Iterator[logging.Logger]:
    """Run nbgrader's code in the course's folder. What goes wrong is told in one sentence."""
    log, complaints = logging.Logger("nbgrader"), _Complaints()
    log.addHandler(complaints)
    try:
        with inside(course.root):
            yield log
    except (Problem, OSError):
        raise
    except OperationalError as error:
        raise Problem(f"{failure}: {error.orig} ({course.gradebook.name}).") from None
    except Exception as error:
        is_logged = complaints.last_lines and isinstance(error, NbGraderException)
        cause = Exception(complaints.last_lines[0]) if is_logged else error
        raise Problem(f"{failure}: {_explained(cause, cure)}.") from None


def directory(course: Course, assignment: str = "") -> Any:
    return CourseDirectory(
        config=course.config, assignment_id=assignment, db_url=f"sqlite:///{course.gradebook}"
    )


def resources_of(course: Course, assignment: str, notebook: str) -> dict[str, Any]:
    nbgrader = {"assignment": assignment, "notebook": notebook, "db_url": f"sqlite:///{course.gradebook}"}
    return {"nbgrader": nbgrader, "metadata": {"path": str(course.source / assignment)}}
