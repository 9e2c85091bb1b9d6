"""Saves a mark typed in Formgrader."""

import contextlib
import re
from typing import Any

from ..course.assignment import Assignment
from ..course.folders import Course
from ..errors import Problem
from ..records.gradebook import Gradebook
from ..records.standing import standings

NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)")


def points(typed: object, top: float | None = None) -> float | None:
    """A blank withdraws the mark. Nothing is rounded or brought into range: a slip must not become a mark."""
    text = "" if typed is None else f"{typed:.12f}" if type(typed) is float else str(typed).strip()
    if not text:
        return None
    if not NUMBER.fullmatch(text):
        raise Problem(f"“{text}” is not a number.")
    value = float(text.replace(",", "."))
    if value < 0:
        raise Problem(f"{value:g} is below 0.")
    if top is not None and value > top:
        raise Problem(f"{value:g} is above the maximum, {top:g}.")
    return value


def _is_held(gradebook: Gradebook, grade: Any) -> bool:
    row = gradebook.submission(grade.assignment.name, grade.student.id)
    marks = row.result.marks if row and row.result else []
    return any(m.unaccepted for m in marks if (m.notebook, m.cell) == (grade.notebook.name, grade.name))


def save_mark(course: Course, theirs: Any, grade: Any, form: dict[str, Any], author: str) -> None:
    """Every mark given in Formgrader is written here. `theirs` is nbgrader's gradebook, and `grade` its row.

    Saving a mark as it stands confirms it.
    """
    manual, extra = points(form.get("manual_score"), grade.max_score), points(form.get("extra_credit"))
    with Gradebook(course) as gradebook:
        waits = manual is None and (grade.auto_score is None or _is_held(gradebook, grade))
        grade.manual_score, grade.extra_credit, grade.needs_manual_grade = manual, extra, waits
        theirs.db.commit()
        gradebook.history.sign(grade.id, author)
        # Only Python can ask a late plugin for the new penalty. The mark is saved, whatever comes of that.
        with contextlib.suppress(Problem):
            list(standings(Assignment(course, grade.assignment.name), gradebook, [grade.student.id]))
