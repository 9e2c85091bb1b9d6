"""The extensions that the teacher grants on the site. nbgrader has room for one only once work is graded."""

from datetime import datetime

from ..gradebook import Gradebook
from ..schema import has_table

TABLE = """CREATE TABLE IF NOT EXISTS bareme_extension (assignment TEXT NOT NULL,
    student TEXT NOT NULL, until TEXT NOT NULL, PRIMARY KEY (assignment, student))"""
OF_A_STUDENT = "WHERE assignment = ? AND student = ?"


def extension_of(gradebook: Gradebook, assignment: str, student: str) -> datetime | None:
    if not has_table(gradebook.db, "bareme_extension"):
        return None
    query = f"SELECT until FROM bareme_extension {OF_A_STUDENT}"
    row = gradebook.db.execute(query, [assignment, student]).fetchone()
    return datetime.fromisoformat(row[0]) if row else None


def store_extension(gradebook: Gradebook, assignment: str, student: str, until: datetime | None) -> None:
    """None withdraws it."""
    gradebook.db.execute(TABLE)
    gradebook.db.execute(f"DELETE FROM bareme_extension {OF_A_STUDENT}", [assignment, student])
    if until:
        row = [assignment, student, until.isoformat()]
        gradebook.db.execute("INSERT INTO bareme_extension VALUES (?, ?, ?)", row)
