"""Sees that a gradebook has the tables of today's nbgrader."""

import sqlite3

from ..course.folders import Course
from ..errors import Problem

# The columns that nbgrader's migrations have added.
LATE_COLUMNS = {
    "assignment": "course_id",
    "grade": "extra_credit",
    "notebook": "kernelspec",
    "student": "lms_user_id",
}


def _columns(db: sqlite3.Connection, table: str) -> list[str]:
    return [row[1] for row in db.execute(f"PRAGMA table_info({table})")]


def has_table(db: sqlite3.Connection, name: str) -> bool:
    return bool(db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchone())


def ensure_schema(course: Course, db: sqlite3.Connection) -> None:
    for table, column in LATE_COLUMNS.items():
        if (columns := _columns(db, table)) and column not in columns:
            raise Problem(
                f"{course.gradebook} was made by an older nbgrader: back it up, "
                "then run `nbgrader db upgrade` in the course's folder."
            )
    # The upgrade leaves this table to be made when nbgrader next opens the gradebook.
    if _columns(db, "assignment") and not _columns(db, "task_cells"):
        from nbgrader.api import Gradebook

        Gradebook(f"sqlite:///{course.gradebook}", course.course_id).close()
