"""nbgrader's gradebook, in plain SQL: its own classes take a second to import and a commit per row.

nbgrader makes the tables and registers assignments. Barème adds its own, so that a result and its marks
are saved in a single transaction.
"""

import contextlib
import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Self

import msgspec

from ..course.assignment import Assignment
from ..course.backups import refuse_a_new_gradebook
from ..course.folders import Course
from ..errors import Problem
from ..grading.result import FORMAT, CellKey, Mark, Result
from .history import SCHEMA, History
from .rows import GradeRow, Student, SubmissionRow
from .schema import ensure_schema, has_table

SECONDS_TO_WAIT_FOR_A_LOCK = 10
RESULTS_TABLE = """CREATE TABLE IF NOT EXISTS bareme_result (
    submission_id VARCHAR(32) PRIMARY KEY, fingerprint TEXT NOT NULL, result BLOB NOT NULL)"""
CELLS = """SELECT notebook.id, notebook.name, cell.id, cell.name, cell.type,
        coalesce(grade_cells.max_score, task_cells.max_score)
    FROM notebook JOIN assignment ON assignment.id = notebook.assignment_id
    LEFT JOIN base_cell cell ON cell.notebook_id = notebook.id
    LEFT JOIN grade_cells ON grade_cells.id = cell.id LEFT JOIN task_cells ON task_cells.id = cell.id
    WHERE assignment.name = ?"""
CHECKSUMS = """SELECT notebook.name, source_cell.name, checksum FROM source_cell
    JOIN notebook ON notebook.id = source_cell.notebook_id
    JOIN assignment ON assignment.id = notebook.assignment_id WHERE assignment.name = ?"""
SUBMISSIONS = """FROM submitted_assignment submission
    JOIN assignment ON assignment.id = submission.assignment_id
    LEFT JOIN bareme_result ON bareme_result.submission_id = submission.id WHERE assignment.name = ?"""
# CROSS JOIN fixes the order of the loops, so that the (cell, notebook) index is used.
ROWS_OF_A_SUBMISSION = """FROM notebook
    CROSS JOIN submitted_notebook copy ON copy.notebook_id = notebook.id AND copy.assignment_id = ?
    CROSS JOIN base_cell cell ON cell.notebook_id = notebook.id
    CROSS JOIN {0} ON {0}.cell_id = cell.id AND {0}.notebook_id = copy.id"""
GRADE_OF_A_CELL = f"""SELECT grade.id {ROWS_OF_A_SUBMISSION.format("grade")}
    WHERE notebook.name = ? AND cell.name = ?"""
COMMENTS_OF_GROUPS = f"""SELECT notebook.name, cell.name, member.comment
    {ROWS_OF_A_SUBMISSION.format("grade")} CROSS JOIN bareme_member member ON member.grade_id = grade.id"""


def _moment(stored: str | None) -> datetime | None:
    return datetime.fromisoformat(stored).replace(tzinfo=UTC) if stored else None


def _result(stored: bytes | None) -> Result | None:
    result = msgspec.json.decode(stored, type=Result) if stored else None
    if result and result.format > FORMAT:
        raise Problem("The gradebook was written by a later version of Barème: upgrade to open it.")
    return result


class Gradebook:
    def __init__(self, course: Course) -> None:
        self._course = course
        refuse_a_new_gradebook(course.gradebook, course.autograded, course.root / "export")
        if not (course.gradebook.exists() and course.gradebook.stat().st_size):
            from .registering import create_gradebook

            create_gradebook(course)
        self._db = sqlite3.connect(course.gradebook, timeout=SECONDS_TO_WAIT_FOR_A_LOCK, isolation_level=None)
        ensure_schema(course, self._db)
        self.history = History(self._db)
        if not self._has_history():
            self._begin_history()

    @property
    def db(self) -> sqlite3.Connection:
        """For the other files of `records/`."""
        return self._db

    def _has_history(self) -> bool:
        return has_table(self._db, "bareme_history")

    def _begin_history(self) -> None:
        from .migrating import adopt_results

        with self.transaction():
            if not self._has_history():
                for statement in (RESULTS_TABLE, *SCHEMA):
                    self._db.execute(statement)
                adopt_results(self._course, self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._db.close()

    @contextlib.contextmanager
    def transaction(self) -> Iterator[None]:
        """One that is opened inside another is part of it."""
        if self._db.in_transaction:
            yield
            return
        self._db.execute("BEGIN IMMEDIATE")
        with self._db:
            yield

    def register(self, assignment: Assignment) -> None:
        """Have nbgrader record the assignment's cells, unless it holds these very ones."""
        due = {
            (template.name, slot.grade_id, slot.metadata["nbgrader"]["checksum"])
            for template in assignment.templates
            for slot in template.slots
            if "checksum" in slot.metadata.get("nbgrader", {})
        }
        cells = self._db.execute(CELLS, [assignment.name]).fetchall()
        points = {(notebook, name): score for _, notebook, _, name, _, score in cells if score is not None}
        if (
            set(self._db.execute(CHECKSUMS, [assignment.name])) >= due
            and points
            == {(template.name, slot.grade_id): slot.points for template, slot in assignment.marked}
            and {row[1] for row in cells} == {template.name for template in assignment.templates}
        ):
            return
        from .registering import register

        register(self._course, assignment.name, assignment.templates)

    def students(self) -> dict[str, Student]:
        rows = self._db.execute("SELECT id, first_name, last_name, email FROM student ORDER BY id")
        return {row[0]: Student(*row) for row in rows}

    def student(self, name: str) -> Student:
        row = self._db.execute(
            "SELECT first_name, last_name, email FROM student WHERE id = ?", [name]
        ).fetchone()
        return Student(name, *row or ())

    def is_enrolled(self, name: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM student WHERE id = ?", [name]).fetchone())

    def enrol(self, student: Student) -> None:
        """Add a student, or fill in what was not known of them."""
        self._db.execute(
            """INSERT INTO student (id, first_name, last_name, email) VALUES (?1, ?2, ?3, ?4)
            ON CONFLICT (id) DO UPDATE SET first_name = coalesce(first_name, ?2),
                last_name = coalesce(last_name, ?3), email = coalesce(email, ?4)""",
            [student.id, student.first_name, student.last_name, student.email],
        )

    def correct(self, student: Student) -> None:
        """Replace the name and the email of an enrolled student."""
        self._db.execute(
            "UPDATE student SET first_name = ?, last_name = ?, email = ? WHERE id = ?",
            [student.first_name, student.last_name, student.email, student.id],
        )

    def pass_on_details(self, old: str, new: str) -> None:
        self.enrol(replace(self.student(old), id=new))
        self._db.execute("UPDATE student SET email = NULL WHERE id = ?", [old])

    def assignments_with_work(self) -> set[str]:
        query = "SELECT name FROM assignment WHERE id IN (SELECT assignment_id FROM submitted_assignment)"
        return {name for (name,) in self._db.execute(query)}

    def reassign(self, assignment: str, old: str, new: str) -> None:
        """Give a submission and its marks to another student. One left with no work and no email goes."""
        if row := self.submission(assignment, old):
            self._db.execute("UPDATE submitted_assignment SET student_id = ? WHERE id = ?", [new, row.id])
            self.history.record(row.id, f"moved from {old} to {new}")
        has_no_work = "id NOT IN (SELECT student_id FROM submitted_assignment)"
        self._db.execute(f"DELETE FROM student WHERE id = ? AND email IS NULL AND {has_no_work}", [old])

    def due_date(self, assignment: str) -> datetime | None:
        row = self._db.execute("SELECT duedate FROM assignment WHERE name = ?", [assignment]).fetchone()
        return _moment(row[0]) if row else None

    def fingerprints(self, assignment: str) -> dict[str, str | None]:
        return dict(self._db.execute(f"SELECT student_id, fingerprint {SUBMISSIONS}", [assignment]))

    def submission(self, assignment: str, student: str) -> SubmissionRow | None:
        owed = "(SELECT owed FROM bareme_lateness WHERE submission_id = submission.id)"
        columns = f"submission.id, timestamp, extension, fingerprint, result, {owed}"
        query = f"SELECT {columns} {SUBMISSIONS} AND student_id = ?"
        if not (row := self._db.execute(query, [assignment, student]).fetchone()):
            return None
        # SQLAlchemy stores an interval as that long after the epoch.
        extension = _moment(row[2])
        days = extension.timestamp() / 86400 if extension else 0
        return SubmissionRow(row[0], _moment(row[1]), days, row[3], _result(row[4]), row[5])

    def grades(self, submission: str) -> dict[CellKey, GradeRow]:
        columns = "notebook.name, cell.name, auto_score, manual_score, extra_credit, needs_manual_grade"
        out_of = "(SELECT out_of FROM bareme_history WHERE grade_id = grade.id ORDER BY id DESC LIMIT 1)"
        query = f"SELECT {columns}, {out_of} {ROWS_OF_A_SUBMISSION.format('grade')}"
        rows = self._db.execute(query, [submission])
        return {(row[0], row[1]): GradeRow(row[2], row[3], row[4], bool(row[5]), row[6]) for row in rows}

    def set_fingerprint(self, submission: str, fingerprint: str) -> None:
        query = "UPDATE bareme_result SET fingerprint = ? WHERE submission_id = ?"
        self._db.execute(query, [fingerprint, submission])

    def accept(self, submission: str, result: Result, mark: Mark, cause: str) -> None:
        """Let a provisional score of `result` stand despite this cause, within a `transaction`."""
        mark.accepted = [*mark.accepted, cause]
        self._db.execute(
            f"UPDATE grade SET needs_manual_grade = ? WHERE id = ({GRADE_OF_A_CELL})",
            [mark.needs_teacher, submission, mark.notebook, mark.cell],
        )
        stored = msgspec.json.encode(result)
        self._db.execute("UPDATE bareme_result SET result = ? WHERE submission_id = ?", [stored, submission])
        self.history.record(submission, f"{mark.name} accepted at {mark.score:g}, though {cause}")

    def comments(self, submission: str) -> dict[CellKey, str]:
        """The rubric's items, the marker's own words, a group's. nbgrader's note on a blank is left out."""
        columns = "notebook.name, cell.name, nullif(auto_comment, 'No response.'), manual_comment"
        rows = self._db.execute(f"SELECT {columns} {ROWS_OF_A_SUBMISSION.format('comment')}", [submission])
        said = {(row[0], row[1]): row[2:] for row in rows}
        if has_table(self._db, "bareme_member"):
            for notebook, cell, text in self._db.execute(COMMENTS_OF_GROUPS, [submission]):
                said[notebook, cell] = (*said.get((notebook, cell), ()), text)
        return {cell: "\n\n".join(filter(None, texts)) for cell, texts in said.items() if any(texts)}

    def mark_by_hand(
        self,
        submission: str,
        cell: CellKey,
        score: float | None,
        said: str,
        waits: bool = False,
        author: str = "",
    ) -> None:
        """`said` is its line of history. A mark that `waits` still needs the teacher."""
        (grade,) = self._db.execute(GRADE_OF_A_CELL, [submission, *cell]).fetchone()
        with self.transaction():
            with self.history.paused():
                query = "UPDATE grade SET manual_score = ?, needs_manual_grade = ? WHERE id = ?"
                self._db.execute(query, [score, waits, grade])
            self.history.record(submission, said, grade=grade, author=author)
