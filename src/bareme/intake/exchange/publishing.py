"""Puts a released assignment on the exchange."""

import fnmatch
import shutil
from pathlib import Path

from ... import files
from ...course.assignment import Assignment
from ...course.folders import Course
from ...course.nbgrader_settings import is_foreign
from ...errors import Problem
from ...records.access import policy
from .place import elsewhere, open_exchange, permit, warn


def _is_for_students(course: Course, path: Path) -> bool:
    options = course.config.CourseDirectory
    patterns, kilobytes = options.get("include"), options.get("max_file_size")
    # Patterns that are appended to the default, "*", leave nothing out.
    if patterns and isinstance(patterns, list) and not any(fnmatch.fnmatch(path.name, p) for p in patterns):
        return False
    if kilobytes and path.stat().st_size > 1000 * kilobytes:
        warn(f"{path} is left off the exchange: it is larger than CourseDirectory.max_file_size.")
        return False
    return True


def publish(course: Course, assignment_name: str) -> None:
    """Students can then fetch what is in `release/`."""
    released = list(files.walk(course.release / assignment_name, course.ignored))
    if not released:
        raise Problem(f"{assignment_name} is not in {course.release}: run `make release` first.")
    if is_foreign(course.config, "release_assignment"):
        warn(elsewhere("release_assignment", assignment_name))
        return
    place, assignment = open_exchange(course), Assignment(course, assignment_name)
    if not policy.is_open(assignment):
        shutil.rmtree(place / "outbound" / assignment_name, ignore_errors=True)
        warn(
            f"{assignment_name} opens on {assignment.settings.opens}: the site shows it then, and "
            "`make watch` or `make release` puts it on the exchange."
        )
        return
    draft, target = place / f".{assignment_name}.partial", place / "outbound" / assignment_name
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    for name, path in released:
        if _is_for_students(course, path):
            files.write(draft / name, path.read_bytes())
    for path in (draft, *draft.rglob("*")):
        permit(course, path, 0o755 if path.is_dir() else 0o644)
    if target.exists():
        shutil.rmtree(target)
    draft.rename(target)
