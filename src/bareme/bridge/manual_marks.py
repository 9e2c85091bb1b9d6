"""Saves a mark typed in Formgrader."""

import contextlib
from typing import Any

from ..course.assignment import Assignment
from ..course.folders import Course
from ..errors import Problem
from ..records.gradebook import Gradebook
from ..records.marking.by_hand import is_held, points, refresh_penalties


def save_mark(course: Course, theirs: Any, grade: Any, form: dict[str, Any], author: str) -> None:
    """Every mark given in Formgrader is written here. `theirs` is nbgrader's gradebook, and `grade` its row.

    Saving a mark as it stands confirms it.
    """
    manual, extra = points(form.get("manual_score"), grade.max_score), points(form.get("extra_credit"))
    with Gradebook(course) as gradebook:
        row = gradebook.submission(grade.assignment.name, grade.student.id)
        is_open = grade.auto_score is None or is_held(row, (grade.notebook.name, grade.name))
        waits = manual is None and is_open
        grade.manual_score, grade.extra_credit, grade.needs_manual_grade = manual, extra, waits
        theirs.db.commit()
        gradebook.history.sign(grade.id, author)
        with contextlib.suppress(Problem):
            refresh_penalties(Assignment(course, grade.assignment.name), gradebook, [grade.student.id])
