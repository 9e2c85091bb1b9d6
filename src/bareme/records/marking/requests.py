"""Regrade requests: a student asks about the mark of one question, and the staff reply."""

from dataclasses import dataclass
from datetime import UTC, datetime

from ...errors import Problem
from ...grading.result import CellKey
from ...language import _
from ..gradebook import Gradebook
from ..schema import has_table
from ..standing import Line, Standing
from ..work.submission import work_of
from .by_hand import ByHand, checked_comment

LONGEST_REQUEST = 1000
TABLE = """CREATE TABLE IF NOT EXISTS bareme_request (id INTEGER PRIMARY KEY AUTOINCREMENT,
    submission_id VARCHAR(32) NOT NULL, notebook TEXT NOT NULL, cell TEXT NOT NULL, work TEXT NOT NULL,
    at TEXT NOT NULL, score REAL NOT NULL, text TEXT NOT NULL, reply TEXT, author TEXT)"""
REQUESTS = """SELECT request.id, student_id, notebook, cell, work, at, score, text, reply, author
    FROM bareme_request request JOIN submitted_assignment submission ON submission.id = submission_id
    JOIN assignment ON assignment.id = submission.assignment_id
    WHERE assignment.name = ?1 AND student_id = coalesce(?2, student_id) ORDER BY request.id"""


@dataclass(frozen=True)
class Request:
    """`work` names the attempt that counted, and `score` is what the question had, when it was made."""

    id: int
    student: str
    cell: CellKey
    work: str
    at: datetime
    score: float
    text: str
    reply: str | None
    author: str | None


def requests_on(gradebook: Gradebook, assignment: str, student: str | None = None) -> list[Request]:
    if not has_table(gradebook.db, "bareme_request"):
        return []
    return [
        Request(number, who, (notebook, cell), work, datetime.fromisoformat(at), *rest)
        for number, who, notebook, cell, work, at, *rest in gradebook.db.execute(
            REQUESTS, [assignment, student]
        )
    ]


def open_to_request(gradebook: Gradebook, assignment: str, seen: Standing) -> list[Line]:
    """Of a standing as its student sees it. A question takes one request an attempt, and one at a time."""
    row = gradebook.submission(assignment, seen.student.id)
    work = work_of(row.fingerprint if row else None)
    made = requests_on(gradebook, assignment, seen.student.id)
    taken = {request.cell for request in made if request.reply is None or request.work == work}
    return [line for line in seen.lines if line.score is not None and line.cell not in taken]


def ask(gradebook: Gradebook, assignment: str, seen: Standing | None, question: str, text: str) -> str | None:
    """`question` is a mark's key. If the request is refused, gives the student the reason."""
    if not (text := text.replace("\r\n", "\n").strip()):
        return _("Say what you think was marked wrongly.")
    if len(text) > LONGEST_REQUEST:
        return _("A request has {most} characters at most.", most=LONGEST_REQUEST)
    with gradebook.transaction():
        lines = open_to_request(gradebook, assignment, seen) if seen else []
        line = next((each for each in lines if each.mark.key == question), None)
        if not (seen and line and (row := gradebook.submission(assignment, seen.student.id))):
            return _("This question has no mark to look at, or you have already asked about it.")
        gradebook.db.execute(TABLE)
        gradebook.db.execute(
            "INSERT INTO bareme_request VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)",
            [row.id, *line.cell, work_of(row.fingerprint), datetime.now(UTC).isoformat(), line.score, text],
        )
        ByHand(gradebook, assignment, seen.student.id, seen.student.id).tell(
            line.cell, f"regrade asked: {text}"
        )
    return None


def reply(gradebook: Gradebook, assignment: str, request: Request, text: str, author: str) -> None:
    """Within a `transaction`, in which the request was read."""
    if request.reply is not None:
        raise Problem(f"{request.author} has already replied: {request.reply}")
    if not (text := checked_comment(text)):
        raise Problem("Write a reply: the student is waiting for one.")
    query = "UPDATE bareme_request SET reply = ?, author = ? WHERE id = ?"
    gradebook.db.execute(query, [text, author, request.id])
    ByHand(gradebook, assignment, request.student, author).tell(request.cell, f"regrade answered: {text}")
