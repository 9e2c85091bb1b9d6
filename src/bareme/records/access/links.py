"""Who may enter the site: personal links, and the sessions that they open. Only their hashes are kept."""

import hashlib
import secrets
import sqlite3
import time
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal, Self

from ...course.folders import Course
from ..gradebook import SECONDS_TO_WAIT_FOR_A_LOCK

Role = Literal["student", "assistant", "teacher"]

SESSION_LASTS = timedelta(days=30)
TABLES = """CREATE TABLE IF NOT EXISTS link (hash TEXT PRIMARY KEY, role TEXT NOT NULL, person TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS session (
        hash TEXT PRIMARY KEY, role TEXT NOT NULL, person TEXT NOT NULL, ends REAL NOT NULL);"""


@dataclass(frozen=True)
class Person:
    """`id` is a student's id in the gradebook, or the name under which a teacher or an assistant acts."""

    role: Role
    id: str


TEACHER = Person("teacher", "teacher")


def _hash(secret: str) -> str:
    """Nobody can guess 256 random bits, so a slow or salted hash would add nothing."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Links:
    """They have a file of their own, so that signing in never waits for the gradebook."""

    def __init__(self, course: Course) -> None:
        self._db = sqlite3.connect(course.state / "links.db", timeout=SECONDS_TO_WAIT_FOR_A_LOCK)
        self._db.executescript(TABLES)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._db.close()

    def issue(self, people: Iterable[Person]) -> dict[Person, str]:
        """A new secret for each. Their earlier links keep working."""
        issued = {person: secrets.token_urlsafe(32) for person in people}
        rows = [(_hash(secret), person.role, person.id) for person, secret in issued.items()]
        with self._db:
            self._db.executemany("INSERT INTO link VALUES (?, ?, ?)", rows)
        return issued

    def owner(self, secret: str) -> Person | None:
        row = self._db.execute("SELECT role, person FROM link WHERE hash = ?", [_hash(secret)]).fetchone()
        return Person(*row) if row else None

    def holders(self) -> list[Person]:
        return [
            Person(*row) for row in self._db.execute("SELECT DISTINCT role, person FROM link ORDER BY 1, 2")
        ]

    def revoke(self, people: Iterable[Person]) -> None:
        """All their links stop working, and they are signed out everywhere."""
        rows = [(person.role, person.id) for person in people]
        with self._db:
            for table in ("link", "session"):
                self._db.executemany(f"DELETE FROM {table} WHERE role = ? AND person = ?", rows)

    def open_session(self, person: Person) -> str:
        secret, now = secrets.token_urlsafe(32), time.time()
        row = [_hash(secret), person.role, person.id, now + SESSION_LASTS.total_seconds()]
        with self._db:
            self._db.execute("DELETE FROM session WHERE ends < ?", [now])
            self._db.execute("INSERT INTO session VALUES (?, ?, ?, ?)", row)
        return secret

    def in_session(self, secret: str) -> Person | None:
        query = "SELECT role, person FROM session WHERE hash = ? AND ends > ?"
        row = self._db.execute(query, [_hash(secret), time.time()]).fetchone()
        return Person(*row) if row else None

    def close_session(self, secret: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM session WHERE hash = ?", [_hash(secret)])
