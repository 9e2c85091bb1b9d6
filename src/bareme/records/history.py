"""Every change to a mark: when, why, by whom, and what the mark then was.

Formgrader and nbgrader's API write to the gradebook without us, so triggers see to their changes. The same
triggers keep the late penalty within the points earned.
"""

import contextlib
import getpass
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

POINTS = "coalesce(grade.manual_score, grade.auto_score) + coalesce(grade.extra_credit, 0)"
COPIES = "FROM submitted_notebook copy JOIN notebook ON notebook.id = copy.notebook_id"
GRADES = f"{COPIES} JOIN grade ON grade.notebook_id = copy.id"
MAX_SCORE = """coalesce((SELECT max_score FROM grade_cells WHERE id = {0}.cell_id),
    (SELECT max_score FROM task_cells WHERE id = {0}.cell_id))"""


def _state(submission: str) -> str:
    """SQL for the columns `total` and `unmarked`."""
    own = f"WHERE copy.assignment_id = {submission}"
    penalty = f"(SELECT total(late_submission_penalty) {COPIES} {own})"
    return f"""(SELECT round(sum({POINTS}) - {penalty}, 6) {GRADES} {own}),
        (SELECT count(*) {GRADES} {own} AND {POINTS} IS NULL)"""


MARKED = "(SELECT assignment_id FROM submitted_notebook WHERE id = NEW.notebook_id)"
SCHEMA = (
    """CREATE TABLE bareme_history (id INTEGER PRIMARY KEY, at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        submission_id VARCHAR(32) NOT NULL, event TEXT NOT NULL, author TEXT, total REAL, unmarked INTEGER,
        work TEXT, grade_id VARCHAR(32), out_of REAL)""",
    "CREATE INDEX bareme_history_by_submission ON bareme_history (submission_id)",
    "CREATE INDEX bareme_history_by_grade ON bareme_history (grade_id)",
    "CREATE INDEX bareme_grade_by_notebook ON grade (notebook_id)",
    "CREATE TABLE bareme_lateness (submission_id VARCHAR(32) PRIMARY KEY, owed REAL)",
    f"""CREATE TRIGGER bareme_manual_mark AFTER UPDATE ON grade
    WHEN OLD.manual_score IS NOT NEW.manual_score OR OLD.extra_credit IS NOT NEW.extra_credit
        OR (NEW.manual_score IS NOT NULL AND OLD.needs_manual_grade AND NOT NEW.needs_manual_grade)
    BEGIN
        UPDATE submitted_notebook SET late_submission_penalty = nullif(max(0, min(
            (SELECT total({POINTS}) FROM grade WHERE grade.notebook_id = submitted_notebook.id),
            (SELECT owed FROM bareme_lateness WHERE submission_id = {MARKED})
            - (SELECT total({POINTS}) {GRADES} WHERE copy.assignment_id = {MARKED} AND notebook.name
                < (SELECT name FROM notebook WHERE id = submitted_notebook.notebook_id)))), 0)
        WHERE assignment_id = {MARKED}
            AND (SELECT owed FROM bareme_lateness WHERE submission_id = {MARKED}) IS NOT NULL;
        INSERT INTO bareme_history (submission_id, grade_id, out_of, event, total, unmarked)
        VALUES ({MARKED}, NEW.id, {MAX_SCORE.format("NEW")},
            (SELECT iif((SELECT count(*) FROM submitted_notebook WHERE assignment_id = {MARKED}) > 1,
                    notebook.name || '/', '') || base_cell.name
                FROM base_cell JOIN notebook ON notebook.id = notebook_id WHERE base_cell.id = NEW.cell_id)
            || iif(NEW.manual_score IS NULL, ' has no manual mark',
                printf(' marked %g by hand', NEW.manual_score))
            || iif(NEW.extra_credit, printf(', with %g of extra credit', NEW.extra_credit), ''),
            {_state(MARKED)});
    END""",
    # A mark above its cell's points was given when the cell had more.
    f"""INSERT INTO bareme_history (submission_id, grade_id, out_of, event, total, unmarked)
    SELECT found.assignment_id, marked.id, max(marked.manual_score, {MAX_SCORE.format("marked")}),
        printf('%s was already marked %g by hand', base_cell.name, marked.manual_score),
        {_state("found.assignment_id")}
    FROM grade marked JOIN submitted_notebook found ON found.id = marked.notebook_id
    JOIN base_cell ON base_cell.id = marked.cell_id WHERE marked.manual_score IS NOT NULL""",
    f"""INSERT INTO bareme_history (submission_id, event, total, unmarked)
    SELECT found.id, 'as it stood when the history began', {_state("found.id")}
    FROM submitted_assignment found""",
)


@dataclass(frozen=True)
class Event:
    """`total` is points less the penalty, with `unmarked` cells yet to count.

    `work` names the attempt, if this event graded it whole.
    """

    at: datetime
    text: str
    author: str | None
    total: float | None
    unmarked: int
    work: str | None


def _user() -> str | None:
    with contextlib.suppress(KeyError, OSError):
        return getpass.getuser()
    return None


class History:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db, self._signer = db, ""

    def of(self, submission: str) -> list[Event]:
        query = "SELECT at, event, author, total, unmarked, work FROM bareme_history WHERE submission_id = ?"
        rows = self._db.execute(f"{query} ORDER BY id", [submission])
        return [Event(datetime.fromisoformat(at).replace(tzinfo=UTC), *rest) for at, *rest in rows]

    def record(
        self, submission: str, text: str, work: str | None = None, grade: str | None = None, author: str = ""
    ) -> None:
        """With a `grade`, its manual mark now stands for the points that its cell has today."""
        out_of = f"(SELECT {MAX_SCORE.format('marked')} FROM grade marked WHERE marked.id = ?5)"
        self._db.execute(
            f"""INSERT INTO bareme_history
                (submission_id, event, author, work, grade_id, out_of, total, unmarked)
            VALUES (?1, ?2, ?3, ?4, ?5, {out_of}, {_state("?1")})""",
            [submission, text, author or self._signer or _user(), work, grade],
        )

    def _last(self) -> int:
        return int(self._db.execute("SELECT coalesce(max(id), 0) FROM bareme_history").fetchone()[0])

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """For the steps of a change that is then recorded as one, within a transaction."""
        last = self._last()
        yield
        self._db.execute("DELETE FROM bareme_history WHERE id > ?", [last])

    @contextlib.contextmanager
    def signed_by(self, author: str) -> Iterator[None]:
        """For what is recorded meanwhile, instead of the account that runs this program."""
        self._signer = author
        try:
            yield
        finally:
            self._signer = ""

    def sign(self, grade: str, author: str) -> None:
        """Name who has just changed this grade, which a trigger cannot know."""
        latest = "SELECT max(id) FROM bareme_history WHERE grade_id = ?"
        is_fresh = "author IS NULL AND at > datetime('now', '-1 minute')"
        self._db.execute(
            f"UPDATE bareme_history SET author = ? WHERE id = ({latest}) AND {is_fresh}", [author, grade]
        )
