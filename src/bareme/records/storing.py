"""Writes what grading decides into the gradebook: a result with its automatic marks, and a late penalty."""

import math
import uuid
from datetime import datetime
from importlib.metadata import version

import msgspec

from ..grading.result import Result
from .gradebook import CELLS, Gradebook
from .history import COPIES
from .rows import Student, SubmissionRow
from .work.submission import work_of

VERSION = version("bareme")


def _keep_acceptances(before: Result, result: Result) -> None:
    earlier = {mark.cell_key: mark for mark in before.marks}
    for mark in result.marks:
        old = earlier.get(mark.cell_key)
        if old and (old.answer_digest, old.score) == (mark.answer_digest, mark.score):
            mark.accepted = [cause for cause in mark.review if cause in old.accepted]


def _ensure(gradebook: Gradebook, table: str, **columns: str) -> str:
    """The id of the row with these values, which is made if need be."""
    where, values = " AND ".join(f"{name} = ?" for name in columns), list(columns.values())
    if row := gradebook.db.execute(f"SELECT id FROM {table} WHERE {where}", values).fetchone():
        return str(row[0])
    columns |= {"id": uuid.uuid4().hex}
    defaults = {"grade": {"needs_manual_grade": 1}, "submitted_notebook": {"flagged": 0}}.get(table, {})
    row = {**columns, **defaults}
    gradebook.db.execute(
        f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", [*row.values()]
    )
    return columns["id"]


def _flag_changed_answers(
    gradebook: Gradebook, before: SubmissionRow | None, fingerprint: str, result: Result
) -> None:
    if not (before and before.result):
        return
    earlier = {mark.cell_key: mark for mark in before.result.marks}
    grades, is_new_work = gradebook.grades(before.id), work_of(before.fingerprint) != work_of(fingerprint)
    for mark in result.marks:
        old, grade = earlier.get(mark.cell_key), grades.get(mark.cell_key)
        if old and grade and grade.manual is not None:
            not_yet_seen = old.changed_under_manual_mark and grade.needs_manual_grade
            has_changed = is_new_work and old.answer_digest != mark.answer_digest
            mark.changed_under_manual_mark = not_yet_seen or has_changed


def store_result(
    gradebook: Gradebook, assignment: str, student: str, fingerprint: str, result: Result
) -> None:
    """Write the automatic marks, within a `transaction`. Manual marks and comments are never written."""
    before = gradebook.submission(assignment, student)
    _flag_changed_answers(gradebook, before, fingerprint, result)
    if before and before.result:
        _keep_acceptances(before.result, result)
    gradebook.enrol(Student(student))
    (assignment_id,) = gradebook.db.execute(
        "SELECT id FROM assignment WHERE name = ?", [assignment]
    ).fetchone()
    submission = _ensure(gradebook, "submitted_assignment", assignment_id=assignment_id, student_id=student)
    marks = {mark.cell_key: mark for mark in result.marks}
    repointed = {
        key
        for key, grade in (gradebook.grades(submission) if before else {}).items()
        if key in marks and grade.was_marked_out_of_other_points(marks[key].max_score)
    }
    for notebook_id, notebook, cell_id, name, kind, points in gradebook.db.execute(
        CELLS, [assignment]
    ).fetchall():
        copy = _ensure(gradebook, "submitted_notebook", assignment_id=submission, notebook_id=notebook_id)
        if kind in ("SolutionCell", "TaskCell"):
            _ensure(gradebook, "comment", cell_id=cell_id, notebook_id=copy)
        if points is not None:
            mark = marks[notebook, name]
            gradebook.db.execute(
                """UPDATE grade SET auto_score = ?1,
                needs_manual_grade = CASE WHEN manual_score IS NULL THEN ?2 ELSE ?3 END
                WHERE id = ?4""",
                [
                    mark.score,
                    mark.needs_teacher,
                    mark.changed_under_manual_mark or (notebook, name) in repointed,
                    _ensure(gradebook, "grade", cell_id=cell_id, notebook_id=copy),
                ],
            )
    result.version = VERSION
    row = [submission, fingerprint, msgspec.json.encode(result)]
    gradebook.db.execute("INSERT OR REPLACE INTO bareme_result VALUES (?, ?, ?)", row)


def store_lateness(
    gradebook: Gradebook,
    row: SubmissionRow,
    handed_in: datetime | None,
    owed: float | None,
    penalties: dict[str, float],
    why: str,
) -> None:
    """If nothing has changed, nothing is written."""
    query = f"SELECT notebook.name, coalesce(late_submission_penalty, 0) {COPIES}"
    stored = dict(gradebook.db.execute(f"{query} WHERE copy.assignment_id = ?", [row.id]))
    has_changed = any(not math.isclose(stored.get(n, due), due, abs_tol=1e-9) for n, due in penalties.items())
    if has_changed or (handed_in, owed) != (row.handed_in, row.owed):
        with gradebook.transaction():
            stamp = handed_in and handed_in.strftime("%Y-%m-%d %H:%M:%S.%f")
            gradebook.db.execute(
                "UPDATE submitted_assignment SET timestamp = ? WHERE id = ?", [stamp, row.id]
            )
            gradebook.db.execute("INSERT OR REPLACE INTO bareme_lateness VALUES (?, ?)", [row.id, owed])
            gradebook.db.executemany(
                """UPDATE submitted_notebook SET late_submission_penalty = ?
                WHERE assignment_id = ? AND notebook_id IN (SELECT id FROM notebook WHERE name = ?)""",
                [(penalty or None, row.id, notebook) for notebook, penalty in penalties.items()],
            )
            if has_changed or (owed or 0) != (row.owed or 0):
                gradebook.history.record(row.id, why)
